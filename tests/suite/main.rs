//! The integration tests.

mod golden;
mod server;
