//! The integration tests.

mod golden;
mod server;
mod three_nodes;
