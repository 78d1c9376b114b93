//! The test server.

mod cluster;
