//! The table `t` of a seed, with its type, indexes and view.

use std::sync::Arc;

use fastrand::Rng;
use helenus_protocol::CqlType::{self, *};
use helenus_protocol::{UdtField, UdtType};

use super::names;

#[derive(Clone)]
pub(super) struct Column {
    pub(super) name: String,
    pub(super) ty: CqlType,
    pub(super) is_static: bool,
}

/// Where a table's writes get their timestamps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Timing {
    /// From `USING TIMESTAMP`, so they tie and arrive out of order.
    Chosen,
    Server,
    /// Most writes are conditional. The others have old timestamps, since Cassandra's two clocks race.
    Conditional,
    Counters,
}

pub(super) struct Table {
    pub(super) timing: Timing,
    pub(super) partition: Vec<Column>,
    pub(super) clustering: Vec<Column>,
    pub(super) descending: Vec<bool>,
    pub(super) values: Vec<Column>,
    pub(super) indexed: Vec<Column>,
    /// Whether the indexes are storage-attached ones.
    pub(super) is_sai: bool,
    /// The column by which the view `w` is partitioned.
    pub(super) view: Option<Column>,
    udt: Arc<UdtType>,
}

impl Table {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let timing = match rng.u8(..12) {
            0..6 => Timing::Chosen,
            6..8 => Timing::Server,
            8..11 => Timing::Conditional,
            _ => Timing::Counters,
        };
        let field =
            |name: &str| UdtField { name: name.into(), ty: random_type(rng, None, 1, true) };
        let udt = Arc::new(UdtType {
            keyspace: "".into(),
            name: "u".into(),
            fields: ["a", "b", "c"].map(field).into(),
        });
        let mut key = |prefix: &str, counts: &[usize]| -> Vec<Column> {
            let count = counts[rng.usize(..counts.len())];
            let ty = |rng: &mut Rng| {
                if rng.u8(..4) == 0 { Int } else { random_type(rng, Some(&udt), 1, true) }
            };
            (0..count)
                .map(|n| Column { name: format!("{prefix}{n}"), ty: ty(rng), is_static: false })
                .collect()
        };
        let (partition, clustering) = (key("p", &[1, 1, 2]), key("c", &[0, 1, 1, 2, 2, 2, 3]));
        let value = |n| {
            let is_static = !clustering.is_empty() && rng.u8(..5) == 0;
            let ty = if timing == Timing::Counters { Counter } else { value_type(rng, &udt) };
            Column { name: format!("{}{n}", if is_static { "s" } else { "v" }), ty, is_static }
        };
        let values: Vec<_> = (0..6).map(value).collect();
        let descending = clustering.iter().map(|_| rng.u8(..3) == 0).collect();
        let mut table = Self {
            timing,
            partition,
            clustering,
            descending,
            values,
            indexed: Vec::new(),
            is_sai: false,
            view: None,
            udt,
        };
        if timing != Timing::Counters && rng.u8(..5) < 2 {
            table.is_sai = rng.bool();
            let can_index = |column: &Column| !table.is_sai || !table.is_descending_string(column);
            table.indexed = table
                .columns()
                .into_iter()
                .filter(|it| rng.u8(..3) == 0 && can_index(it))
                .collect();
        } else if timing != Timing::Counters && rng.u8(..4) == 0 {
            let can_key = |column: &&Column| {
                !column.is_static && !column.ty.is_multi_cell() && is_ordered(&column.ty)
            };
            table.view = table.values.iter().find(can_key).cloned();
        }
        table
    }

    /// A storage-attached index on one misses the empty string.
    fn is_descending_string(&self, column: &Column) -> bool {
        let mut clustering = self.clustering.iter().zip(&self.descending);
        matches!(column.ty, Ascii | Text)
            && clustering.any(|(it, descending)| *descending && it.name == column.name)
    }

    pub(super) fn key(&self) -> Vec<Column> {
        [&self.partition[..], &self.clustering].concat()
    }

    pub(super) fn columns(&self) -> Vec<Column> {
        [&self.key()[..], &self.values].concat()
    }

    /// The DDL. An index may be one that Cassandra refuses.
    pub(super) fn definitions(&self, rng: &mut Rng) -> Vec<String> {
        let fields: Vec<_> =
            self.udt.fields.iter().map(|field| format!("{} {}", field.name, field.ty)).collect();
        let mut all = vec![format!("CREATE TYPE u ({})", fields.join(", ")), self.definition()];
        let kind = if self.is_sai { " USING 'sai'" } else { "" };
        for Column { name, ty, .. } in &self.indexed {
            let target = match ty {
                Vector { .. } => continue,
                Map { frozen: false, .. } => {
                    format!("{}({name})", ["keys", "values", "entries"][rng.usize(..3)])
                }
                _ if ty.is_collection() && !ty.is_multi_cell() => format!("full({name})"),
                _ => name.clone(),
            };
            all.push(format!("CREATE INDEX ON t ({target}){kind}"));
        }
        all.extend(self.view.iter().map(|by| self.view_definition(by)));
        all
    }

    fn definition(&self) -> String {
        let column = |it: &Column| {
            format!("{} {}{}, ", it.name, it.ty, if it.is_static { " STATIC" } else { "" })
        };
        let columns: String = self.columns().iter().map(column).collect();
        let clustering: String =
            self.clustering.iter().map(|column| format!(", {}", column.name)).collect();
        let mut cql = format!(
            "CREATE TABLE t ({columns}PRIMARY KEY (({}){clustering}))",
            names(&self.partition)
        );
        if self.descending.contains(&true) {
            cql += &format!(
                " WITH CLUSTERING ORDER BY ({})",
                self.order(self.clustering.len(), false)
            );
        }
        cql
    }

    fn view_definition(&self, by: &Column) -> String {
        let key = [std::slice::from_ref(by), &self.key()].concat();
        let present: Vec<_> =
            key.iter().map(|column| format!("{} IS NOT NULL", column.name)).collect();
        let selected =
            self.columns().into_iter().filter(|column| !column.is_static).collect::<Vec<_>>();
        let (selected, present, key) = (names(&selected), present.join(" AND "), names(&key));
        format!(
            "CREATE MATERIALIZED VIEW w AS SELECT {selected} FROM t WHERE {present} PRIMARY KEY ({key})"
        )
    }

    /// The first clustering columns with their directions, or with the opposite ones.
    pub(super) fn order(&self, count: usize, reversed: bool) -> String {
        let item = |(column, descending): (&Column, &bool)| {
            format!("{} {}", column.name, if *descending == reversed { "ASC" } else { "DESC" })
        };
        self.clustering
            .iter()
            .zip(&self.descending)
            .take(count)
            .map(item)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

fn is_ordered(ty: &CqlType) -> bool {
    !ty.contains(&|inner| *inner == Duration)
}

fn value_type(rng: &mut Rng, udt: &Arc<UdtType>) -> CqlType {
    if rng.bool() {
        scalar_type(rng, false)
    } else {
        compound_type(rng, Some(udt), 2, false).with_frozen(rng.u8(..4) == 0)
    }
}

fn random_type(rng: &mut Rng, udt: Option<&Arc<UdtType>>, depth: u8, ordered: bool) -> CqlType {
    if depth == 0 || rng.u8(..5) > 0 {
        scalar_type(rng, ordered)
    } else {
        compound_type(rng, udt, depth, ordered)
    }
}

fn scalar_type(rng: &mut Rng, ordered: bool) -> CqlType {
    let types: Vec<_> =
        CqlType::natives().filter(|ty| **ty != Counter && (!ordered || is_ordered(ty))).collect();
    types[rng.usize(..types.len())].clone()
}

fn compound_type(rng: &mut Rng, udt: Option<&Arc<UdtType>>, depth: u8, ordered: bool) -> CqlType {
    let choice = rng.u8(..11);
    let mut inner = |ordered| random_type(rng, udt, depth - 1, ordered);
    let ty = match (choice, udt) {
        (0..2, _) => CqlType::list(inner(ordered)),
        (2..4, _) => CqlType::set(inner(true)),
        (4..7, _) => CqlType::map(inner(true), inner(ordered)),
        (7..9, Some(udt)) => Udt { udt: udt.clone(), frozen: true },
        (9, _) if !ordered => {
            CqlType::vector(if rng.bool() { Float } else { scalar_type(rng, true) }, 2)
        }
        _ => Tuple([inner(ordered), inner(ordered)].into()),
    };
    ty.with_frozen(true)
}
