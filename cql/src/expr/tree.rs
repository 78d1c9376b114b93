//! The typed tree.

use std::sync::Arc;

use helenus_protocol::CqlType;

use super::Value;
use super::function::Function;
use crate::schema::{Column, ColumnId};
use crate::syntax::Metadata;

/// A term or selector whose types are checked and whose functions are chosen.
#[derive(Clone, Debug)]
pub struct Expr {
    pub(super) ty: CqlType,
    pub(super) kind: Kind,
    pub(super) operands: Vec<Expr>,
}

/// What an expression does with its operands.
#[derive(Clone, Debug)]
pub(super) enum Kind {
    Constant(Value),
    /// The bound value at this position; the name is for messages.
    Marker(usize, Arc<str>),
    Column(ColumnId),
    /// The write time or TTL of a column, or of a part of one.
    Metadata(Metadata),
    /// Of a set or map, by a key.
    Element,
    /// Of a set or map, between two keys. An unset key leaves that end open.
    Slice,
    Field(usize),
    /// A collection, tuple, UDT or vector of the operands, in which a map's keys and values alternate.
    Literal(Place),
    /// The operand's bytes under another type.
    Hint,
    Call(Arc<Function>),
    /// What a group gathered from its rows at this position.
    Gathered(usize),
}

/// Where an expression stands. The two places infer types by different rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// As the value for a column or clause.
    Value,
    /// In the selection of a `SELECT`.
    Selection,
}

impl Expr {
    /// The value of a column.
    pub(crate) fn column(column: &Column) -> Self {
        Self::new(column.ty.clone(), Kind::Column(column.id), Vec::new())
    }

    /// A value that is known already.
    pub(crate) fn constant(ty: CqlType, value: Value) -> Self {
        Self::new(ty, Kind::Constant(value), Vec::new())
    }

    pub(super) fn new(ty: CqlType, kind: Kind, operands: Vec<Self>) -> Self {
        Self { ty, kind, operands }
    }

    /// The type of its value.
    pub fn ty(&self) -> &CqlType {
        &self.ty
    }

    /// Its value, if it is written out with no marker or call.
    pub fn as_constant(&self) -> Option<&Value> {
        if let Kind::Constant(value) = &self.kind { Some(value) } else { None }
    }

    /// The column, if it is nothing else.
    pub(crate) fn as_column(&self) -> Option<ColumnId> {
        if let Kind::Column(id) = self.kind { Some(id) } else { None }
    }

    /// Every column that it reads, in text order.
    pub fn columns(&self) -> Vec<ColumnId> {
        self.as_column().into_iter().chain(self.operands.iter().flat_map(Self::columns)).collect()
    }

    /// Its parts that read cells: each column, or the chosen elements of one.
    pub(crate) fn reads(&self) -> Vec<&Self> {
        let of_column = self
            .operands
            .first()
            .is_some_and(|it| it.as_column().is_some() && it.ty.is_multi_cell());
        match self.kind {
            Kind::Column(_) => vec![self],
            Kind::Element | Kind::Slice if of_column => vec![self],
            _ => self.operands.iter().flat_map(Self::reads).collect(),
        }
    }

    /// Whether it needs a bound value.
    pub(crate) fn has_markers(&self) -> bool {
        self.any(&|kind| matches!(kind, Kind::Marker(..)))
    }

    /// Whether it calls an aggregate function.
    pub(crate) fn is_aggregate(&self) -> bool {
        self.any(&|kind| matches!(kind, Kind::Call(function) if function.aggregate().is_some()))
    }

    /// Whether it keeps the order of the column that it reads, as `GROUP BY` requires.
    pub fn is_monotonic(&self) -> bool {
        match (&self.kind, self.operands.as_slice()) {
            (Kind::Column(_), _) => true,
            (Kind::Hint, [operand]) => operand.is_monotonic(),
            (Kind::Call(function), [first, rest @ ..]) => {
                function.is_monotonic()
                    && first.is_monotonic()
                    && !rest.iter().any(Self::reads_rows)
            }
            _ => false,
        }
    }

    pub(super) fn reads_rows(&self) -> bool {
        self.is_aggregate() || self.any(&|kind| matches!(kind, Kind::Column(_) | Kind::Gathered(_)))
    }

    fn any(&self, test: &impl Fn(&Kind) -> bool) -> bool {
        test(&self.kind) || self.operands.iter().any(|operand| operand.any(test))
    }
}
