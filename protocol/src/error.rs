//! The ERROR message.

use std::fmt;
use std::net::IpAddr;

use crate::message::read_consistency;
use crate::wire::{Malformed, Reader, Result, Write};
use crate::{Consistency, Version};

crate::coded_enum! {
    /// Why a server refused or failed a request.
    ErrorCode: i32 {
        /// A fault in the server, or a code that this crate does not know.
        Server = 0x0000 "server error",
        /// The client broke the protocol.
        Protocol = 0x000A "protocol error",
        /// The login was refused.
        BadCredentials = 0x0100 "bad credentials",
        /// Too few replicas are alive, so nothing was tried.
        Unavailable = 0x1000 "unavailable",
        /// The coordinator is shedding load.
        Overloaded = 0x1001 "overloaded",
        /// The coordinator is still joining the cluster.
        Bootstrapping = 0x1002 "bootstrapping",
        /// A TRUNCATE failed.
        Truncate = 0x1003 "truncate error",
        /// Too few replicas confirmed a write in time. It may still take effect.
        WriteTimeout = 0x1100 "write timeout",
        /// Too few replicas answered a read in time.
        ReadTimeout = 0x1200 "read timeout",
        /// Replicas failed a read.
        ReadFailure = 0x1300 "read failure",
        /// A function failed.
        FunctionFailure = 0x1400 "function failure",
        /// Replicas failed a write. It may still take effect.
        WriteFailure = 0x1500 "write failure",
        /// Change data capture has no room for a write.
        CdcWriteFailure = 0x1600 "CDC write failure",
        /// A conditional write may or may not take effect.
        CasWriteUnknown = 0x1700 "conditional write of unknown outcome",
        /// The statement cannot be parsed.
        Syntax = 0x2000 "syntax error",
        /// The user may not do this.
        Unauthorized = 0x2100 "unauthorized",
        /// The statement is well formed, but wrong.
        Invalid = 0x2200 "invalid request",
        /// An option has a wrong value.
        Config = 0x2300 "configuration error",
        /// The keyspace or table exists.
        AlreadyExists = 0x2400 "already exists",
        /// The node does not know this prepared statement.
        Unprepared = 0x2500 "unprepared",
    }
}

crate::coded_enum! {
    /// What kind of write timed out or failed. The wire carries its name.
    WriteType: u8 {
        /// A write that is no batch and no counter.
        Simple = 0 "SIMPLE",
        /// A logged batch, after its log was written.
        Batch = 1 "BATCH",
        /// An unlogged batch.
        UnloggedBatch = 2 "UNLOGGED_BATCH",
        /// A counter.
        Counter = 3 "COUNTER",
        /// The log of a logged batch.
        BatchLog = 4 "BATCH_LOG",
        /// A conditional write.
        Cas = 5 "CAS",
        /// A write to a table with views.
        View = 6 "VIEW",
        /// A write under change data capture.
        Cdc = 7 "CDC",
    }
}

/// An error as a server sends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerError {
    /// Its kind.
    pub code: ErrorCode,
    /// Its cause, in words.
    pub message: String,
    /// The fields that go with the code.
    pub detail: ErrorDetail,
}

/// The fields of the error codes that have any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ErrorDetail {
    /// The code has no fields.
    None,
    /// For [`ErrorCode::Unavailable`].
    Unavailable {
        /// The level asked for.
        consistency: Consistency,
        /// The replicas that it needs.
        required: i32,
        /// The replicas alive.
        alive: i32,
    },
    /// For [`ErrorCode::ReadTimeout`] and [`ErrorCode::ReadFailure`].
    Read {
        /// The level asked for.
        consistency: Consistency,
        /// The replicas that answered.
        received: i32,
        /// The replicas that had to.
        required: i32,
        /// Whether the replica that was asked for the data answered.
        data_present: bool,
        /// The replicas that failed; none for a timeout.
        failures: Failures,
    },
    /// For [`ErrorCode::WriteTimeout`], [`ErrorCode::WriteFailure`] and
    /// [`ErrorCode::CasWriteUnknown`].
    Write {
        /// The level asked for.
        consistency: Consistency,
        /// The replicas that answered.
        received: i32,
        /// The replicas that had to.
        required: i32,
        /// The kind of write.
        write_type: WriteType,
        /// How often a conditional write that timed out met a rival. Sent from v5 on.
        contentions: u16,
        /// The replicas that failed; none for a timeout.
        failures: Failures,
    },
    /// For [`ErrorCode::FunctionFailure`].
    Function {
        /// The function's keyspace.
        keyspace: String,
        /// Its name.
        name: String,
        /// Its arguments' types.
        argument_types: Vec<String>,
    },
    /// For [`ErrorCode::AlreadyExists`].
    AlreadyExists {
        /// The keyspace.
        keyspace: String,
        /// The table; empty when the keyspace itself exists.
        table: String,
    },
    /// For [`ErrorCode::Unprepared`].
    Unprepared {
        /// The statement's id.
        id: Vec<u8>,
    },
}

/// The replicas that failed a request.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Failures {
    /// How many.
    pub count: usize,
    /// Each one's address and reason code. Sent from v5 on.
    pub reasons: Vec<(IpAddr, u16)>,
}

impl ServerError {
    /// An error whose code has no fields.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), detail: ErrorDetail::None }
    }

    /// An [`ErrorCode::Invalid`] error.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Invalid, message)
    }

    /// This error with the fields that its code needs.
    #[must_use]
    pub fn with_detail(self, detail: ErrorDetail) -> Self {
        Self { detail, ..self }
    }

    #[inline]
    pub(crate) fn encode(&self, version: Version, out: &mut Vec<u8>) {
        let code = match (self.code, version) {
            // v4 lacks the code, and this is what Cassandra sends in its place.
            (ErrorCode::CasWriteUnknown, Version::V4) => match self.detail {
                ErrorDetail::Write { .. } => ErrorCode::WriteTimeout,
                _ => ErrorCode::Invalid,
            },
            (code, _) => code,
        };
        out.i32(code.code());
        out.string(&self.message);
        self.detail.encode(code, version, out);
    }

    pub(crate) fn decode(reader: &mut Reader<'_>, version: Version) -> Result<Self> {
        let number = reader.i32()?;
        let message = String::from_utf8_lossy(reader.short_bytes()?).into_owned();
        Ok(match ErrorCode::from_code(number) {
            Some(code) => {
                Self { code, message, detail: ErrorDetail::decode(code, version, reader)? }
            }
            None => Self::new(ErrorCode::Server, format!("{message} (code {number:#06x})")),
        })
    }
}

impl ErrorDetail {
    #[inline]
    fn encode(&self, code: ErrorCode, version: Version, out: &mut Vec<u8>) {
        let mut counts = |consistency: &Consistency, first: &i32, second: &i32| {
            out.u16(consistency.code());
            out.i32(*first);
            out.i32(*second);
        };
        match self {
            Self::None => {}
            Self::Unavailable { consistency, required, alive } => {
                counts(consistency, required, alive);
            }
            Self::Read { consistency, received, required, data_present, failures } => {
                counts(consistency, received, required);
                failures.encode(code, version, out);
                out.push((*data_present).into());
            }
            Self::Write { consistency, received, required, write_type, contentions, failures } => {
                counts(consistency, received, required);
                failures.encode(code, version, out);
                if code != ErrorCode::CasWriteUnknown {
                    out.string(write_type.name());
                }
                if has_contentions(code, *write_type, version) {
                    out.u16(*contentions);
                }
            }
            Self::Function { keyspace, name, argument_types } => {
                out.string(keyspace);
                out.string(name);
                out.strings(argument_types);
            }
            Self::AlreadyExists { keyspace, table } => {
                out.string(keyspace);
                out.string(table);
            }
            Self::Unprepared { id } => out.short_bytes(id),
        }
    }

    fn decode(code: ErrorCode, version: Version, reader: &mut Reader<'_>) -> Result<Self> {
        Ok(match code {
            ErrorCode::Unavailable => Self::Unavailable {
                consistency: read_consistency(reader)?,
                required: reader.i32()?,
                alive: reader.i32()?,
            },
            ErrorCode::ReadTimeout | ErrorCode::ReadFailure => Self::Read {
                consistency: read_consistency(reader)?,
                received: reader.i32()?,
                required: reader.i32()?,
                failures: Failures::decode(code, version, reader)?,
                data_present: reader.u8()? != 0,
            },
            ErrorCode::WriteTimeout | ErrorCode::WriteFailure | ErrorCode::CasWriteUnknown => {
                let consistency = read_consistency(reader)?;
                let (received, required) = (reader.i32()?, reader.i32()?);
                let failures = Failures::decode(code, version, reader)?;
                let write_type = match code {
                    ErrorCode::CasWriteUnknown => WriteType::Cas,
                    _ => WriteType::from_name(reader.string()?)
                        .ok_or_else(|| Malformed::new("an error names an unknown kind of write"))?,
                };
                // Despite the specification, Cassandra leaves the count out of some timeouts.
                let is_counted =
                    has_contentions(code, write_type, version) && !reader.rest().is_empty();
                let contentions = if is_counted { reader.u16()? } else { 0 };
                Self::Write { consistency, received, required, write_type, contentions, failures }
            }
            ErrorCode::FunctionFailure => Self::Function {
                keyspace: reader.string()?.into(),
                name: reader.string()?.into(),
                argument_types: reader.short_list(|reader| reader.string().map(Into::into))?,
            },
            ErrorCode::AlreadyExists => Self::AlreadyExists {
                keyspace: reader.string()?.into(),
                table: reader.string()?.into(),
            },
            ErrorCode::Unprepared => Self::Unprepared { id: reader.short_bytes()?.into() },
            _ => Self::None,
        })
    }
}

fn has_contentions(code: ErrorCode, write_type: WriteType, version: Version) -> bool {
    (code, write_type, version) == (ErrorCode::WriteTimeout, WriteType::Cas, Version::V5)
}

impl Failures {
    #[inline]
    fn encode(&self, code: ErrorCode, version: Version, out: &mut Vec<u8>) {
        match (code, version) {
            (ErrorCode::ReadFailure | ErrorCode::WriteFailure, Version::V4) => {
                out.count(self.count)
            }
            (ErrorCode::ReadFailure | ErrorCode::WriteFailure, Version::V5) => {
                out.count(self.reasons.len());
                for &(replica, reason) in &self.reasons {
                    out.ip(replica);
                    out.u16(reason);
                }
            }
            _ => {}
        }
    }

    fn decode(code: ErrorCode, version: Version, reader: &mut Reader<'_>) -> Result<Self> {
        if !matches!(code, ErrorCode::ReadFailure | ErrorCode::WriteFailure) {
            return Ok(Self::default());
        }
        let count = reader.count()?;
        let listed = if version == Version::V4 { 0 } else { count };
        let reasons = (0..listed).map(|_| Ok((reader.ip()?, reader.u16()?)));
        Ok(Self { count, reasons: reasons.collect::<Result<_>>()? })
    }
}

impl fmt::Display for ServerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.code, self.message)
    }
}

impl std::error::Error for ServerError {}
