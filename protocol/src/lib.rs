//! Apache Cassandra's native protocol (v4 and v5), type system and tokens.
//!
//! This crate has no sockets or clocks. The Helenus driver and test server both stand on it, so
//! every message can be read and written.

mod consistency;
mod error;
pub mod frame;
pub mod message;
mod quote;
mod ring;
mod token;
mod types;
pub mod value;
mod version;
pub mod wire;

pub use consistency::Consistency;
pub use error::{ErrorCode, ErrorDetail, Failures, ServerError, WriteType};
pub use message::ColumnSpec;
pub use quote::{hex_digits, is_reserved, quote_identifier, quote_string};
pub use ring::{Location, Replication, Ring};
pub use token::{Token, write_partition_key};
pub use types::{CqlType, MARSHAL_PACKAGE, MAX_TYPE_DEPTH, UdtField, UdtType};
pub use version::Version;
pub use wire::{Malformed, Value};

/// Declares an enum whose wire codes and names come from one table.
macro_rules! coded_enum {
    ($(#[$meta:meta])* $name:ident: $repr:ty {
        $($(#[$variant_meta:meta])* $variant:ident = $code:literal $text:literal,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$variant_meta])* $variant,)*
        }

        impl $name {
            /// Every variant, in the order of their codes.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The code on the wire.
            #[inline]
            pub const fn code(self) -> $repr {
                match self { $(Self::$variant => $code,)* }
            }

            /// The variant with this code.
            #[inline]
            pub const fn from_code(code: $repr) -> Option<Self> {
                match code { $($code => Some(Self::$variant),)* _ => None }
            }

            /// The name that Cassandra and its drivers use.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }

            /// The variant with this name, in any letter case.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|known| known.name().eq_ignore_ascii_case(name))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}
use coded_enum;
