//! The integration tests.

mod golden;
mod reads;
mod server;
mod system;
mod terms;
mod three_nodes;
