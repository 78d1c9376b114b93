//! The errors for what, in Cassandra, goes wrong on a replica rather than on the coordinator.

use std::net::IpAddr;

use helenus_protocol::{Consistency, ErrorCode, ErrorDetail, Failures, ServerError, WriteType};

use crate::engine::Context;

/// The reason code of a replica that gives none.
pub(crate) const UNKNOWN_REASON: u16 = 0;

/// A read on which the coordinator, as a replica, met something that it cannot compute.
pub(crate) fn read_fault(message: String, context: &Context<'_>) -> ServerError {
    let replica = context.coordinator.node.address.ip();
    read_failure(message, (context.consistency, replica), UNKNOWN_REASON)
}

/// A read that the replica at this address gave up, for a reason that the protocol numbers.
pub(crate) fn read_failure(
    message: String,
    (consistency, replica): (Consistency, IpAddr),
    reason: u16,
) -> ServerError {
    let failures = Failures { count: 1, reasons: vec![(replica, reason)] };
    let detail =
        ErrorDetail::Read { consistency, received: 0, required: 1, data_present: false, failures };
    ServerError::new(ErrorCode::ReadFailure, message).with_detail(detail)
}

/// A write that a replica refused.
pub(crate) fn write_failure(message: String, consistency: Consistency) -> ServerError {
    let detail = ErrorDetail::Write {
        consistency,
        received: 0,
        required: 1,
        write_type: WriteType::Simple,
        contentions: 0,
        failures: Failures { count: 1, reasons: Vec::new() },
    };
    ServerError::new(ErrorCode::WriteFailure, message).with_detail(detail)
}
