//! Other crates' types as values, a file for each crate.

mod bigdecimal;
mod chrono;
#[cfg(feature = "geo-types")]
mod geo_types;
#[cfg(feature = "jiff")]
mod jiff;
mod num_bigint;
mod serde;
#[cfg(feature = "time")]
mod time;
mod uuid;

use super::ValueError;

/// Makes a `Copy` type a value by way of one of ours, given conversions that return `None` for
/// what the other type cannot hold. They become `TryFrom` impls.
macro_rules! convert {
    ($other:ty as $own:ident, |$theirs:ident| $to_own:expr, |$ours:ident| $to_other:expr) => {
        const _: () = {
            use $crate::value::foreign::{unreadable, unwritable};
            use $crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written};

            impl TryFrom<$other> for $own {
                type Error = ValueError;

                #[inline]
                fn try_from(value: $other) -> Result<Self, ValueError> {
                    let convert = |$theirs: $other| -> Option<Self> { $to_own };
                    convert(value).ok_or_else(|| unwritable(stringify!($own)))
                }
            }

            impl TryFrom<$own> for $other {
                type Error = ValueError;

                #[inline]
                fn try_from(value: $own) -> Result<Self, ValueError> {
                    let convert = |$ours: $own| -> Option<Self> { $to_other };
                    convert(value).ok_or_else(|| unreadable(stringify!($own)))
                }
            }

            impl ValueType for $other {
                type Kind = <$own as ValueType>::Kind;
            }

            impl Encode for $other {
                #[inline]
                fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
                    $own::try_from(*self)?.encode(ty, out)
                }
            }

            impl Decode<'_> for $other {
                #[inline]
                fn decode(ty: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
                    $own::decode(ty, bytes)?.try_into()
                }
            }
        };
    };
}

pub(super) use convert;

#[cold]
pub(super) fn unwritable(own: &str) -> ValueError {
    let cql = own.to_lowercase();
    ValueError::invalid(format_args!(
        "no CQL {cql} holds it; give a value within that type's range"
    ))
}

#[cold]
pub(super) fn unreadable(own: &str) -> ValueError {
    ValueError::invalid(format_args!(
        "the Rust type cannot hold this value; use `helenus::{own}`, which holds them all"
    ))
}

#[cfg(all(test, any(feature = "time", feature = "jiff")))]
mod tests {
    use std::fmt::Debug;

    use super::ValueError;

    #[track_caller]
    pub(super) fn converts<Other, Own>(other: Other, own: Own)
    where
        Other: TryFrom<Own, Error = ValueError> + Copy + PartialEq + Debug,
        Own: TryFrom<Other, Error = ValueError> + Copy + PartialEq + Debug,
    {
        assert_eq!((Other::try_from(own).unwrap(), Own::try_from(other).unwrap()), (other, own));
    }

    pub(super) fn is_beyond<Other: TryFrom<Own>, Own>(own: Own) -> bool {
        Other::try_from(own).is_err()
    }
}
