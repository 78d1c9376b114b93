//! From an address to a connection that is logged in and in its keyspace.

use std::net::SocketAddr;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use helenus_protocol::frame::{Compression, Deframer, Framing, MAX_BODY_SIZE, Opcode};
use helenus_protocol::message::{
    Event, EventKind, Request, RequestExtras, Response, ResponseExtras,
};
use helenus_protocol::wire::Reader;
use helenus_protocol::{Version, quote_identifier};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::{Notify, mpsc};

use super::io::{Io, Socket, whole};
use super::{Connection, Owned, unexpected};
use crate::cluster::Lane;
use crate::config::Config;
use crate::deadline::Deadline;
use crate::policy::Challenge;
use crate::tasks::Tasks;
use crate::{Error, ErrorKind, Result};

/// No login mechanism takes more steps, so a server that asks for more never ends.
const MOST_LOGIN_STEPS: u32 = 16;

/// Where to dial a node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Endpoint {
    pub(crate) address: SocketAddr,
    /// The contact name that led here, which TLS expects on the certificate.
    pub(crate) name: Option<Arc<str>>,
}

/// What a connection is for.
pub(crate) enum Role {
    /// The cluster's metadata and events. It has no keyspace.
    Control(mpsc::Sender<Event>),
    /// Requests, as a node's pooled connection or outside any pool.
    Requests(Option<Lane>),
}

/// A socket on which STARTUP has been answered.
struct Started {
    socket: Box<dyn Socket>,
    deframer: Deframer,
    version: Version,
    framing: Framing,
    /// The server's authenticator, if it wants a login.
    authenticator: Option<String>,
}

impl Connection {
    pub(crate) fn open<'a>(
        endpoint: &'a Endpoint,
        role: Role,
        config: &'a Config,
        tasks: &'a Tasks,
        deadline: Deadline,
    ) -> BoxFuture<'a, Result<Owned>> {
        Box::pin(async move {
            let opening = async {
                let started = negotiate(endpoint, config).await?;
                let (events, lane) = match role {
                    Role::Control(events) => (Some(events), None),
                    Role::Requests(lane) => (None, lane),
                };
                let is_control = events.is_some();
                let connection =
                    Self::new(endpoint.address, started.version, config.max_in_flight, lane);
                let connection = Owned(connection.into());
                let io = Io {
                    connection: connection.clone(),
                    framing: started.framing,
                    events,
                    heartbeat_interval: config.heartbeat_interval,
                    heartbeat_timeout: config.connect_timeout,
                    suspect: Notify::new(),
                };
                tasks.spawn(Box::pin(io.run(started.socket, started.deframer)));
                if let Some(class) = started.authenticator {
                    log_in(&connection, &class, config, deadline).await?;
                }
                if is_control {
                    connection
                        .call(&Request::Register(EventKind::ALL.into()), deadline)
                        .await?
                        .response()?;
                } else if let Some(keyspace) = &config.keyspace {
                    connection
                        .query(&format!("USE {}", quote_identifier(keyspace)), deadline)
                        .await?;
                }
                Ok(connection)
            };
            let opened = deadline.bound("the node to accept a connection", opening).await;
            opened.map_err(|error| error.at(endpoint.address).applied(false))
        })
    }
}

/// Steps down from the version that was tried, whatever version the refusal names.
async fn negotiate(endpoint: &Endpoint, config: &Config) -> Result<Started> {
    if config.protocol.is_none() && config.compression != Some(Compression::Snappy) {
        match start(dial(endpoint, config).await?, Version::V5, config).await {
            // Some proxies refuse a version by hanging up.
            Err(error) if matches!(error.kind(), ErrorKind::Protocol | ErrorKind::Connection) => {}
            result => return result,
        }
    }
    start(dial(endpoint, config).await?, config.protocol.unwrap_or(Version::V4), config).await
}

async fn start(mut socket: Box<dyn Socket>, version: Version, config: &Config) -> Result<Started> {
    let framing = Framing::negotiated(version, config.compression)
        .ok_or_else(|| Error::config("protocol v5 has no Snappy; use LZ4 or v4"))?;

    let mut options = vec![
        ("CQL_VERSION", "3.0.0"),
        ("DRIVER_NAME", "Helenus"),
        ("DRIVER_VERSION", env!("CARGO_PKG_VERSION")),
    ];
    options.extend(config.compression.map(|compression| ("COMPRESSION", compression.name())));
    let mut startup = Vec::new();
    Request::Startup(options).encode(version, 0, &RequestExtras::default(), &mut startup);
    socket.write_all(&startup).await.map_err(cannot_connect)?;
    socket.flush().await.map_err(cannot_connect)?;

    let mut deframer = Deframer::new(MAX_BODY_SIZE);
    if let Framing::Compressed(_) = framing {
        deframer.set_framing(framing);
    }
    let authenticator = read_answer(&mut socket, &mut deframer).await?;
    deframer.set_framing(framing);
    Ok(Started { socket, deframer, version, framing, authenticator })
}

/// Reads the answer to STARTUP. A refusal may come in any version, so the header's is not judged.
async fn read_answer(
    socket: &mut Box<dyn Socket>,
    deframer: &mut Deframer,
) -> Result<Option<String>> {
    let not_cql =
        || Error::protocol("it does not answer in CQL's protocol; check the port, and TLS");
    loop {
        if socket.read_buf(deframer.buffer()).await.map_err(cannot_connect)? == 0 {
            return Err(cannot_connect(std::io::Error::other(
                "the node hung up; does it expect TLS?",
            )));
        }
        let Some(incoming) = deframer.next_envelope()? else { continue };
        let envelope = whole(incoming).map_err(|_| not_cql())?;
        let opcode = Opcode::from_code(envelope.header.opcode).ok_or_else(not_cql)?;
        let reader = &mut Reader::new(envelope.body);
        ResponseExtras::decode(envelope.header, reader)?;
        return match Response::decode_body(Version::V4, opcode, reader)? {
            Response::Ready => Ok(None),
            Response::Authenticate(class) => Ok(Some(class.into())),
            Response::Error(error) => Err((*error).into()),
            other => Err(unexpected(&other, "STARTUP")),
        };
    }
}

async fn dial(endpoint: &Endpoint, config: &Config) -> Result<Box<dyn Socket>> {
    let socket = TcpStream::connect(endpoint.address).await.map_err(cannot_connect)?;
    socket.set_nodelay(true).map_err(cannot_connect)?;
    match &config.tls {
        #[cfg(feature = "rustls")]
        Some(tls) => Ok(Box::new(tls.connect(endpoint, socket).await.map_err(cannot_connect)?)),
        #[cfg(not(feature = "rustls"))]
        Some(impossible) => match *impossible {},
        None => Ok(Box::new(socket)),
    }
}

fn cannot_connect(error: std::io::Error) -> Error {
    Error::new(ErrorKind::Connection, format_args!("cannot connect: {error}")).caused_by(error)
}

async fn log_in(
    connection: &Arc<Connection>,
    class: &str,
    config: &Config,
    deadline: Deadline,
) -> Result<()> {
    let refused = |cause: &dyn std::fmt::Display| Error::new(ErrorKind::Authentication, cause);
    let Some(authenticator) = &config.authenticator else {
        return Err(refused(&format_args!(
            "the node wants a login ({class}); give a user and password"
        )));
    };
    let mut token = None;
    for step in 0..MOST_LOGIN_STEPS {
        let challenge =
            Challenge { class, node: connection.address, step, token: token.as_deref() };
        let answer =
            authenticator.respond(&challenge).map_err(|error| refused(&error).caused_by(error))?;
        let reply = connection.call(&Request::AuthResponse(Some(&answer)), deadline).await?;
        match reply.response()? {
            Response::AuthSuccess(token) => {
                let last = Challenge { class, node: connection.address, step: step + 1, token };
                return authenticator
                    .verify(&last)
                    .map_err(|error| refused(&error).caused_by(error));
            }
            Response::AuthChallenge(next) => token = next.map(<[u8]>::to_vec),
            other => return Err(unexpected(&other, "a login")),
        }
    }
    Err(refused(&format_args!("the login did not end in {MOST_LOGIN_STEPS} steps")))
}
