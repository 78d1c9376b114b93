//! Messages from a server.

use super::{Event, Payload, Prepared, Rows, SchemaChange, flag_if, read_payload, write_payload};
use crate::frame::{Envelope, Header, Opcode, flags};
use crate::wire::{Malformed, Reader, Result, Write};
use crate::{ServerError, Version};

const VOID: i32 = 1;
const ROWS: i32 = 2;
const SET_KEYSPACE: i32 = 3;
const PREPARED: i32 = 4;
const SCHEMA_CHANGE: i32 = 5;

/// A message from a server. The five kinds of RESULT are variants of their own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response<'a> {
    /// The request was refused or failed.
    Error(Box<ServerError>),
    /// The connection is ready, or registered.
    Ready,
    /// The client must log in with the authenticator of this Java class.
    Authenticate(&'a str),
    /// The login needs another step.
    AuthChallenge(Option<&'a [u8]>),
    /// The login succeeded.
    AuthSuccess(Option<&'a [u8]>),
    /// The values that each STARTUP option may take.
    Supported(Vec<(&'a str, Vec<&'a str>)>),
    /// An event, on stream -1.
    Event(Box<Event>),
    /// A result with nothing in it.
    Void,
    /// A page of rows.
    Rows(Rows<'a>),
    /// The result of USE.
    SetKeyspace(&'a str),
    /// The result of PREPARE.
    Prepared(Box<Prepared<'a>>),
    /// The result of DDL.
    SchemaChange(Box<SchemaChange>),
}

/// What a response carries besides its message.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ResponseExtras {
    /// The session id in `system_traces`, for a traced request.
    pub tracing_id: Option<[u8; 16]>,
    /// The server's warnings.
    pub warnings: Vec<String>,
    /// The custom payload.
    pub payload: Payload,
}

impl<'a> Response<'a> {
    /// The message's kind.
    #[inline]
    pub fn opcode(&self) -> Opcode {
        match self {
            Self::Error(_) => Opcode::Error,
            Self::Ready => Opcode::Ready,
            Self::Authenticate(_) => Opcode::Authenticate,
            Self::AuthChallenge(_) => Opcode::AuthChallenge,
            Self::AuthSuccess(_) => Opcode::AuthSuccess,
            Self::Supported(_) => Opcode::Supported,
            Self::Event(_) => Opcode::Event,
            Self::Void
            | Self::Rows(_)
            | Self::SetKeyspace(_)
            | Self::Prepared(_)
            | Self::SchemaChange(_) => Opcode::Result,
        }
    }

    /// Appends the response as a whole envelope.
    #[inline]
    pub fn encode(
        &self,
        version: Version,
        stream: i16,
        extras: &ResponseExtras,
        out: &mut Vec<u8>,
    ) {
        let opcode = self.opcode().code();
        let flags = extras.flags();
        let header = Header { version: version.number(), is_response: true, flags, stream, opcode };
        header.encode(out, |out| {
            extras.encode(out);
            self.encode_body(version, out);
        });
    }

    #[inline]
    fn encode_body(&self, version: Version, out: &mut Vec<u8>) {
        match self {
            Self::Error(error) => error.encode(version, out),
            Self::Ready => {}
            Self::Authenticate(class) => out.string(class),
            Self::AuthChallenge(token) | Self::AuthSuccess(token) => out.bytes(*token),
            Self::Supported(options) => {
                out.short_count(options.len());
                for (name, values) in options {
                    out.string(name);
                    out.strings(values);
                }
            }
            Self::Event(event) => event.encode(out),
            Self::Void => out.i32(VOID),
            Self::Rows(rows) => {
                out.i32(ROWS);
                rows.encode(out);
            }
            Self::SetKeyspace(keyspace) => {
                out.i32(SET_KEYSPACE);
                out.string(keyspace);
            }
            Self::Prepared(prepared) => {
                out.i32(PREPARED);
                prepared.encode(version, out);
            }
            Self::SchemaChange(change) => {
                out.i32(SCHEMA_CHANGE);
                change.encode(out);
            }
        }
    }

    /// Reads the response in an envelope.
    #[inline(always)]
    pub fn decode(envelope: &Envelope<'a>) -> Result<(Self, ResponseExtras)> {
        let (version, opcode) = envelope.header.expect(true)?;
        let reader = &mut Reader::new(envelope.body);
        let extras = ResponseExtras::decode(envelope.header, reader)?;
        Ok((Self::decode_body(version, opcode, reader)?, extras))
    }

    /// Reads what follows the extras.
    #[inline(always)]
    pub fn decode_body(version: Version, opcode: Opcode, reader: &mut Reader<'a>) -> Result<Self> {
        if opcode != Opcode::Result {
            return Self::decode_other(version, opcode, reader);
        }
        Ok(match reader.i32()? {
            VOID => Self::Void,
            ROWS => Self::Rows(Rows::decode(reader)?),
            SET_KEYSPACE => Self::SetKeyspace(reader.string()?),
            PREPARED => Self::Prepared(Prepared::decode(reader, version)?.into()),
            SCHEMA_CHANGE => Self::SchemaChange(SchemaChange::decode(reader)?.into()),
            kind => return Err(Malformed::new(format!("{kind} is no kind of result"))),
        })
    }

    fn decode_other(version: Version, opcode: Opcode, reader: &mut Reader<'a>) -> Result<Self> {
        Ok(match opcode {
            Opcode::Error => Self::Error(ServerError::decode(reader, version)?.into()),
            Opcode::Ready => Self::Ready,
            Opcode::Authenticate => Self::Authenticate(reader.string()?),
            Opcode::AuthChallenge => Self::AuthChallenge(reader.bytes()?),
            Opcode::AuthSuccess => Self::AuthSuccess(reader.bytes()?),
            Opcode::Supported => {
                Self::Supported(reader.short_list(|reader| {
                    Ok((reader.string()?, reader.short_list(Reader::string)?))
                })?)
            }
            Opcode::Event => Self::Event(Event::decode(reader)?.into()),
            _ => return Err(Malformed::new(format!("{opcode} is no response"))),
        })
    }
}

impl From<ServerError> for Response<'_> {
    fn from(error: ServerError) -> Self {
        Self::Error(error.into())
    }
}

// The parts run tracing id, warnings, payload, which is not the order of their flags.
impl ResponseExtras {
    /// The header flags that announce extras.
    pub const FLAGS: u8 = flags::TRACING | flags::WARNINGS | flags::CUSTOM_PAYLOAD;

    #[inline]
    fn flags(&self) -> u8 {
        flag_if(self.tracing_id.is_some(), flags::TRACING)
            | flag_if(!self.warnings.is_empty(), flags::WARNINGS)
            | flag_if(!self.payload.is_empty(), flags::CUSTOM_PAYLOAD)
    }

    #[inline]
    fn encode(&self, out: &mut Vec<u8>) {
        if let Some(id) = &self.tracing_id {
            out.extend_from_slice(id);
        }
        if !self.warnings.is_empty() {
            out.strings(&self.warnings);
        }
        if !self.payload.is_empty() {
            write_payload(&self.payload, out);
        }
    }

    /// Reads the extras that `header` announces from the start of a body.
    #[inline]
    pub fn decode(header: Header, reader: &mut Reader<'_>) -> Result<Self> {
        if header.has(Self::FLAGS) {
            Self::decode_some(header, reader)
        } else {
            Ok(Self::default())
        }
    }

    #[cold]
    fn decode_some(header: Header, reader: &mut Reader<'_>) -> Result<Self> {
        let mut extras = Self::default();
        if header.has(flags::TRACING) {
            extras.tracing_id = Some(reader.array()?);
        }
        if header.has(flags::WARNINGS) {
            extras.warnings = reader.short_list(|reader| reader.string().map(Into::into))?;
        }
        if header.has(flags::CUSTOM_PAYLOAD) {
            extras.payload = read_payload(reader)?;
        }
        Ok(extras)
    }
}
