//! Refuses a protocol version in the way that makes drivers step down.

use helenus_protocol::Version;
use helenus_protocol::frame::{Header, RESPONSE_BIT, flags};
use helenus_protocol::message::{Response, ResponseExtras};

use super::{Session, protocol_error};

/// The version that Cassandra 5.0 has in beta.
const BETA: u8 = 6;
/// The oldest version whose header is laid out like ours.
const V3: u8 = 3;

impl Session<'_> {
    /// The version in which to answer, or `None` after a refusal has been appended to `out`.
    pub(super) fn agree_version(
        &self,
        header: Header,
        newest: Version,
        out: &mut Vec<u8>,
    ) -> Option<Version> {
        let is_spoken = |version: &Version| {
            self.version.map_or(*version <= newest, |agreed| *version == agreed)
        };
        let version = Version::from_number(header.version).filter(is_spoken);
        if version.is_none() {
            self.refuse_version(header, newest, out);
        }
        version
    }

    fn refuse_version(&self, header: Header, newest: Version, out: &mut Vec<u8>) {
        let asked = header.version;
        let refusal = format!("{} ({asked}); this node speaks v4 to {newest}", Version::REFUSAL);
        // Drivers look for these very words.
        let (number, message) = match self.version {
            Some(agreed) => (
                agreed.number(),
                format!("This connection started in {agreed}, and cannot change to v{asked}"),
            ),
            None if asked == BETA && newest == Version::V5 && !header.has(flags::USE_BETA) => (
                BETA,
                format!("Beta version of the protocol used, but USE_BETA flag is unset. {refusal}"),
            ),
            None if asked == V3 => (V3, refusal),
            None => (newest.number(), refusal),
        };
        let start = out.len();
        Response::from(protocol_error(message)).encode(
            newest,
            header.stream,
            &ResponseExtras::default(),
            out,
        );
        out[start] = RESPONSE_BIT | number;
    }
}
