use crate::Version;
use crate::wire::{Malformed, Result, Write};

/// The size of an envelope's header.
pub const HEADER_SIZE: usize = 9;

/// The largest body that the protocol allows: 256 MiB.
pub const MAX_BODY_SIZE: usize = 256 << 20;

/// Set in an envelope's first byte, beside the version, when a server sends it.
pub const RESPONSE_BIT: u8 = 0x80;

/// The bits of [`Header::flags`].
pub mod flags {
    /// The body is compressed. v4 only.
    pub const COMPRESSED: u8 = 0x01;
    /// The request is to be traced, or the response starts with a tracing id.
    pub const TRACING: u8 = 0x02;
    /// The body has a custom payload.
    pub const CUSTOM_PAYLOAD: u8 = 0x04;
    /// The response has warnings.
    pub const WARNINGS: u8 = 0x08;
    /// The client wants a version that is still in beta.
    pub const USE_BETA: u8 = 0x10;
}

crate::coded_enum! {
    /// A message's kind.
    Opcode: u8 {
        /// A refusal or failure.
        Error = 0x00 "ERROR",
        /// Opens a connection.
        Startup = 0x01 "STARTUP",
        /// Accepts STARTUP or REGISTER.
        Ready = 0x02 "READY",
        /// Demands a login.
        Authenticate = 0x03 "AUTHENTICATE",
        /// Asks what is supported.
        Options = 0x05 "OPTIONS",
        /// Answers OPTIONS.
        Supported = 0x06 "SUPPORTED",
        /// Runs a statement's text.
        Query = 0x07 "QUERY",
        /// Answers a statement.
        Result = 0x08 "RESULT",
        /// Prepares a statement.
        Prepare = 0x09 "PREPARE",
        /// Runs a prepared statement.
        Execute = 0x0A "EXECUTE",
        /// Asks for events.
        Register = 0x0B "REGISTER",
        /// An event.
        Event = 0x0C "EVENT",
        /// Runs several writes.
        Batch = 0x0D "BATCH",
        /// A step of a login, from the server.
        AuthChallenge = 0x0E "AUTH_CHALLENGE",
        /// A step of a login, from the client.
        AuthResponse = 0x0F "AUTH_RESPONSE",
        /// Accepts a login.
        AuthSuccess = 0x10 "AUTH_SUCCESS",
    }
}

/// An envelope's header. Its version and opcode are as sent, so that wrong ones can be answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// The version's number.
    pub version: u8,
    /// Whether a server sent it.
    pub is_response: bool,
    /// The [`flags`].
    pub flags: u8,
    /// What pairs a response with its request; -1 for an event.
    pub stream: i16,
    /// The [`Opcode`]'s code.
    pub opcode: u8,
}

/// A header and its body, uncompressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Envelope<'a> {
    /// The header.
    pub header: Header,
    /// The body.
    pub body: &'a [u8],
}

impl Header {
    /// Whether one of these [`flags`] is set.
    #[inline]
    pub fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// Appends this header and the body that `body` writes.
    #[inline]
    pub fn encode(self, out: &mut Vec<u8>, body: impl FnOnce(&mut Vec<u8>)) {
        let version = if self.is_response { self.version | RESPONSE_BIT } else { self.version };
        let [high, low] = self.stream.to_be_bytes();
        out.extend_from_slice(&[version, self.flags, high, low, self.opcode]);
        out.sized(body);
    }

    /// The header at the start of `bytes` and the size of its body, once it is all there.
    #[inline]
    pub(super) fn peek(bytes: &[u8]) -> Option<(Self, usize)> {
        let &[version, flags, high, low, opcode, size @ ..] = bytes.first_chunk::<HEADER_SIZE>()?;
        let header = Self {
            version: version & !RESPONSE_BIT,
            is_response: version & RESPONSE_BIT != 0,
            flags,
            stream: i16::from_be_bytes([high, low]),
            opcode,
        };
        Some((header, u32::from_be_bytes(size) as usize))
    }

    /// The version and opcode, if they are known and the envelope goes the expected way.
    #[inline]
    pub fn expect(self, is_response: bool) -> Result<(Version, Opcode)> {
        match (Version::from_number(self.version), Opcode::from_code(self.opcode)) {
            (Some(version), Some(opcode)) if self.is_response == is_response => {
                Ok((version, opcode))
            }
            _ => Err(self.unexpected()),
        }
    }

    #[cold]
    fn unexpected(self) -> Malformed {
        Malformed::new(if Version::from_number(self.version).is_none() {
            format!("{} ({}); use 4 or 5", Version::REFUSAL, self.version)
        } else if Opcode::from_code(self.opcode).is_none() {
            format!("{:#04x} is no opcode", self.opcode)
        } else {
            "a message is marked as going the other way".to_owned()
        })
    }
}

impl<'a> Envelope<'a> {
    /// Takes the envelope at the start of `bytes`, if it is all there.
    #[inline]
    pub fn split_off(bytes: &mut &'a [u8]) -> Option<Self> {
        let (header, size) = Header::peek(bytes)?;
        let (body, rest) = bytes[HEADER_SIZE..].split_at_checked(size)?;
        *bytes = rest;
        Some(Self { header, body })
    }
}
