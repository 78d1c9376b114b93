//! How well a term would fit a type, which decides between overloads.

use helenus_protocol::CqlType;

use super::Checker;
use super::call::Call;
use super::compatible::{strict_fit, type_fit};
use super::constant::constant_fit;
use super::literal::{is_parenthesized, items};
use crate::Result;
use crate::expr::Receiver;
use crate::expr::tree::Place;
use crate::syntax::{Term, TermKind};

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    No,
    Weak,
    Exact,
}

impl Fit {
    pub(super) fn weak_if(fits: bool) -> Self {
        if fits { Self::Weak } else { Self::No }
    }

    /// The worst of several.
    pub(super) fn of_all(mut fits: impl Iterator<Item = Result<Self>>) -> Result<Self> {
        fits.try_fold(Self::Exact, |worst, fit| Ok(worst.min(fit?)))
    }
}

impl Checker<'_> {
    pub(super) fn fit(&self, term: &Term, ty: &CqlType) -> Result<Fit> {
        Ok(match &term.kind {
            TermKind::Null => Fit::weak_if(*ty != CqlType::Counter),
            TermKind::Constant(constant) => constant_fit(constant, ty),
            TermKind::Marker(_) => Fit::Weak,
            TermKind::Tuple(inner) if is_parenthesized(inner, ty) => self.fit(&inner[0], ty)?,
            TermKind::List(_)
            | TermKind::Set(_)
            | TermKind::Map(_)
            | TermKind::Udt(_)
            | TermKind::Tuple(_) => self.literal_fit(term, ty)?,
            TermKind::Hint(hint, _) => strict_fit(&self.hinted_type(hint)?, ty),
            _ if self.place == Place::Selection => {
                self.exact_type(term)?.map_or(Fit::No, |own| type_fit(&own, ty))
            }
            // A call that cannot be resolved passes here, to fail with its own message when it is checked.
            _ => match Call::of(term).map(|call| self.choose(&call, Some(ty))) {
                Some(Ok(function)) if !function.is_generic() => strict_fit(&function.returns, ty),
                _ => Fit::Weak,
            },
        })
    }

    fn literal_fit(&self, term: &Term, ty: &CqlType) -> Result<Fit> {
        let Ok(items) = items(term, &Receiver::new("", ty.clone())) else { return Ok(Fit::No) };
        let fits = items
            .iter()
            .filter_map(|(item, receiver)| item.map(|item| self.fit(item, &receiver.ty)));
        let is_open = items.is_empty() || matches!(ty, CqlType::Tuple(_) | CqlType::Udt { .. });
        Ok(Fit::of_all(fits)?.min(if is_open { Fit::Weak } else { Fit::Exact }))
    }
}
