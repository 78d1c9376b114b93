//! The error that stands for a fault.

use helenus_protocol::{
    Consistency, ErrorCode, ErrorDetail, Failures, Replication, ServerError, WriteType,
};

use super::Fault;
use crate::cluster::Coordinator;
use crate::replica::UNKNOWN_REASON;

/// What an error tells of the request that a fault strikes.
pub(crate) struct Victim<'a> {
    pub(crate) coordinator: Coordinator<'a>,
    pub(crate) replication: &'a Replication,
    /// For a conditional write, its serial level.
    pub(crate) consistency: Consistency,
    pub(crate) write_type: WriteType,
}

impl Victim<'_> {
    /// `None` for the faults that have no error of their own.
    pub(crate) fn error(&self, fault: &Fault) -> Option<ServerError> {
        let code = match fault {
            Fault::Unavailable => ErrorCode::Unavailable,
            Fault::Error(error) if error.detail != ErrorDetail::None => return Some(error.clone()),
            Fault::Error(error) => {
                return Some(error.clone().with_detail(self.detail(error.code, false)));
            }
            Fault::Overloaded => ErrorCode::Overloaded,
            Fault::Bootstrapping => ErrorCode::Bootstrapping,
            Fault::ServerError => ErrorCode::Server,
            Fault::ReadTimeout => ErrorCode::ReadTimeout,
            Fault::ReadFailure => ErrorCode::ReadFailure,
            Fault::WriteTimeout { .. } => ErrorCode::WriteTimeout,
            Fault::WriteFailure { .. } => ErrorCode::WriteFailure,
            Fault::UnknownOutcome { .. } => ErrorCode::CasWriteUnknown,
            _ => return None,
        };
        let error = ServerError::new(code, format!("The test injected this fault: {fault:?}"));
        Some(error.with_detail(self.detail(code, fault.lets_statement_run())))
    }

    /// One replica too few has answered.
    fn detail(&self, code: ErrorCode, is_applied: bool) -> ErrorDetail {
        let required = self.coordinator.required(self.replication, self.consistency).max(1);
        let required = i32::try_from(required).unwrap_or(i32::MAX);
        let (consistency, received) = (self.consistency, required - 1);
        let failures = match code {
            ErrorCode::ReadFailure | ErrorCode::WriteFailure => Failures {
                count: 1,
                reasons: vec![(self.coordinator.node.address.ip(), UNKNOWN_REASON)],
            },
            _ => Failures::default(),
        };
        let write_type = match self.write_type {
            _ if code == ErrorCode::CasWriteUnknown => WriteType::Cas,
            // Once a batch is in the log, it is applied sooner or later.
            WriteType::Batch if !is_applied => WriteType::BatchLog,
            other => other,
        };
        match code {
            ErrorCode::ReadTimeout | ErrorCode::ReadFailure => {
                ErrorDetail::Read { consistency, received, required, data_present: false, failures }
            }
            ErrorCode::WriteTimeout | ErrorCode::WriteFailure | ErrorCode::CasWriteUnknown => {
                ErrorDetail::Write {
                    consistency,
                    received,
                    required,
                    write_type,
                    contentions: 0,
                    failures,
                }
            }
            ErrorCode::Unavailable => {
                ErrorDetail::Unavailable { consistency, required, alive: received }
            }
            ErrorCode::FunctionFailure => ErrorDetail::Function {
                keyspace: String::new(),
                name: String::new(),
                argument_types: Vec::new(),
            },
            ErrorCode::AlreadyExists => {
                ErrorDetail::AlreadyExists { keyspace: String::new(), table: String::new() }
            }
            ErrorCode::Unprepared => ErrorDetail::Unprepared { id: Vec::new() },
            _ => ErrorDetail::None,
        }
    }
}
