//! IP addresses.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::exactly;
use crate::value::{CqlType, Decode, Encode, ValueError, ValueType, Written, kind};

impl ValueType for IpAddr {
    type Kind = kind::Inet;
}

impl Encode for IpAddr {
    fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
        match self {
            Self::V4(address) => address.encode(ty, out),
            Self::V6(address) => address.encode(ty, out),
        }
    }
}

impl Decode<'_> for IpAddr {
    fn decode(_: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
        match bytes.len() {
            4 => exactly::<4>(bytes).map(Self::from),
            _ => exactly::<16>(bytes).map(Self::from),
        }
    }
}

macro_rules! versions {
    ($($rust:ident $variant:ident),*) => {$(
        impl ValueType for $rust {
            type Kind = kind::Inet;
        }

        impl Encode for $rust {
            fn encode(&self, ty: &CqlType, out: &mut Vec<u8>) -> Result<Written, ValueError> {
                self.octets().encode(ty, out)
            }
        }

        impl Decode<'_> for $rust {
            fn decode(ty: &CqlType, bytes: &[u8]) -> Result<Self, ValueError> {
                match IpAddr::decode(ty, bytes)? {
                    IpAddr::$variant(address) => Ok(address),
                    _ => Err(ValueError::invalid("it is of the other IP version; use `IpAddr`")),
                }
            }
        }
    )*};
}

versions!(Ipv4Addr V4, Ipv6Addr V6);
