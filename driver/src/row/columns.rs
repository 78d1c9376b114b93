//! The columns of a result, or the markers of a statement.

use std::fmt;
use std::sync::{Arc, OnceLock};

use helenus_protocol::ColumnSpec;

use super::cache::Cache;
use super::layout::{Layout, RowShape, ShapeId};
use crate::bind::{BindShape, Order};
use crate::value::ValueError;

/// The columns of a result or the markers of a statement, and what is known of the Rust types that
/// have met them: each type is checked and matched by name only once.
pub struct Columns {
    pub(super) specs: Arc<[ColumnSpec]>,
    layouts: Cache<ShapeId, Layout>,
    orders: Cache<ShapeId, Order>,
    /// For the result of a condition, the other columns.
    pub(crate) without_outcome: OnceLock<Arc<Self>>,
}

impl Columns {
    /// Columns that no Rust type has met yet.
    #[doc(hidden)]
    pub fn new(specs: Vec<ColumnSpec>) -> Self {
        Self {
            specs: specs.into(),
            layouts: Cache::empty(),
            orders: Cache::empty(),
            without_outcome: OnceLock::new(),
        }
    }

    /// The name and type of each column.
    #[inline]
    pub fn specs(&self) -> &[ColumnSpec] {
        &self.specs
    }

    /// The number of columns.
    #[inline]
    pub fn len(&self) -> usize {
        self.specs.len()
    }

    /// Whether there are no columns.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.specs.is_empty()
    }

    /// How rows of these columns fill a Rust type.
    #[inline(always)]
    pub(super) fn layout(&self, shape: RowShape) -> Result<&Layout, ValueError> {
        match self.layouts.get(shape.id()) {
            Some(layout) => Ok(layout),
            None => Ok(self.layouts.insert(shape.id(), Layout::new(shape, &self.specs)?)),
        }
    }

    /// How a Rust type fills these markers.
    #[inline(always)]
    pub(crate) fn order(&self, shape: BindShape) -> Result<&Order, ValueError> {
        match self.orders.get(shape.id()) {
            Some(order) => Ok(order),
            None => Ok(self.orders.insert(shape.id(), Order::new(shape, &self.specs)?)),
        }
    }
}

impl fmt::Debug for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let types = self.specs.iter().map(|spec| (&spec.name, spec.ty.to_string()));
        f.debug_map().entries(types).finish()
    }
}
