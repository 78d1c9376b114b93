//! Resolving relations on `token(..)`.

use std::ops::{Bound, RangeBounds, RangeInclusive};

use helenus_protocol::{ServerError, Token};

use super::Restrictions;
use super::restriction::{Kind, Operand};
use crate::expr::Environment;

impl Restrictions {
    /// The tokens that a [scan](Self::is_scan) covers, or `None` when its bounds cross: a scan never wraps around.
    pub fn token_range(
        &self,
        env: &dyn Environment,
    ) -> Result<Option<RangeInclusive<Token>>, ServerError> {
        let (lower, upper) = self.token_bounds(env)?;
        let first = match lower {
            Bound::Included(token) => Some(token),
            Bound::Excluded(token) => token.checked_add(1),
            Bound::Unbounded => Some(i64::MIN),
        };
        let last = match upper {
            // The least token belongs to no key, and as an upper bound it is where the ring closes.
            Bound::Unbounded | Bound::Included(i64::MIN) | Bound::Excluded(i64::MIN) => i64::MAX,
            Bound::Included(token) => token,
            Bound::Excluded(token) => token - 1,
        };
        Ok(first.filter(|first| *first <= last).map(|first| Token(first)..=Token(last)))
    }

    /// The test that named keys must pass as well. Unlike a scan's, this range does wrap around the ring.
    pub(super) fn token_filter(
        &self,
        env: &dyn Environment,
    ) -> Result<Option<impl Fn(Token) -> bool>, ServerError> {
        if self.token.is_none() {
            return Ok(None);
        }
        let (lower, upper) = self.token_bounds(env)?;
        let wraps = matches!(
            (lower, upper),
            (Bound::Included(first) | Bound::Excluded(first), Bound::Included(last) | Bound::Excluded(last)) if first > last
        );
        Ok(Some(move |Token(token)| {
            let (above, below) = (
                (lower, Bound::Unbounded).contains(&token),
                (Bound::Unbounded, upper).contains(&token),
            );
            if wraps { above || below } else { above && below }
        }))
    }

    fn token_bounds(&self, env: &dyn Environment) -> Result<(Bound<i64>, Bound<i64>), ServerError> {
        let Some(restriction) = &self.token else {
            return Ok((Bound::Unbounded, Bound::Unbounded));
        };
        let token = |operand: &Operand| {
            let values = operand.values(&restriction.columns, env)?;
            let bytes = values[0][..]
                .try_into()
                .map_err(|_| ServerError::invalid("A token cannot be empty"))?;
            Ok(i64::from_be_bytes(bytes))
        };
        match &restriction.kind {
            Kind::Equal(operand) => {
                token(operand).map(|token| (Bound::Included(token), Bound::Included(token)))
            }
            Kind::Range(lower, upper) => Ok((resolve(lower, token)?, resolve(upper, token)?)),
            _ => Ok((Bound::Unbounded, Bound::Unbounded)),
        }
    }
}

/// The same bound on the operand's value.
pub(super) fn resolve<T>(
    bound: &Bound<Operand>,
    value: impl Fn(&Operand) -> Result<T, ServerError>,
) -> Result<Bound<T>, ServerError> {
    Ok(match bound {
        Bound::Included(operand) => Bound::Included(value(operand)?),
        Bound::Excluded(operand) => Bound::Excluded(value(operand)?),
        Bound::Unbounded => Bound::Unbounded,
    })
}
