//! Strings.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, kind};

impl ValueType for str {
    type Kind = kind::Text;
}

impl Encode for str {
    #[inline]
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        out.extend_from_slice(self.as_bytes());
        check_ascii(ty, self.as_bytes())
    }
}

#[inline]
pub(in crate::value) fn check_ascii(ty: &CqlType, text: &[u8]) -> Result<Written, ValueError> {
    if matches!(ty, CqlType::Ascii) && !text.is_ascii() {
        return Err(ValueError::invalid("it is not all ASCII; use a text column"));
    }
    Ok(Written::Bytes)
}

impl<'a: 'b, 'b> Decode<'a> for &'b str {
    #[inline]
    fn decode(_: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError> {
        simdutf8::basic::from_utf8(bytes).map_err(ValueError::malformed)
    }
}

impl ValueType for String {
    type Kind = kind::Text;
}

impl Encode for String {
    #[inline]
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        self.as_str().encode(ty, out)
    }
}

macro_rules! from_str {
    ($($rust:ty),*) => {$(
        impl Decode<'_> for $rust {
            #[inline]
            fn decode(ty: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
                <&str>::decode(ty, bytes).map(Self::from)
            }
        }
    )*};
}

from_str!(Box<str>, Arc<str>, Rc<str>);

impl Decode<'_> for String {
    #[inline(always)]
    fn decode(ty: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        // Short text is checked a word at a time only where it is aligned, as its copy is.
        if bytes.len() >= 64 {
            return long_text(ty, bytes);
        }
        Self::from_utf8(bytes.into()).map_err(ValueError::malformed)
    }
}

#[inline(never)]
fn long_text(ty: &CqlType, bytes: &[u8]) -> Result<String, ValueError> {
    <&str>::decode(ty, bytes).map(String::from)
}

impl<'a: 'b, 'b> Decode<'a> for Cow<'b, str> {
    #[inline]
    fn decode(ty: &CqlType, bytes: &'a [u8]) -> Result<Self, ValueError> {
        <&str>::decode(ty, bytes).map(Cow::Borrowed)
    }
}
