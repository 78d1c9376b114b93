//! What `#[helenus::testing::test]` expands to.

use helenus_testserver::{Builder, Requests, TestServer};

use crate::Session;

/// What a test function may return.
pub trait Outcome {
    /// Whether the test has failed.
    fn is_failure(&self) -> bool;
}

impl Outcome for () {
    fn is_failure(&self) -> bool {
        false
    }
}

impl<T, E> Outcome for Result<T, E> {
    fn is_failure(&self) -> bool {
        self.is_err()
    }
}

/// Starts a server, connects to it and runs `test`, printing the requests if it fails.
#[track_caller]
pub fn run_test<T: Outcome>(
    builder: Builder,
    test: impl AsyncFnOnce(Session, TestServer) -> T,
) -> T {
    let server = or_fail(builder.start(), "the test server did not start");
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = or_fail(runtime, "the test's runtime did not start");
    let db = or_fail(
        runtime.block_on(Session::connect(server.url())),
        "the test's session did not connect",
    );

    let mut report = Report { requests: server.requests_later(), has_failed: true };
    let outcome = runtime.block_on(test(db, server));
    report.has_failed = outcome.is_failure();
    outcome
}

#[track_caller]
fn or_fail<T>(result: Result<T, impl std::fmt::Display>, what: &str) -> T {
    match result {
        Ok(value) => value,
        Err(cause) => panic!("{what}: {cause}"),
    }
}

/// Prints on drop, which a panic reaches too.
struct Report<F: Fn() -> Requests> {
    requests: F,
    has_failed: bool,
}

impl<F: Fn() -> Requests> Drop for Report<F> {
    fn drop(&mut self) {
        if self.has_failed {
            let requests = (self.requests)();
            eprintln!("The test made {} requests:\n{requests}", requests.len());
        }
    }
}
