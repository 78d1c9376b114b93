//! A node's port, and the task that accepts its connections.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::oneshot;
use tokio::task::JoinSet;

use super::{Worker, connection};
use crate::Error;
use crate::state::Shared;

const BACKLOG: u32 = 1024;
/// How long to leave off accepting when the process has no file descriptor to spare.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(10);

/// An address that is bound but refuses connections. A stopped node holds one, or another test's
/// server might be given its port and then its clients.
pub(crate) struct Port {
    socket: TcpSocket,
    pub(crate) address: SocketAddr,
}

impl Port {
    pub(crate) fn bind(address: SocketAddr) -> Result<Self, Error> {
        let bind = || -> io::Result<Self> {
            let socket = TcpSocket::new_v4()?;
            // On Windows the option means something else: taking a port that is in use.
            socket.set_reuseaddr(cfg!(unix))?;
            socket.bind(address)?;
            Ok(Self { address: socket.local_addr()?, socket })
        };
        bind().map_err(Error::cannot(format_args!("listen on {address}")))
    }

    /// Serves the port as `node`. Clients can connect when this returns.
    pub(crate) fn listen(
        self,
        worker: &Worker,
        shared: &Arc<Shared>,
        node: usize,
    ) -> Result<Listener, Error> {
        let _in_runtime = worker.handle().enter();
        let Self { socket, address } = self;
        let listener =
            socket.listen(BACKLOG).map_err(Error::cannot(format_args!("listen on {address}")))?;
        let (stop, stopped) = oneshot::channel();
        let (done, closed) = mpsc::sync_channel(0);
        let shared = Arc::clone(shared);
        tokio::spawn(async move {
            accept(listener, &shared, node, stopped).await;
            drop(done);
        });
        Ok(Listener { stop, closed })
    }
}

/// A port that is being served.
pub(crate) struct Listener {
    stop: oneshot::Sender<()>,
    closed: mpsc::Receiver<()>,
}

impl Listener {
    /// Returns when the port and all its connections are closed.
    pub(crate) fn close(self) {
        drop(self.stop);
        _ = self.closed.recv();
    }
}

async fn accept(
    listener: TcpListener,
    shared: &Arc<Shared>,
    node: usize,
    mut stopped: oneshot::Receiver<()>,
) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            biased;
            Some(ended) = connections.join_next() => {
                if let Err(panic) = ended {
                    shared.lock().first_panic.get_or_insert(panic.to_string());
                }
            }
            _ = &mut stopped => break,
            accepted = listener.accept() => match accepted {
                Ok((stream, _)) => drop(connections.spawn(serve(stream, Arc::clone(shared), node))),
                Err(_) => tokio::time::sleep(ACCEPT_BACKOFF).await,
            },
        }
    }
    drop(listener);
    connections.shutdown().await;
}

/// Whatever error ends a connection concerns its client alone.
async fn serve(stream: TcpStream, shared: Arc<Shared>, node: usize) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let peer = stream.peer_addr()?;
    #[cfg(feature = "rustls")]
    if let Some(certificates) = &shared.settings.tls {
        let stream = certificates.acceptor.accept(stream).await?;
        return connection::serve(stream, &shared, node, peer).await;
    }
    connection::serve(stream, &shared, node, peer).await
}
