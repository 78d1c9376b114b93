//! Looking into a running server from a test.

mod dump;

pub(crate) use dump::key_text;
