use futures_util::future::BoxFuture;
use tokio::sync::watch;

/// A session's background tasks, which can all be ended and waited for.
#[derive(Debug)]
pub(crate) struct Tasks(watch::Sender<bool>);

impl Tasks {
    pub(crate) fn new() -> Self {
        Self(watch::Sender::new(false))
    }

    /// Runs `task` until it ends or [`Tasks::stop`] drops it.
    pub(crate) fn spawn(&self, task: BoxFuture<'static, ()>) {
        let mut stopped = self.0.subscribe();
        // Both are boxed, so that tokio's task code is compiled for one type.
        tokio::spawn::<BoxFuture<()>>(Box::pin(async move {
            // Its own waker, so that the task's many wake-ups need not poll the signal.
            let work = tokio::spawn(task);
            let abort = work.abort_handle();
            tokio::pin!(work);
            tokio::select! {
                _ = &mut work => return,
                _ = stopped.wait_for(|&stopped| stopped) => abort.abort(),
            }
            let _ = work.await;
        }));
    }

    pub(crate) fn stop(&self) {
        self.0.send_replace(true);
    }

    /// Waits until every task has been dropped, with its socket.
    pub(crate) async fn ended(&self) {
        self.0.closed().await;
    }
}
