//! The type that a term has on its own, without a receiver.

use helenus_protocol::CqlType;

use super::Checker;
use super::call::Call;
use super::compatible::common_type;
use super::constant::natural_type;
use super::select::metadata_type;
use crate::Result;
use crate::expr::parts::element_type;
use crate::expr::tree::Place;
use crate::syntax::{Term, TermKind, Type};

impl Checker<'_> {
    /// The type that a term has for certain.
    pub(super) fn exact_type(&self, term: &Term) -> Result<Option<CqlType>> {
        let first_known = |items: &[Term]| -> Result<_> {
            Ok(self.each(items.iter(), Self::exact_type)?.into_iter().flatten().next())
        };
        Ok(match &term.kind {
            TermKind::Column(name) => Some(self.table.resolve_column(name)?.ty.clone()),
            TermKind::Hint(hint, _) => Some(self.hinted_type(hint)?),
            TermKind::Cast(_, ty, _) if self.place == Place::Selection => Some(ty.clone()),
            TermKind::List(items) if self.place == Place::Selection => {
                first_known(items)?.map(list_of)
            }
            TermKind::Set(items) => first_known(items)?.map(set_of),
            TermKind::Tuple(items) => self.tuple_type(items, Self::exact_type)?,
            // Cassandra goes by the whole column here, even for one element of it.
            TermKind::Metadata(metadata, of) => {
                self.exact_type(root(of))?.map(|ty| metadata_type(*metadata, &ty))
            }
            TermKind::Field(of, name) => {
                self.exact_type(of)?.and_then(|ty| field_type(&ty, &name.text))
            }
            TermKind::Element(of, _) => {
                self.exact_type(of)?.and_then(|ty| element_type(&ty).cloned())
            }
            TermKind::Slice(of, ..) => self.exact_type(of)?,
            _ => match Call::of(term).map(|call| self.choose(&call, None)) {
                Some(Ok(function)) => Some(function.returns.clone()),
                Some(Err(refusal)) if self.place == Place::Selection => return Err(refusal),
                _ => None,
            },
        })
    }

    /// The type that a function of any type takes a term for.
    pub(super) fn likely_type(&self, term: &Term) -> Result<Option<CqlType>> {
        let common = |items: &mut dyn Iterator<Item = &Term>| -> Result<_> {
            Ok(common_type(self.each(items, Self::likely_type)?.into_iter().flatten()))
        };
        Ok(match (&term.kind, self.place) {
            (TermKind::Constant(constant), _) => Some(natural_type(constant)),
            (TermKind::List(items), Place::Selection) => common(&mut items.iter())?.map(list_of),
            (TermKind::Set(items), _) => common(&mut items.iter())?.map(set_of),
            (TermKind::Tuple(items), Place::Selection) => {
                self.tuple_type(items, Self::likely_type)?
            }
            (TermKind::Map(entries), Place::Value) => {
                let key = common(&mut entries.iter().map(|(key, _)| key))?;
                key.zip(common(&mut entries.iter().map(|(_, value)| value))?)
                    .map(|(key, value)| CqlType::map(key, value).with_frozen(true))
            }
            _ => self.exact_type(term)?,
        })
    }

    /// A selection's hints are frozen, whether they say so or not.
    pub(super) fn hinted_type(&self, hint: &Type) -> Result<CqlType> {
        let ty = self.schema.resolve_type(hint, &self.table.keyspace)?;
        Ok(if self.place == Place::Selection { ty.with_frozen(true) } else { ty })
    }

    fn tuple_type(&self, items: &[Term], infer: Infer<Self>) -> Result<Option<CqlType>> {
        let types = self.each(items.iter(), infer)?;
        if items.len() == 1 && self.place == Place::Selection {
            return Ok(None);
        }
        Ok(types
            .into_iter()
            .map(|ty| ty.map(|ty| ty.with_frozen(true)))
            .collect::<Option<_>>()
            .map(CqlType::Tuple))
    }

    fn each<'t>(
        &self,
        items: impl Iterator<Item = &'t Term>,
        infer: Infer<Self>,
    ) -> Result<Vec<Option<CqlType>>> {
        items.map(|item| infer(self, item)).collect()
    }
}

/// The type of a literal in a selection, which is frozen like everything in it.
fn list_of(element: CqlType) -> CqlType {
    CqlType::list(element).with_frozen(true)
}

fn set_of(element: CqlType) -> CqlType {
    CqlType::set(element).with_frozen(true)
}

fn field_type(ty: &CqlType, name: &str) -> Option<CqlType> {
    let CqlType::Udt { udt, .. } = ty else { return None };
    udt.fields.iter().find(|field| *field.name == *name).map(|field| field.ty.clone())
}

type Infer<C> = fn(&C, &Term) -> Result<Option<CqlType>>;

/// The selector whose fields, elements or slices `term` selects.
pub(super) fn root(term: &Term) -> &Term {
    match &term.kind {
        TermKind::Field(of, _) | TermKind::Element(of, _) | TermKind::Slice(of, ..) => root(of),
        _ => term,
    }
}
