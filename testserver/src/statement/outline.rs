//! What rules and the request log know of a statement.

use std::sync::Arc;

use helenus_cql::analyse::{Operation, Plan};
use helenus_cql::schema::Origin;
use helenus_protocol::message::Values;
use helenus_protocol::{ColumnSpec, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::log::Kind;

/// A statement without its plan, which is too large to keep for every request.
#[derive(Debug)]
pub(crate) struct Outline {
    pub(crate) cql: String,
    pub(crate) kind: Kind,
    /// Each with its keyspace in front.
    pub(crate) tables: Vec<(Arc<str>, Arc<str>)>,
    pub(crate) markers: Vec<ColumnSpec>,
    /// Whether it is of the sort that drivers send for themselves.
    pub(crate) is_metadata: bool,
}

impl Outline {
    pub(super) fn new(cql: &str, plan: &Plan) -> Self {
        let kind = match plan.operation {
            _ if plan.is_conditional() => Kind::Conditional,
            Operation::Select(_) => Kind::Read,
            Operation::Write(_) => Kind::Write,
            Operation::Batch(_) => Kind::Batch,
            Operation::Ddl { .. } => Kind::Schema,
            Operation::Truncate { .. } => Kind::Truncate,
            Operation::Use(_) | Operation::Describe { .. } => Kind::Other,
        };
        let marker = |variable: &helenus_cql::expr::Variable| ColumnSpec {
            keyspace: variable.keyspace.clone(),
            table: variable.table.clone(),
            name: variable.name.clone(),
            ty: variable.ty.clone(),
        };
        let is_system = plan.tables.iter().any(|table| table.origin != Origin::User);
        Self {
            cql: cql.to_owned(),
            kind,
            tables: plan
                .tables
                .iter()
                .map(|table| (table.keyspace.clone(), table.name.clone()))
                .collect(),
            markers: plan.variables.iter().map(marker).collect(),
            is_metadata: is_system || matches!(plan.operation, Operation::Use(_)),
        }
    }

    /// A statement that could not be analysed. Those about roles are among them, so the text is
    /// cut where a password may follow.
    pub(crate) fn refused(cql: &str) -> Self {
        let cql = helenus_cql::without_password(cql).into_owned();
        // Drivers probe for the system tables of other servers.
        let is_metadata = cql.to_ascii_lowercase().contains("from system");
        Self { cql, kind: Kind::Other, tables: Vec::new(), markers: Vec::new(), is_metadata }
    }

    /// Whether it uses the table called `name` or `keyspace.name`.
    pub(crate) fn uses(&self, wanted: &str) -> bool {
        let (keyspace, name) = wanted
            .split_once('.')
            .map_or((None, wanted), |(keyspace, name)| (Some(keyspace), name));
        self.tables
            .iter()
            .any(|table| &*table.1 == name && keyspace.is_none_or(|keyspace| &*table.0 == keyspace))
    }

    /// The values in the order of the markers. A name that is missing leaves the list too short.
    pub(crate) fn bind<'a>(&self, values: Values<'a>) -> SmallVec<[Value<'a>; 8]> {
        if !values.is_named() {
            return values.iter().collect();
        }
        let mut by_name = FxHashMap::default();
        for (name, value) in values.with_names() {
            by_name.entry(name).or_insert(value);
        }
        self.markers
            .iter()
            .filter_map(|marker| by_name.get(&Some(&*marker.name)).copied())
            .collect()
    }
}
