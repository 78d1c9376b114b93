//! The snapshots that are kept before a table is dropped or truncated.

use helenus_cql::schema::Table;

use super::Database;

impl Database {
    /// From now on, keeps a snapshot before each table is dropped or truncated.
    pub(crate) fn keep_snapshots(&mut self) {
        self.kept.get_or_insert_default();
    }

    /// Each table that was dropped or truncated and the database just before, oldest first.
    pub(crate) fn kept_snapshots(&self) -> impl Iterator<Item = &(String, Self)> {
        self.kept.iter().flatten()
    }

    pub(super) fn keep_before_losing(&mut self, table: &Table) {
        if table.options.allow_auto_snapshot && table.view.is_none() {
            self.kept =
                self.kept.as_ref().map(|kept| kept.push_back((table.to_string(), self.snapshot())));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::testing::Bench;

    #[test]
    fn a_snapshot_is_kept_before_each_loss_once_asked_for() {
        let mut bench = Bench::new(&[
            "CREATE TABLE t (k int PRIMARY KEY)",
            "CREATE TABLE u (k int PRIMARY KEY) WITH allow_auto_snapshot = false",
            "TRUNCATE t",
        ]);
        bench.database.keep_snapshots();
        let mut expected = Vec::new();
        for (key, loss) in ["TRUNCATE t", "DROP KEYSPACE test"].into_iter().enumerate() {
            bench.run(&format!("INSERT INTO t (k) VALUES ({key})"));
            expected.push(("test.t".to_owned(), bench.dump()));
            bench.run("TRUNCATE u");
            bench.run(loss);
        }
        let kept: Vec<_> = bench.database.kept_snapshots().cloned().collect();
        let dump = |(table, database)| {
            bench.database = database;
            (table, bench.dump())
        };
        assert_eq!(kept.into_iter().map(dump).collect::<Vec<_>>(), expected);
    }
}
