//! What the integration tests share.

mod alone;
mod database;
pub mod golden;
#[cfg(doctest)]
mod manual;
pub mod raw;
pub mod three_nodes;
pub mod values;

pub use alone::alone;
pub use database::TestDb;
