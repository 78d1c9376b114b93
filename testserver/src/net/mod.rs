//! Sockets, and the thread that serves them.

mod connection;
mod listener;
mod outbox;
#[cfg(feature = "rustls")]
mod tls;
mod worker;

pub(crate) use listener::{Listener, Port};
#[cfg(feature = "rustls")]
pub use tls::Certificates;
pub(crate) use worker::Worker;
