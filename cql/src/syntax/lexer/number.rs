//! The constants that are made of digits: numbers, durations, UUIDs and blobs.

use crate::syntax::ConstantKind;

/// The longest such constant that `text` starts with.
pub(super) fn scan(text: &[u8]) -> Option<(ConstantKind, usize)> {
    if fits(text, b"xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx") {
        return Some((ConstantKind::Uuid, 36));
    }
    if let [b'0', b'x' | b'X', rest @ ..] = text {
        return Some((
            ConstantKind::Blob,
            2 + rest.iter().take_while(|byte| byte.is_ascii_hexdigit()).count(),
        ));
    }
    let unsigned = text.strip_prefix(b"-").unwrap_or(text);
    let (kind, length) = match unsigned.first()? {
        b'P' => (ConstantKind::Duration, iso_duration(unsigned)?),
        b'0'..=b'9' => match unit_duration(unsigned) {
            0 => decimal(unsigned),
            length => (ConstantKind::Duration, length),
        },
        _ => return None,
    };
    Some((kind, text.len() - unsigned.len() + length))
}

/// Whether `text` starts like `pattern`, in which `x` is a hexadecimal digit and `9` a decimal one.
fn fits(text: &[u8], pattern: &[u8]) -> bool {
    text.len() >= pattern.len()
        && text.iter().zip(pattern).all(|(byte, wanted)| match wanted {
            b'x' => byte.is_ascii_hexdigit(),
            b'9' => byte.is_ascii_digit(),
            _ => byte == wanted,
        })
}

fn digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn decimal(text: &[u8]) -> (ConstantKind, usize) {
    let whole = digits(text);
    let mut length = match &text[whole..] {
        // Two dots make a range, as in `m[1..2]` and `m[1...2.]`.
        [b'.', b'.', b'.', ..] => whole + 1,
        [b'.', b'.', ..] => whole,
        [b'.', fraction @ ..] => whole + 1 + digits(fraction),
        _ => whole,
    };
    let marker = match &text[length..] {
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 2,
        [b'e' | b'E', b'0'..=b'9', ..] => 1,
        _ => 0,
    };
    length += marker + digits(&text[length + marker..]);
    (if length == whole { ConstantKind::Integer } else { ConstantKind::Float }, length)
}

/// The length of a duration like `1h30m`, or 0.
fn unit_duration(text: &[u8]) -> usize {
    let mut length = 0;
    loop {
        let count = digits(&text[length..]);
        let unit = match &text[length + count..] {
            _ if count == 0 => return length,
            [0xc2, 0xb5, b's' | b'S', ..] => 3,
            [b'm' | b'M', b'o' | b'O', ..]
            | [b'm' | b'M' | b'u' | b'U' | b'n' | b'N', b's' | b'S', ..] => 2,
            [unit, ..] if b"ywdhms".contains(&unit.to_ascii_lowercase()) => 1,
            _ => return length,
        };
        length += count + unit;
    }
}

/// The length of a duration in one of ISO 8601's formats, whose `P` is the first byte.
fn iso_duration(text: &[u8]) -> Option<usize> {
    const ALTERNATIVE: &[u8] = b"P9999-99-99T99:99:99";
    if fits(text, ALTERNATIVE) {
        return Some(ALTERNATIVE.len());
    }
    if let weeks @ 1.. = designated(&text[1..], b"W") {
        return Some(1 + weeks);
    }
    let period = 1 + designated(&text[1..], b"YMD");
    let time = text[period..].strip_prefix(b"T").map_or(0, |time| designated(time, b"HMS"));
    let length = if time == 0 { period } else { period + 1 + time };
    (length > 1).then_some(length)
}

/// The length of numbers that are each followed by one of `designators`, in their order.
fn designated(text: &[u8], designators: &[u8]) -> usize {
    designators.iter().fold(0, |length, designator| {
        let count = digits(&text[length..]);
        if count > 0 && text.get(length + count) == Some(designator) {
            length + count + 1
        } else {
            length
        }
    })
}
