use std::pin::Pin;
use std::task::{Context, Poll};

use futures_util::stream::{self, BoxStream, Stream, StreamExt};
use helenus_protocol::message::SchemaChange;
use tokio::sync::broadcast::error::RecvError;

use super::{Cluster, Node};
use crate::sync::read;

/// A change in the cluster.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClusterEvent {
    /// A node joined.
    Added(Node),
    /// A node left.
    Removed(Node),
    /// The session reached a node that was new or down.
    Up(Node),
    /// The session lost a node and could not reach it again.
    Down(Node),
    /// A keyspace, table or type changed.
    Schema(SchemaChange),
    /// Events were lost, because the listener fell behind or the session was cut off. Read the
    /// state afresh.
    Missed,
}

/// The events from [`Session::events`](crate::Session::events). It ends when the session closes.
pub struct ClusterEvents(BoxStream<'static, ClusterEvent>);

impl ClusterEvents {
    /// The next event.
    pub async fn next(&mut self) -> Option<ClusterEvent> {
        self.0.next().await
    }
}

impl Stream for ClusterEvents {
    type Item = ClusterEvent;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<ClusterEvent>> {
        self.0.poll_next_unpin(cx)
    }
}

impl Cluster {
    #[inline]
    pub(crate) fn subscribe(&self) -> ClusterEvents {
        let receiver = read(&self.events).as_ref().map(|events| events.subscribe());
        let events = stream::unfold(receiver, |mut receiver| async {
            match receiver.as_mut()?.recv().await {
                Ok(event) => Some((event, receiver)),
                Err(RecvError::Lagged(_)) => Some((ClusterEvent::Missed, receiver)),
                Err(RecvError::Closed) => None,
            }
        });
        ClusterEvents(events.fuse().boxed())
    }

    pub(super) fn publish(&self, event: ClusterEvent) {
        if let Some(events) = &*read(&self.events) {
            // It fails only when nobody listens.
            let _ = events.send(event);
        }
    }
}
