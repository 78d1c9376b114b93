//! Features of the schema that a stock Apache Cassandra would refuse.

use helenus_cql::schema::{Origin, Schema, Table};
use helenus_protocol::CqlType;

use super::{Finding, FindingKind};

const GEOSPATIAL: [&str; 3] = ["PointType", "LineStringType", "PolygonType"];

pub(super) fn of(schema: &Schema) -> impl Iterator<Item = Finding> {
    let keyspaces = schema.keyspaces().filter(|keyspace| keyspace.origin == Origin::User);
    keyspaces.flat_map(|keyspace| keyspace.tables()).filter_map(|table| {
        let message = features(table).collect::<Vec<_>>().join("; ");
        (!message.is_empty()).then(|| Finding {
            kind: FindingKind::NonStockFeature,
            table: table.to_string(),
            message,
        })
    })
}

fn features(table: &Table) -> impl Iterator<Item = &'static str> {
    let is_geospatial = |ty: &CqlType| matches!(ty, CqlType::Custom(class) if GEOSPATIAL.iter().any(|name| class.ends_with(name)));
    let mut columns = table.columns().iter();
    [
        (
            table.view.is_some(),
            "a materialized view needs materialized_views_enabled in cassandra.yaml",
        ),
        (
            columns.clone().any(|column| column.mask.is_some()),
            "a masked column needs dynamic_data_masking_enabled in cassandra.yaml",
        ),
        (
            columns.any(|column| column.ty.contains(&is_geospatial)),
            "geospatial types exist only in DataStax Enterprise",
        ),
        (
            table.options.nodesync.is_some(),
            "the option nodesync exists only in DataStax Enterprise",
        ),
    ]
    .into_iter()
    .filter_map(|(used, message)| used.then_some(message))
}
