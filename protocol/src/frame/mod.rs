//! From messages to a byte stream and back: envelopes, compression and v5's segments.
//!
//! Messages are always encoded as plain envelopes, one after another. `Framing::wrap` makes a run
//! of them ready for the socket, and a `Deframer` gives plain envelopes back.

#[cfg(feature = "framing")]
mod compression;
#[cfg(feature = "framing")]
mod deframer;
mod envelope;
#[cfg(feature = "framing")]
mod framing;
#[cfg(feature = "framing")]
mod segment;

#[cfg(feature = "framing")]
pub use compression::Compression;
#[cfg(feature = "framing")]
pub use deframer::{Deframer, Incoming};
pub use envelope::{Envelope, HEADER_SIZE, Header, MAX_BODY_SIZE, Opcode, RESPONSE_BIT, flags};
#[cfg(feature = "framing")]
pub use framing::Framing;
#[cfg(feature = "framing")]
pub use segment::Segment;
