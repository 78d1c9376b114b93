//! The servers that drivers are measured against.

use std::net::TcpListener;

use clap::Args;
use helenus_testserver::TestServer;

use super::{canned, fixture};
use crate::Outcome;
use crate::cassandra::Cassandra;
use crate::process::{Process, on_cores};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ServerKind {
    /// This program, with these [`ServerFlags`], on the core that the client leaves free.
    Local(&'static str),
    /// The same on the client's core, where neither pays to wake another core.
    SameCore(&'static str),
    Cassandra,
}

pub(super) struct Server {
    pub(super) address: String,
    /// The file of the certificate authority, if clients must use TLS.
    pub(super) authority: Option<String>,
    _process: Option<Process>,
}

impl Server {
    pub(super) fn start(kind: ServerKind, real: Option<&Cassandra>) -> Outcome<Self> {
        let (flags, mut command) = match kind {
            ServerKind::Local(flags) => (flags, on_cores("1")),
            ServerKind::SameCore(flags) => (flags, on_cores("0")),
            ServerKind::Cassandra => {
                let real = real.ok_or("no --cassandra")?;
                fixture::load(&real.url(), 1, &[fixture::PLAIN])?;
                return Ok(Self { address: real.address.clone(), authority: None, _process: None });
            }
        };
        command.arg(std::env::current_exe()?).arg("serve").args(flags.split_whitespace());
        let mut process = Process::start(&mut command)?;
        let (address, authority) = (process.line()?, process.line()?);
        let authority = Some(authority).filter(|path| !path.is_empty());
        Ok(Self { address, authority, _process: Some(process) })
    }
}

#[derive(Args)]
pub(crate) struct ServerFlags {
    #[arg(long, default_value_t = 1)]
    nodes: usize,
    #[arg(long)]
    tls: bool,
    /// Answer a statement as it was answered the first time, without running it
    #[arg(long, conflicts_with = "tls")]
    canned: bool,
    #[arg(long, default_value_t = usize::MAX, requires = "canned")]
    replies_per_write: usize,
}

/// Prints the address and the authority's file, and serves until standard input ends.
pub(crate) fn serve(flags: &ServerFlags) -> Outcome {
    let builder = TestServer::builder().nodes(flags.nodes).shared_port();
    let server = if flags.tls { builder.tls() } else { builder }.start()?;
    fixture::load(&server.url(), flags.nodes, fixture::TABLES)?;
    let mut address = server.address();
    if flags.canned {
        address.set_port(0);
        for node in server.nodes() {
            let listener = TcpListener::bind((node.address().ip(), address.port()))?;
            address.set_port(listener.local_addr()?.port());
            node.advertise(listener.local_addr()?);
            canned::listen(listener, node.address(), flags.replies_per_write);
        }
    }
    let authority = server.certificates().map(|files| files.ca()).unwrap_or_default();
    println!("{address}\n{}", authority.display());
    std::io::stdin().lines().for_each(drop);
    Ok(())
}
