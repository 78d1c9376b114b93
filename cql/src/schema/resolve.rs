//! From types as written to the types of values.

use std::sync::Arc;

use helenus_protocol::CqlType;

use super::size::Size;
use super::{Keyspace, Schema};
use crate::syntax::{QualifiedName, Span, Type, TypeKind};
use crate::{Diagnostic, Result};

impl Schema {
    /// The type that `ty` names in a statement on `keyspace`.
    pub fn resolve_type(&self, ty: &Type, keyspace: &str) -> Result<CqlType> {
        let resolved =
            Resolver { name: keyspace, keyspace: self.keyspace(keyspace) }.resolve(ty, false)?;
        Size::default().add([&resolved], ty.span)?;
        Ok(resolved)
    }
}

struct Resolver<'a> {
    name: &'a str,
    keyspace: Option<&'a Keyspace>,
}

impl Resolver<'_> {
    /// Freezing reaches into collections and tuples, but not into vectors or the fields of a UDT.
    fn resolve(&self, ty: &Type, frozen: bool) -> Result<CqlType> {
        Ok(match &ty.kind {
            TypeKind::Native(native) => native.clone(),
            TypeKind::Frozen(inner) => self.resolve(inner, true)?,
            TypeKind::List(element) => {
                CqlType::List { element: self.element(element, frozen)?, frozen }
            }
            TypeKind::Set(element) => {
                CqlType::Set { element: self.sorted_element(element, frozen)?, frozen }
            }
            TypeKind::Map(key, value) => CqlType::Map {
                key: self.sorted_element(key, frozen)?,
                value: self.element(value, frozen)?,
                frozen,
            },
            TypeKind::Tuple(fields) => CqlType::Tuple(
                fields.iter().map(|field| self.part(field, true)).collect::<Result<_>>()?,
            ),
            TypeKind::Vector(element, dimensions) => self.vector(element, *dimensions, ty.span)?,
            TypeKind::Udt(name) => self.udt(name, frozen)?,
            TypeKind::Custom(class) => super::class::resolve(class, ty.span)?,
        })
    }

    fn part(&self, ty: &Type, frozen: bool) -> Result<CqlType> {
        if ty.kind == TypeKind::Native(CqlType::Counter) {
            return Err(Diagnostic::invalid(
                ty.span,
                "A counter cannot be part of a collection or tuple: use bigint",
            ));
        }
        self.resolve(ty, frozen)
    }

    fn element(&self, ty: &Type, frozen: bool) -> Result<Arc<CqlType>> {
        let element = self.part(ty, frozen)?;
        let needs_freezing = matches!(
            ty.kind,
            TypeKind::List(_) | TypeKind::Set(_) | TypeKind::Map(..) | TypeKind::Udt(_)
        );
        if needs_freezing && !frozen {
            let message = format!(
                "A collection cannot hold the non-frozen {element}: write frozen<{element}>"
            );
            return Err(Diagnostic::invalid(ty.span, message));
        }
        Ok(Arc::new(element))
    }

    fn sorted_element(&self, ty: &Type, frozen: bool) -> Result<Arc<CqlType>> {
        if ty.kind == TypeKind::Native(CqlType::Duration) {
            let message = "Durations have no order, so they cannot be the elements of a set or the keys of a map";
            return Err(Diagnostic::invalid(ty.span, message));
        }
        self.element(ty, frozen)
    }

    fn vector(&self, element: &Type, dimensions: i32, span: Span) -> Result<CqlType> {
        let element = Arc::new(self.resolve(element, false)?);
        match dimensions.try_into() {
            Ok(dimensions @ 1..) => Ok(CqlType::Vector { element, dimensions }),
            _ => Err(Diagnostic::invalid(
                span,
                format!("A vector needs a positive dimension, not {dimensions}"),
            )),
        }
    }

    fn udt(&self, name: &QualifiedName, frozen: bool) -> Result<CqlType> {
        if let Some(other) = name.keyspace.as_ref().filter(|keyspace| keyspace.text != self.name) {
            let message = format!(
                "Type {name} cannot be used in keyspace {}: create a type there",
                self.name
            );
            return Err(Diagnostic::invalid(other.span, message));
        }
        let udt =
            self.keyspace.and_then(|keyspace| keyspace.udt(&name.name.text)).ok_or_else(|| {
                let udts = self.keyspace.into_iter().flat_map(Keyspace::udts).map(|udt| &*udt.name);
                let natives = CqlType::natives()
                    .filter_map(|native| -> Option<&str> { native.native_name() });
                Diagnostic::invalid(
                    name.span(),
                    format!("Unknown type {}.{}", self.name, name.name),
                )
                .suggest(&name.name.text, udts.chain(natives))
            })?;
        Ok(CqlType::Udt { udt: udt.clone(), frozen })
    }
}
