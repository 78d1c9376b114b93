//! The replies that a connection has yet to write.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::future::pending;
use std::io;
use std::ops::Range;

use helenus_protocol::frame::Framing;
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, sleep_until};

use crate::session::Delivery;

/// Replies are written once they take this much. An idle buffer keeps at most twice as much.
const FULL: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Outbox {
    /// Plain envelopes, not framed yet.
    pub(super) envelopes: Vec<u8>,
    wire: Vec<u8>,
    framing: Framing,
    /// The part of `wire` that goes out one byte at a time.
    trickled: Range<usize>,
    delayed: BinaryHeap<Reverse<(Instant, Vec<u8>)>>,
}

impl Outbox {
    /// Deals with the last reply, which begins at `start` of the envelopes.
    pub(super) fn deliver(&mut self, start: usize, delivery: Delivery) {
        match delivery {
            Delivery::Now => {}
            Delivery::Never | Delivery::Disconnect => self.envelopes.truncate(start),
            Delivery::After(delay) => {
                let reply = self.envelopes.split_off(start);
                self.delayed
                    .extend(Instant::now().checked_add(delay).map(|due| Reverse((due, reply))));
            }
            Delivery::ByteByByte => self.trickled = self.frame_last(start, self.framing),
            Delivery::Framed(framing) => {
                // The answer to STARTUP is compressed already in v4, but in no segment yet in v5.
                let has_segments = matches!(framing, Framing::Segments { .. });
                self.frame_last(start, if has_segments { Framing::Plain } else { framing });
                self.framing = framing;
            }
        }
    }

    /// Frames the last reply apart from those before it, and returns its place on the wire.
    fn frame_last(&mut self, start: usize, framing: Framing) -> Range<usize> {
        let mut last = self.envelopes.split_off(start);
        self.framing.wrap(&mut self.envelopes, &mut self.wire);
        let start = self.wire.len();
        framing.wrap(&mut last, &mut self.wire);
        start..self.wire.len()
    }

    /// Whether to write before the next request is answered.
    pub(super) fn is_full(&self) -> bool {
        self.envelopes.len() >= FULL || !self.trickled.is_empty()
    }

    /// Waits until a delayed reply is due, and queues it.
    pub(super) async fn release_delayed(&mut self) {
        let Some(Reverse((due, _))) = self.delayed.peek() else { return pending().await };
        sleep_until(*due).await;
        if let Some(Reverse((_, reply))) = self.delayed.pop() {
            self.envelopes.extend(reply);
        }
    }

    pub(super) async fn flush(&mut self, stream: &mut (impl AsyncWrite + Unpin)) -> io::Result<()> {
        self.framing.wrap(&mut self.envelopes, &mut self.wire);
        let trickled = std::mem::take(&mut self.trickled);
        stream.write_all(&self.wire[..trickled.start]).await?;
        for byte in self.wire[trickled.clone()].chunks(1) {
            stream.write_all(byte).await?;
            stream.flush().await?;
            tokio::task::yield_now().await;
        }
        stream.write_all(&self.wire[trickled.end..]).await?;
        self.wire.clear();
        self.wire.shrink_to(2 * FULL);
        self.envelopes.shrink_to(2 * FULL);
        stream.flush().await
    }
}
