//! The test server.

mod cluster;
mod engine;
mod findings;
mod index;
mod inspect;
mod storage;

pub use findings::{Finding, FindingKind, Findings};
