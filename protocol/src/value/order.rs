//! Cassandra's order of values, defined once as a mapping to bytes that sort the same way.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};

use super::{Elements, Entries, Fields, VectorElements};
use crate::CqlType;

const END: u8 = 0;
const NULL: u8 = 1;
const MORE: u8 = 2;

const EMPTY: u8 = 0;
const PRESENT: u8 = 1;

/// Compares two valid values of `ty` as Cassandra does.
pub fn compare(ty: &CqlType, left: &[u8], right: &[u8]) -> Ordering {
    match ty {
        CqlType::Ascii | CqlType::Text | CqlType::Blob => left.cmp(right),
        _ => sort_key(ty, left).cmp(&sort_key(ty, right)),
    }
}

/// The key that [`write_sort_key`] appends.
pub fn sort_key(ty: &CqlType, bytes: &[u8]) -> Vec<u8> {
    let mut key = Vec::with_capacity(bytes.len() + 3);
    write_sort_key(ty, bytes, &mut key);
    key
}

/// Appends bytes that sort as the valid value `bytes` sorts in `ty`.
///
/// Values that Cassandra holds equal (`1.0` and `1.00`) get one key. No key is a prefix of another,
/// so keys can be joined for a compound order, and inverted bit by bit for a descending one.
pub fn write_sort_key(ty: &CqlType, bytes: &[u8], key: &mut Vec<u8>) {
    let Some((first, rest)) = bytes.split_first() else {
        return key.push(EMPTY);
    };
    key.push(PRESENT);
    match ty {
        CqlType::Tinyint
        | CqlType::Smallint
        | CqlType::Int
        | CqlType::Bigint
        | CqlType::Counter
        | CqlType::Timestamp => {
            key.push(first ^ 0x80);
            key.extend_from_slice(rest);
        }
        CqlType::Date | CqlType::Time => key.extend_from_slice(bytes),
        CqlType::Boolean => key.push((*first != 0).into()),
        CqlType::Float => write_float(f32::from_be_bytes(fixed(bytes)).into(), key),
        CqlType::Double => write_float(f64::from_be_bytes(fixed(bytes)), key),
        CqlType::Varint => write_varint(bytes, key),
        CqlType::Decimal => write_decimal(bytes, key),
        CqlType::Uuid => write_uuid(fixed(bytes), key),
        CqlType::Timeuuid => key.extend(timeuuid_order(fixed(bytes)).to_be_bytes()),
        CqlType::List { element, .. } | CqlType::Set { element, .. } => {
            let elements = Elements::new(bytes).into_iter().flatten().map_while(Result::ok);
            write_parts(elements.map(|bytes| (&**element, bytes)), key);
        }
        CqlType::Map { key: key_type, value, .. } => {
            let entries = Entries::new(bytes).into_iter().flatten().map_while(Result::ok);
            write_parts(entries.flat_map(|(k, v)| [(&**key_type, k), (&**value, v)]), key);
        }
        CqlType::Tuple(_) | CqlType::Udt { .. } => {
            write_parts(ty.children().zip(Fields::new(bytes).map_while(Result::ok)), key);
        }
        CqlType::Vector { element, dimensions } => {
            let elements = VectorElements::new(element, *dimensions, bytes).into_iter().flatten();
            write_parts(elements.map(|bytes| (&**element, bytes.ok())), key);
        }
        CqlType::Ascii
        | CqlType::Text
        | CqlType::Blob
        | CqlType::Inet
        | CqlType::Duration
        | CqlType::Custom(_) => write_escaped(bytes, key),
    }
}

/// A number that sorts as a `timeuuid` does: by time, then by the other bytes taken as signed.
#[inline]
pub fn timeuuid_order(uuid: [u8; 16]) -> u128 {
    u128::from_be_bytes(time_first(uuid)) ^ 0x8080_8080_8080_8080
}

#[inline]
fn time_first(mut uuid: [u8; 16]) -> [u8; 16] {
    let [a, b, c, d, e, f, g, h, ..] = uuid;
    uuid[..8].copy_from_slice(&[g, h, e, f, a, b, c, d]);
    uuid
}

fn fixed<const N: usize>(bytes: &[u8]) -> [u8; N] {
    bytes.try_into().unwrap_or([0; N])
}

fn write_uuid(uuid: [u8; 16], key: &mut Vec<u8>) {
    let version = uuid[6] >> 4;
    key.push(version);
    key.extend(if version == 1 { time_first(uuid) } else { uuid });
}

/// As Java orders them: -0.0 before 0.0, and every NaN alike and last.
fn write_float(number: f64, key: &mut Vec<u8>) {
    let bits = match number {
        _ if number.is_nan() => u64::MAX,
        _ if number.is_sign_negative() => !number.to_bits(),
        _ => number.to_bits() | 1 << 63,
    };
    key.extend(bits.to_be_bytes());
}

fn write_varint(bytes: &[u8], key: &mut Vec<u8>) {
    let negative = bytes.first().is_some_and(|first| first & 0x80 != 0);
    let padding = if negative { 0xFF } else { 0 };
    let digits = &bytes[bytes.iter().take_while(|&&byte| byte == padding).count()..];
    let size = u32::try_from(digits.len()).unwrap_or(u32::MAX);
    key.push((!negative).into());
    key.extend(if negative { !size } else { size }.to_be_bytes());
    key.extend_from_slice(digits);
}

/// The sign, the position of the first digit, then the digits without trailing zeros.
fn write_decimal(bytes: &[u8], key: &mut Vec<u8>) {
    let (scale, unscaled) = bytes.split_first_chunk().unwrap_or((&[0; 4], &[]));
    let (sign, digits) = BigInt::from_signed_bytes_be(unscaled).to_radix_be(10);
    key.push(sign as u8);
    if sign == Sign::NoSign {
        return;
    }
    let start = key.len();
    let magnitude = (digits.len() as u64 + (1 << 32))
        .wrapping_add_signed(-i64::from(i32::from_be_bytes(*scale)));
    key.extend(magnitude.to_be_bytes());
    let significant = digits.iter().rposition(|&digit| digit != 0).map_or(0, |last| last + 1);
    key.extend(digits[..significant].iter().map(|digit| digit + 1));
    key.push(END);
    if sign == Sign::Minus {
        key[start..].iter_mut().for_each(|byte| *byte = !*byte);
    }
}

/// Trailing nulls are dropped, since a tuple or UDT may be stored with or without them.
fn write_parts<'a>(
    parts: impl Iterator<Item = (&'a CqlType, Option<&'a [u8]>)>,
    key: &mut Vec<u8>,
) {
    let mut end = key.len();
    for (ty, bytes) in parts {
        key.push(if bytes.is_some() { MORE } else { NULL });
        if let Some(bytes) = bytes {
            write_sort_key(ty, bytes, key);
            end = key.len();
        }
    }
    key.truncate(end);
    key.push(END);
}

/// A zero becomes `00 FF`, so that `00 00` can end the key and sort before any more bytes.
fn write_escaped(bytes: &[u8], key: &mut Vec<u8>) {
    for run in bytes.split_inclusive(|&byte| byte == 0) {
        key.extend_from_slice(run);
        if run.ends_with(&[0]) {
            key.push(0xFF);
        }
    }
    key.extend([0, 0]);
}
