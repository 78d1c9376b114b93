//! The integration tests.

mod golden;
mod reads;
mod server;
mod three_nodes;
