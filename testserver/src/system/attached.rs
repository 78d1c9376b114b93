//! `system_views.sai_column_indexes`, which programs poll until a new index can be queried.

use helenus_cql::schema::{Index, IndexKind, Keyspace, SaiOptions};

use super::sheet::Sheet;
use crate::index::Terms;

/// Adds the keyspace's storage-attached indexes, which are built at once.
pub(super) fn indexes(sheet: &mut Sheet<'_>, keyspace: &Keyspace) {
    for table in keyspace.tables() {
        for index in &table.indexes {
            let (IndexKind::StorageAttached(options), Some(column)) =
                (index.kind, table.column_by_id(index.column))
            else {
                continue;
            };
            sheet.add(&[&[
                ("keyspace_name", &keyspace.name),
                ("index_name", &index.name),
                ("table_name", &table.name),
                ("column_name", &column.name),
                ("analyzer", &analyzer(index, options)),
                ("is_building", &false),
                ("is_queryable", &true),
                ("is_string", &Terms::new(table, index, column).is_literal()),
            ]]);
        }
    }
}

fn analyzer(
    index: &Index,
    SaiOptions { case_sensitive, normalize, ascii, .. }: SaiOptions,
) -> String {
    if SaiOptions::FOR_TEXT.iter().any(|&name| index.options.contains_key(name)) {
        format!(
            "NonTokenizingAnalyzer{{caseSensitive={case_sensitive}, normalized={normalize}, ascii={ascii}}}"
        )
    } else {
        "NoOpAnalyzer".into()
    }
}
