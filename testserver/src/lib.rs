//! The test server.

mod cluster;
mod engine;
mod findings;
mod index;
mod inspect;
mod storage;
mod system;

pub use findings::{Finding, FindingKind, Findings};
