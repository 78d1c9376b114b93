//! The integration tests.

mod golden;
mod reads;
mod server;
mod terms;
mod three_nodes;
