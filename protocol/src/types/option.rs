//! Types in result metadata, which the specification calls an `[option]`.

use super::{CqlType, MAX_TYPE_DEPTH, NATIVES, UdtField, UdtType};
use crate::Version;
use crate::wire::{Malformed, Reader, Result, Write};

const CUSTOM: u16 = 0x00;
const OLD_TEXT: u16 = 0x0A;
const LIST: u16 = 0x20;
const MAP: u16 = 0x21;
const SET: u16 = 0x22;
const UDT: u16 = 0x30;
const TUPLE: u16 = 0x31;

impl CqlType {
    #[inline]
    pub(crate) fn encode(&self, version: Version, out: &mut Vec<u8>) {
        let native = self.as_native().filter(|_| version > Version::V4 || *self != Self::Duration);
        match (self, native) {
            (_, Some(native)) => return out.u16(native.code),
            (Self::List { .. }, _) => out.u16(LIST),
            (Self::Set { .. }, _) => out.u16(SET),
            (Self::Map { .. }, _) => out.u16(MAP),
            (Self::Tuple(fields), _) => {
                out.u16(TUPLE);
                out.short_count(fields.len());
            }
            (Self::Udt { udt, .. }, _) => return encode_udt(udt, version, out),
            _ => {
                out.u16(CUSTOM);
                return out.string(&self.class_name());
            }
        }
        self.children().for_each(|child| child.encode(version, out));
    }

    pub(crate) fn decode(reader: &mut Reader<'_>, depth: usize) -> Result<Self> {
        let frozen = depth > 0;
        let inner = |reader: &mut Reader<'_>| Self::decode(reader, deeper(depth)?);
        Ok(match reader.u16()? {
            CUSTOM => Self::from_class_name_at(reader.string()?, depth),
            OLD_TEXT => Self::Text,
            LIST => Self::List { element: inner(reader)?.into(), frozen },
            SET => Self::Set { element: inner(reader)?.into(), frozen },
            MAP => Self::Map { key: inner(reader)?.into(), value: inner(reader)?.into(), frozen },
            TUPLE => Self::Tuple(reader.short_list(inner)?.into()),
            UDT => {
                let (keyspace, name) = (reader.string()?.into(), reader.string()?.into());
                let fields = reader.short_list(|reader| {
                    Ok(UdtField { name: reader.string()?.into(), ty: inner(reader)? })
                })?;
                Self::Udt { udt: UdtType { keyspace, name, fields }.into(), frozen }
            }
            code => match NATIVES.iter().find(|native| native.code == code) {
                Some(native) => native.ty.clone(),
                None => return Err(Malformed::new(format!("{code:#06x} is no type code"))),
            },
        })
    }

    /// Passes over a type without building it.
    pub(crate) fn skip(reader: &mut Reader<'_>) -> Result<()> {
        skip_at(reader, 0)
    }
}

#[inline]
fn encode_udt(udt: &UdtType, version: Version, out: &mut Vec<u8>) {
    out.u16(UDT);
    out.string(&udt.keyspace);
    out.string(&udt.name);
    out.short_count(udt.fields.len());
    for field in &udt.fields {
        out.string(&field.name);
        field.ty.encode(version, out);
    }
}

fn skip_at(reader: &mut Reader<'_>, depth: usize) -> Result<()> {
    let (children, named) = match reader.u16()? {
        CUSTOM => return reader.short_bytes().map(drop),
        LIST | SET => (1, false),
        MAP => (2, false),
        TUPLE => (reader.u16()?, false),
        UDT => {
            reader.short_bytes()?;
            reader.short_bytes()?;
            (reader.u16()?, true)
        }
        _ => return Ok(()),
    };
    for _ in 0..children {
        if named {
            reader.short_bytes()?;
        }
        skip_at(reader, deeper(depth)?)?;
    }
    Ok(())
}

fn deeper(depth: usize) -> Result<usize> {
    if depth < MAX_TYPE_DEPTH {
        Ok(depth + 1)
    } else {
        Err(Malformed::new(format!("a type nests more than {MAX_TYPE_DEPTH} deep")))
    }
}
