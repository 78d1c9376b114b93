//! The one thread on which a server runs.

use std::io;
use std::thread::{self, JoinHandle};

use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::oneshot;

/// Room for the deepest statement that the parser takes, in a debug build. Untouched stack is free.
const STACK_SIZE: usize = 16 << 20;

/// A thread with a runtime of its own, so the test may use any runtime or none. Dropping it closes
/// every socket and joins the thread.
pub(crate) struct Worker {
    handle: Handle,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Worker {
    pub(crate) fn start() -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let handle = runtime.handle().clone();
        let runtime = Unstarted(Some(runtime));
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new().name("helenus-testserver".into());
        let thread = thread.stack_size(STACK_SIZE).spawn(move || runtime.run_until(stopped))?;
        Ok(Self { handle, running: Some((stop, thread)) })
    }

    pub(crate) fn handle(&self) -> &Handle {
        &self.handle
    }

    pub(crate) fn stop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            // The runtime catches the panics of tasks, and their listener reports them.
            _ = thread.join();
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Should the thread not start, a bare runtime would be dropped in the caller's async code, and panic.
struct Unstarted(Option<Runtime>);

impl Unstarted {
    fn run_until(mut self, stopped: oneshot::Receiver<()>) {
        if let Some(runtime) = self.0.take() {
            _ = runtime.block_on(stopped);
        }
    }
}

impl Drop for Unstarted {
    fn drop(&mut self) {
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}
