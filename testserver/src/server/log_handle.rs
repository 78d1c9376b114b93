//! The request log of a server that may have been dropped.

use std::sync::Arc;

use super::TestServer;
use crate::{Requests, When};

impl TestServer {
    /// A function that returns [`requests`](Self::requests), and still works once the server has
    /// stopped. It lets a harness show the requests of a test that owned the server and failed.
    pub fn requests_later(&self) -> impl Fn() -> Requests + use<> {
        let shared = Arc::clone(&self.shared);
        move || shared.lock().log.matching(When::any())
    }
}
