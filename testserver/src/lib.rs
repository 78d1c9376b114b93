//! An Apache Cassandra for tests that runs inside the process: no Docker, no JVM.
//!
//! [`TestServer`] speaks the native protocol on loopback, so any driver can use it. It answers as
//! Cassandra 5.0 does, or says by name what it lacks. A test can stop its nodes, inject faults, move
//! its clock and read the requests that it got.
//!
//! ```
//! use helenus_testserver::{Fault, TestServer, When};
//!
//! let server = TestServer::builder().nodes(3).schema("CREATE TABLE users (id int PRIMARY KEY)").start()?;
//! server.inject(When::write().table("users").times(1), Fault::WriteTimeout { applied: true });
//! server.node(2).stop();
//! // Point a driver at `server.address()`.
//! assert_eq!(server.requests().table("users").count(), 0);
//! # Ok::<(), helenus_testserver::Error>(())
//! ```

mod clock;
mod cluster;
mod dump;
mod engine;
mod error;
mod faults;
mod findings;
mod index;
mod log;
mod net;
mod replica;
mod server;
mod session;
mod state;
mod statement;
mod storage;
mod system;

pub use clock::Clock;
pub use error::Error;
pub use faults::{Fault, Rule, When};
pub use findings::{Finding, FindingKind, Findings};
pub use helenus_protocol::{Consistency, ErrorCode, ErrorDetail, Failures, ServerError, WriteType};
pub use log::{Kind, Request, Requests};
#[cfg(feature = "rustls")]
pub use net::Certificates;
pub use server::{Builder, Snapshot, TestNode, TestServer};
pub use uuid::Uuid;
