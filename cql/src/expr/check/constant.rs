//! Constants, whose type comes from their receiver.

use helenus_protocol::CqlType::{self, *};

use super::fit::Fit;
use crate::excerpt;
use crate::expr::Value;
use crate::expr::function::Function;
use crate::expr::number::{Decimal, Number};
use crate::expr::tree::Kind;
use crate::expr::{Expr, Outcome, Receiver, bound, text};
use crate::syntax::{Constant, ConstantKind, Span};
use crate::{Diagnostic, Result};

/// Reads a constant as a value of its receiver's type.
pub(super) fn constant(constant: &Constant, span: Span, receiver: &Receiver) -> Result<Expr> {
    let Receiver { name, ty, .. } = receiver;
    if *ty == Timestamp
        && constant.kind == ConstantKind::String
        && constant.text.eq_ignore_ascii_case("now")
    {
        return Ok(Expr::new(
            Timestamp,
            Kind::Call(Function::current_timestamp().into()),
            Vec::new(),
        ));
    }
    // Cassandra's parser trips over these, whatever receives them.
    let is_finite = constant.kind == ConstantKind::Float && !constant.text.ends_with('y');
    if is_finite && constant.text.parse().is_ok_and(f64::is_infinite) {
        return Err(Diagnostic::syntax(
            span,
            "this number is beyond the range of a double; bind it instead",
        ));
    }
    let bytes = bytes(constant, ty).map_err(|cause| {
        let shown = excerpt(&as_written(constant));
        Diagnostic::invalid(span, format!("{shown} is no value for {name} of type {ty}: {cause}"))
    })?;
    Ok(Expr::constant(ty.clone(), Value::Bytes(bytes.into())))
}

fn bytes(constant: &Constant, ty: &CqlType) -> Outcome<Vec<u8>> {
    if !accepts(ty, constant.kind) {
        return Err(format!("write it like {}", text::example(ty)));
    } else if constant.kind != ConstantKind::Blob {
        return text::parse(ty, &constant.text);
    }
    let bytes = text::parse(&Blob, &constant.text[2..])?;
    bound::validate(ty, &bytes).map(|()| bytes)
}

/// A string gets its quotes back, but no escapes.
pub(super) fn as_written(Constant { kind, text }: &Constant) -> String {
    if *kind == ConstantKind::String { format!("'{text}'") } else { text.clone() }
}

pub(super) fn constant_fit(constant: &Constant, ty: &CqlType) -> Fit {
    match accepts(ty, constant.kind) {
        true if natural_type(constant) == *ty => Fit::Exact,
        accepted => Fit::weak_if(accepted),
    }
}

fn accepts(ty: &CqlType, kind: ConstantKind) -> bool {
    match (kind, ty) {
        (_, Tuple(_) | Custom(_))
        | (ConstantKind::String, Ascii | Text | Inet | Date | Time | Timestamp)
        | (ConstantKind::Integer, Tinyint | Smallint | Int | Bigint | Counter | Varint)
        | (ConstantKind::Integer, Date | Time | Timestamp)
        | (ConstantKind::Integer | ConstantKind::Float, Float | Double | CqlType::Decimal)
        | (ConstantKind::Integer | ConstantKind::Duration, Duration)
        | (ConstantKind::Boolean, Boolean)
        | (ConstantKind::Uuid, Uuid | Timeuuid) => true,
        (ConstantKind::Blob, _) => matches!(ty, Blob | Tinyint),
        _ => false,
    }
}

/// The type that a constant has where nothing else decides.
pub(super) fn natural_type(Constant { kind, text }: &Constant) -> CqlType {
    match kind {
        ConstantKind::String if text.is_ascii() => Ascii,
        ConstantKind::String => Text,
        ConstantKind::Integer if text.parse::<i32>().is_ok() => Int,
        ConstantKind::Integer if text.parse::<i64>().is_ok() => Bigint,
        ConstantKind::Integer => Varint,
        ConstantKind::Float
            if text.ends_with(['N', 'y']) || survives_a_double(text) == Ok(true) =>
        {
            Double
        }
        ConstantKind::Float => CqlType::Decimal,
        ConstantKind::Boolean => Boolean,
        ConstantKind::Duration => Duration,
        ConstantKind::Uuid if text.get(14..15) == Some("1") => Timeuuid,
        ConstantKind::Uuid => Uuid,
        // Odd, but this is what Cassandra takes hexadecimal digits for.
        ConstantKind::Blob => Tinyint,
    }
}

fn survives_a_double(text: &str) -> Outcome<bool> {
    let rounded = Number::Double(text.parse().unwrap_or(f64::NAN)).decimal()?;
    Ok(Decimal::parse(text)?.add_exactly(&rounded.negated())?.unscaled.bits() == 0)
}
