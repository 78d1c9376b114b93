//! Messages from a client.

use super::event::named;
use super::{EventKind, Parameters, Payload, Values, flag_if, read_payload, write_payload};
use crate::Version;
use crate::frame::{Envelope, Header, Opcode, flags};
use crate::wire::{Malformed, Reader, Result, Write};

/// A message from a client.
#[derive(Clone, PartialEq, Eq)]
pub enum Request<'a> {
    /// Opens the connection, with options such as `CQL_VERSION` and `COMPRESSION`.
    Startup(Vec<(&'a str, &'a str)>),
    /// Answers a demand to log in.
    AuthResponse(Option<&'a [u8]>),
    /// Asks what the server supports. It is also the heartbeat.
    Options,
    /// Runs a statement's text.
    Query {
        /// The statement.
        text: &'a str,
        /// How to run it.
        parameters: Parameters<'a>,
    },
    /// Prepares a statement.
    Prepare {
        /// The statement.
        text: &'a str,
        /// The keyspace for this statement alone. v5 only.
        keyspace: Option<&'a str>,
    },
    /// Runs a prepared statement.
    Execute {
        /// The statement's id.
        id: &'a [u8],
        /// The id of the result columns that the client knows. Empty in v4.
        result_metadata_id: &'a [u8],
        /// How to run it.
        parameters: Parameters<'a>,
    },
    /// Runs several writes.
    Batch(Batch<'a>),
    /// Asks for events.
    Register(Vec<EventKind>),
}

/// What a request carries besides its message.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RequestExtras {
    /// Whether the server is to trace it.
    pub tracing: bool,
    /// Its custom payload.
    pub payload: Payload,
}

crate::coded_enum! {
    /// What a batch promises.
    BatchKind: u8 {
        /// All of its writes take effect in the end, or none does.
        Logged = 0 "LOGGED",
        /// Only its writes to one partition take effect together.
        Unlogged = 1 "UNLOGGED",
        /// It holds counter updates and nothing else.
        Counter = 2 "COUNTER",
    }
}

/// A BATCH message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch<'a> {
    /// What it promises.
    pub kind: BatchKind,
    /// The number of entries.
    pub count: u16,
    /// The entries, each written by [`BatchEntry::encode`].
    pub entry_bytes: &'a [u8],
    /// How to run it.
    pub parameters: Parameters<'a>,
}

/// One statement of a batch, with its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BatchEntry<'a> {
    /// The statement.
    pub statement: BatchStatement<'a>,
    /// Its values, by position.
    pub values: Values<'a>,
}

/// How a batch names a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchStatement<'a> {
    /// By its text.
    Text(&'a str),
    /// By its prepared id.
    Prepared(&'a [u8]),
}

const WITH_KEYSPACE: u32 = 0x01;

impl<'a> Request<'a> {
    /// The message's kind.
    #[inline]
    pub fn opcode(&self) -> Opcode {
        match self {
            Self::Startup(_) => Opcode::Startup,
            Self::AuthResponse(_) => Opcode::AuthResponse,
            Self::Options => Opcode::Options,
            Self::Query { .. } => Opcode::Query,
            Self::Prepare { .. } => Opcode::Prepare,
            Self::Execute { .. } => Opcode::Execute,
            Self::Batch(_) => Opcode::Batch,
            Self::Register(_) => Opcode::Register,
        }
    }

    /// Appends the request as a whole envelope.
    #[inline]
    pub fn encode(&self, version: Version, stream: i16, extras: &RequestExtras, out: &mut Vec<u8>) {
        let flags = flag_if(extras.tracing, flags::TRACING)
            | flag_if(!extras.payload.is_empty(), flags::CUSTOM_PAYLOAD);
        let opcode = self.opcode().code();
        let header =
            Header { version: version.number(), is_response: false, flags, stream, opcode };
        header.encode(out, |out| {
            if !extras.payload.is_empty() {
                write_payload(&extras.payload, out);
            }
            self.encode_body(version, out);
        });
    }

    #[inline]
    fn encode_body(&self, version: Version, out: &mut Vec<u8>) {
        match self {
            Self::Startup(options) => {
                out.short_count(options.len());
                for (name, value) in options {
                    out.string(name);
                    out.string(value);
                }
            }
            Self::AuthResponse(token) => out.bytes(*token),
            Self::Options => {}
            Self::Query { text, parameters } => {
                out.long_string(text);
                parameters.encode(version, out);
            }
            Self::Prepare { text, keyspace } => {
                out.long_string(text);
                if version > Version::V4 {
                    out.u32(flag_if(keyspace.is_some(), WITH_KEYSPACE));
                    keyspace.inspect(|keyspace| out.string(keyspace));
                }
            }
            Self::Execute { id, result_metadata_id, parameters } => {
                out.short_bytes(id);
                if version > Version::V4 {
                    out.short_bytes(result_metadata_id);
                }
                parameters.encode(version, out);
            }
            Self::Batch(batch) => {
                out.push(batch.kind.code());
                out.u16(batch.count);
                out.extend_from_slice(batch.entry_bytes);
                batch.parameters.encode(version, out);
            }
            Self::Register(kinds) => {
                out.strings(&kinds.iter().map(|kind| kind.name()).collect::<Vec<_>>());
            }
        }
    }

    /// Reads the request in an envelope.
    #[inline]
    pub fn decode(envelope: &Envelope<'a>) -> Result<(Self, RequestExtras)> {
        let Envelope { header, body } = *envelope;
        let (version, opcode) = header.expect(false)?;
        let reader = &mut Reader::new(body);
        let extras = RequestExtras {
            tracing: header.has(flags::TRACING),
            payload: if header.has(flags::CUSTOM_PAYLOAD) {
                read_payload(reader)?
            } else {
                Vec::new()
            },
        };
        let v5 = version > Version::V4;
        let request = match opcode {
            Opcode::Startup => {
                Self::Startup(reader.short_list(|reader| Ok((reader.string()?, reader.string()?)))?)
            }
            Opcode::AuthResponse => Self::AuthResponse(reader.bytes()?),
            Opcode::Options => Self::Options,
            Opcode::Query => Self::Query {
                text: reader.long_string()?,
                parameters: Parameters::decode(reader, version)?,
            },
            Opcode::Prepare => Self::Prepare {
                text: reader.long_string()?,
                keyspace: (v5 && reader.u32()? & WITH_KEYSPACE != 0)
                    .then(|| reader.string())
                    .transpose()?,
            },
            Opcode::Execute => Self::Execute {
                id: reader.short_bytes()?,
                result_metadata_id: if v5 { reader.short_bytes()? } else { &[] },
                parameters: Parameters::decode(reader, version)?,
            },
            Opcode::Batch => Self::Batch(Batch::decode(reader, version)?),
            Opcode::Register => {
                Self::Register(reader.short_list(|reader| named(reader, EventKind::from_name))?)
            }
            _ => return Err(Malformed::new(format!("{opcode} is no request"))),
        };
        Ok((request, extras))
    }
}

/// Only the kind of message: a login token is a password, and bound values may be as secret.
impl std::fmt::Debug for Request<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.opcode().name())
    }
}

impl<'a> Batch<'a> {
    /// The entries in order.
    pub fn entries(&self) -> impl Iterator<Item = BatchEntry<'a>> + use<'a> {
        let mut reader = Reader::new(self.entry_bytes);
        (0..self.count).map_while(move |_| BatchEntry::decode(&mut reader).ok())
    }

    #[inline]
    fn decode(reader: &mut Reader<'a>, version: Version) -> Result<Self> {
        let code = reader.u8()?;
        let kind = BatchKind::from_code(code)
            .ok_or_else(|| Malformed::new(format!("{code} is no kind of batch")))?;
        let count = reader.u16()?;
        let start = *reader;
        (0..count).try_for_each(|_| BatchEntry::decode(reader).map(drop))?;
        let entry_bytes = reader.since(start);
        Ok(Self { kind, count, entry_bytes, parameters: Parameters::decode(reader, version)? })
    }
}

impl BatchStatement<'_> {
    /// Appends the start of an entry, which `count` values must follow.
    #[inline]
    pub fn encode(&self, count: u16, out: &mut Vec<u8>) {
        out.push(matches!(self, Self::Prepared(_)).into());
        match self {
            Self::Text(text) => out.long_string(text),
            Self::Prepared(id) => out.short_bytes(id),
        }
        out.u16(count);
    }
}

impl<'a> BatchEntry<'a> {
    /// Appends the entry.
    pub fn encode(&self, out: &mut Vec<u8>) {
        self.statement.encode(self.values.count(), out);
        out.extend_from_slice(self.values.as_bytes());
    }

    #[inline]
    fn decode(reader: &mut Reader<'a>) -> Result<Self> {
        let statement = match reader.u8()? {
            0 => BatchStatement::Text(reader.long_string()?),
            1 => BatchStatement::Prepared(reader.short_bytes()?),
            code => return Err(Malformed::new(format!("{code} is no kind of batch entry"))),
        };
        Ok(Self { statement, values: Values::decode(reader, false)? })
    }
}
