//! The data as text that is the same from run to run: it has no write times, and shows each TTL as it was written.

use std::fmt::{self, Display, Formatter};

use helenus_cql::expr::literal;
use helenus_cql::schema::{Column, Origin, Table};
use helenus_protocol::{CqlType, UdtField, quote_identifier};

use crate::engine::Database;
use crate::storage::{
    Cell, Collection, ColumnData, Edge, Element, Life, Partition, PartitionKey, Row, Seconds,
};

/// Every table of the user's, as it is at `now`.
pub(crate) struct Dump<'a> {
    pub(crate) database: &'a Database,
    pub(crate) now: Seconds,
}

impl Display for Dump<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let keyspaces =
            self.database.schema().keyspaces().filter(|keyspace| keyspace.origin == Origin::User);
        for table in keyspaces.flat_map(|keyspace| keyspace.tables()) {
            writeln!(f, "{table}")?;
            for (key, partition) in
                self.database.table(table.id).into_iter().flat_map(|stored| stored.data.iter())
            {
                writeln!(f, "  {}", key_text(table, key))?;
                self.lines(table, partition)
                    .iter()
                    .try_for_each(|line| writeln!(f, "    {line}"))?;
            }
        }
        Ok(())
    }
}

impl Dump<'_> {
    fn lines(&self, table: &Table, partition: &Partition) -> Vec<String> {
        let deleted = partition.deletion().map(|_| "partition: deleted".to_owned());
        let statics =
            partition.statics().map(|row| self.row("static".into(), table.statics(), row));
        let ranges =
            partition.ranges().map(|(start, end, _)| (&start.key, range(table, start, end)));
        let rows = partition.rows(&[], None).map(|(sort_key, row)| {
            let name = if table.clustering().is_empty() {
                "row".into()
            } else {
                values(table.clustering(), row.clustering())
            };
            (sort_key, self.row(name, table.regulars(), row))
        });
        let mut in_order: Vec<_> = ranges.chain(rows).collect();
        in_order.sort_by_key(|(sort_key, _)| *sort_key);
        deleted
            .into_iter()
            .chain(statics)
            .chain(in_order.into_iter().map(|(_, line)| line))
            .collect()
    }

    fn row(&self, name: String, columns: &[Column], row: &Row) -> String {
        let deleted = row.deletion().map(|_| "deleted".to_owned());
        let cells = columns.iter().filter_map(|column| {
            let name = quote_identifier(&column.name).to_string();
            Some(match row.get(column.id)? {
                ColumnData::Cell(cell) => self.cell(&name, " = ", Some(&column.ty), cell),
                ColumnData::Collection(elements) => self.collection(&name, &column.ty, elements),
            })
        });
        let name =
            row.marker().map_or_else(|| name.clone(), |marker| self.cell(&name, "", None, marker));
        let parts: Vec<_> = deleted.into_iter().chain(cells).collect();
        if parts.is_empty() { name } else { format!("{name}: {}", parts.join(", ")) }
    }

    fn collection(&self, name: &str, ty: &CqlType, elements: &Collection) -> String {
        if elements.cell_count() == 0 {
            return format!("{name} (deleted)");
        }
        let element = |Element { path, cell }: &Element| match ty {
            CqlType::Set { element, .. } => {
                self.cell(&literal(element, Some(path)), "", None, cell)
            }
            CqlType::Map { key, value, .. } => {
                self.cell(&literal(key, Some(path)), ": ", Some(value), cell)
            }
            CqlType::Udt { udt, .. } => {
                let field = udt
                    .fields
                    .iter()
                    .enumerate()
                    .find(|(position, _)| Element::field_path(*position) == *path);
                let text = |(_, field): (_, &UdtField)| {
                    self.cell(&quote_identifier(&field.name), ": ", Some(&field.ty), cell)
                };
                field.map(text).unwrap_or_default()
            }
            _ => self.cell("", "", ty.child(0), cell).trim_start().to_owned(),
        };
        let (open, close) =
            if matches!(ty, CqlType::List { .. }) { ('[', ']') } else { ('{', '}') };
        let replaced = if elements.deletion().is_some() { " (replaced)" } else { "" };
        format!(
            "{name} = {open}{}{close}{replaced}",
            elements.all().map(element).collect::<Vec<_>>().join(", ")
        )
    }

    /// The cell's name, its value if it has a type, and its state.
    fn cell(&self, name: &str, joint: &str, ty: Option<&CqlType>, cell: &Cell) -> String {
        let value = || {
            ty.map(|ty| format!("{joint}{}", literal(ty, Some(&cell.value)))).unwrap_or_default()
        };
        match cell.life {
            Life::Lasting | Life::Counter => format!("{name}{}", value()),
            Life::Expiring { ttl, .. } if cell.is_live(self.now) => {
                format!("{name}{} (ttl {})", value(), ttl.0)
            }
            Life::Expiring { .. } => format!("{name} (expired)"),
            Life::Deleted { .. } => format!("{name} (deleted)"),
        }
    }
}

/// A partition key as `a = 1, b = 2`.
pub(crate) fn key_text(table: &Table, key: &PartitionKey) -> String {
    values(table.partition_key(), key.parts(table.partition_key().len()))
}

fn values<B: AsRef<[u8]>>(columns: &[Column], values: impl IntoIterator<Item = B>) -> String {
    let pair = |(column, value): (&Column, B)| {
        format!(
            "{} = {}",
            quote_identifier(&column.name),
            literal(&column.ty, Some(value.as_ref()))
        )
    };
    columns.iter().zip(values).map(pair).collect::<Vec<_>>().join(", ")
}

fn range(table: &Table, start: &Edge, end: Option<&Edge>) -> String {
    let edge = |edge: &Edge, [before, past]: [&str; 2]| {
        let word = if edge.past { past } else { before };
        (!edge.prefix.is_empty())
            .then(|| format!(" {word} ({})", values(table.clustering(), &edge.prefix)))
    };
    let (start, end) =
        (edge(start, ["from", "after"]), end.and_then(|end| edge(end, ["before", "through"])));
    format!("rows{}{}: deleted", start.unwrap_or_default(), end.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use crate::engine::testing::Bench;

    #[test]
    fn shows_ttls_and_every_kind_of_tombstone() {
        let mut bench = Bench::new(&[
            "CREATE TYPE p (x int, \"Y\" text)",
            "CREATE TABLE a (k int, j text, n counter, PRIMARY KEY ((k, j)))",
            "CREATE TABLE \"B\" (k int PRIMARY KEY)",
            "CREATE TABLE t (k int, c int, d int, s text STATIC, l list<int>, m map<int, int>, u p, v int, z set<int>,
                PRIMARY KEY (k, c, d))",
            "UPDATE a SET n = n + 2 WHERE k = 1 AND j = 'it''s'",
            "DELETE FROM t WHERE k = 1",
            "INSERT INTO t (k, c, d, s, v, z) VALUES (1, 1, 1, 'x', 1, {1, 2}) USING TTL 60",
            "UPDATE t USING TTL 5 SET l += [1, 2], v = 2 WHERE k = 1 AND c = 1 AND d = 2",
            "UPDATE t SET l += [3], m[1] = 1, m[2] = null, u.\"Y\" = 'y' WHERE k = 1 AND c = 1 AND d = 2",
            "DELETE z[2], l FROM t WHERE k = 1 AND c = 1 AND d = 1",
            "DELETE FROM t WHERE k = 1 AND c < 0",
            "DELETE FROM t WHERE k = 1 AND c = 2 AND d > 5",
            "DELETE FROM t WHERE k = 1 AND c = 3 AND d = 1",
            "DELETE FROM t WHERE k = 1 AND c >= 9",
        ]);
        bench.now += 10_000_000;
        let expected = "\
test.\"B\"
test.a
  k = 1, j = 'it''s'
    row: n = 2
test.t
  k = 1
    partition: deleted
    static: s = 'x' (ttl 60)
    rows before (c = 0): deleted
    c = 1, d = 1 (ttl 60): l (deleted), v = 1 (ttl 60), z = {1 (ttl 60), 2 (deleted)} (replaced)
    c = 1, d = 2: l = [(expired), (expired), 3], m = {1: 1, 2 (deleted)}, u = {\"Y\": 'y'}, v (expired)
    rows after (c = 2, d = 5) through (c = 2): deleted
    c = 3, d = 1: deleted
    rows from (c = 9): deleted
";
        assert_eq!(bench.dump(), expected);
    }
}
