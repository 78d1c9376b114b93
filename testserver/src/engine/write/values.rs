//! Taking apart the values of terms and cells, all of which have been validated.

use bytes::Bytes;
use helenus_cql::expr::Value;
use helenus_protocol::ServerError;
use helenus_protocol::value::Fields;

use super::Result;

/// The fields of a user type.
pub(super) fn fields(bytes: &[u8]) -> impl Iterator<Item = Option<&[u8]>> {
    Fields::new(bytes).map_while(Result::ok)
}

/// The bytes of a value that may be neither null nor unset. `place` says what it is for.
pub(super) fn required(value: Value, place: impl Fn() -> String) -> Result<Bytes> {
    unless_unset(value, &place)?.ok_or_else(|| unset(&place()))
}

pub(super) fn unset(place: &str) -> ServerError {
    ServerError::invalid(format!("A value must be bound for {place}, which is unset"))
}

pub(super) fn unless_unset(value: Value, place: impl Fn() -> String) -> Result<Option<Bytes>> {
    match value {
        Value::Bytes(bytes) => Ok(Some(bytes)),
        Value::Unset => Ok(None),
        Value::Null => {
            Err(ServerError::invalid(format!("A value is needed for {}, which is null", place())))
        }
    }
}

pub(super) fn number<const N: usize>(bytes: &[u8], place: impl Fn() -> String) -> Result<[u8; N]> {
    bytes.try_into().map_err(|_| {
        ServerError::invalid(format!("A number is needed for {}, which is empty", place()))
    })
}
