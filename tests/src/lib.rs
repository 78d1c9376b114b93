//! What the integration tests share.

pub mod golden;
pub mod raw;
pub mod three_nodes;
