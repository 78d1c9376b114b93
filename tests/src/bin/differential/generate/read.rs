//! `SELECT`.

use super::{Generator, clause, names};

impl Generator {
    pub(super) fn read(&mut self) -> (&'static str, String) {
        let table = self.table.clone();
        match self.rng.u8(..100) {
            0..20 if let Some(by) = &table.view => {
                let relations = if self.rng.bool() {
                    self.exact(std::slice::from_ref(by), 20)
                } else {
                    Vec::new()
                };
                (
                    "select from view",
                    format!("SELECT * FROM w{}{}", clause("WHERE", &relations), self.limits()),
                )
            }
            0..5 | 20..22 => ("select distinct", self.distinct()),
            22..32 => ("select groups", self.grouped()),
            32..38 => {
                let selection = self.several(3, Self::aggregate);
                ("select aggregates", format!("SELECT {selection} FROM t{}", self.restricted("").1))
            }
            choice => {
                let selection =
                    if choice < 65 { "*".to_owned() } else { self.several(4, Self::selector) };
                let (kind, rest) = self.restricted("");
                // Cassandra would sort several partitions by the JSON text.
                let json = self.maybe(
                    if selection == "*" && rest.contains("ORDER BY") { 0 } else { 12 },
                    "JSON ",
                );
                (kind, format!("SELECT {json}{selection} FROM t{rest}"))
            }
        }
    }

    /// Cassandra cannot page groups without clustering columns, nor through an index on a static column.
    pub(super) fn page_size(&mut self, kind: &str) -> i32 {
        let must_fit =
            (kind == "select groups" && self.table.clustering.is_empty()) || self.indexes_statics();
        self.pick(if must_fit { &[5000, -1] } else { &[1, 2, 3, 5, 5000, 5000, 5000, -1] })
    }

    fn indexes_statics(&self) -> bool {
        !self.table.is_sai && self.table.indexed.iter().any(|column| column.is_static)
    }

    fn distinct(&mut self) -> String {
        let table = self.table.clone();
        let columns = table
            .values
            .iter()
            .filter(|column| (column.is_static && self.rng.bool()) || self.slips());
        let selection = names(table.partition.iter().chain(columns));
        if self.chance(15) {
            return format!("SELECT DISTINCT {selection} FROM t{}", self.restricted("").1);
        }
        format!(
            "SELECT DISTINCT {selection} FROM t{}{}",
            clause("WHERE", &self.partitions()),
            self.limits()
        )
    }

    fn grouped(&mut self) -> String {
        let key = self.table.key();
        let shortest = if self.slips() { 1 } else { self.table.partition.len() };
        let (first, last) = (usize::from(self.slips()), self.rng.usize(shortest..=key.len()));
        let selection =
            self.several(3, |it| if it.rng.bool() { it.aggregate() } else { it.selector() });
        let grouping = format!(" GROUP BY {}", names(&key[first.min(last - 1)..last]));
        format!(
            "SELECT {}, {selection} FROM t{}",
            names(&key[..last]),
            self.restricted(&grouping).1
        )
    }

    fn partitions(&mut self) -> Vec<String> {
        match self.rng.u8(..10) {
            0..3 => Vec::new(),
            3 => self.token_range(),
            _ => self.exact(&self.table.clone().partition, 30),
        }
    }

    /// Everything after the table's name, and the kind of read that it makes.
    fn restricted(&mut self, grouping: &str) -> (&'static str, String) {
        let table = self.table.clone();
        let mut relations = self.partitions();
        let has_key = relations.first().is_some_and(|relation| !relation.starts_with("token"));
        let (mut kind, mut filters) =
            (if has_key { "select partitions" } else { "select ranges" }, false);
        let is_sliced = !table.clustering.is_empty() && self.chance(if has_key { 55 } else { 15 });
        if is_sliced {
            relations.extend(self.clustering_range(25));
            (kind, filters) = ("select slices", !has_key);
        }
        // An index on a static column loses rows of a slice.
        let may_filter = !(is_sliced && self.indexes_statics());
        if may_filter && !table.indexed.is_empty() && self.chance(50) {
            // The second might be a clustering column, which makes a slice too.
            let most = if has_key && self.indexes_statics() { 1 } else { 2 };
            relations.extend(
                self.some_of(&table.indexed, most).into_iter().map(|column| self.filter(column)),
            );
            (kind, filters) = ("select by index", self.chance(65));
        } else if may_filter && self.chance(25) {
            let columns = if self.chance(25) { table.columns() } else { table.values.clone() };
            relations
                .extend(self.some_of(&columns, 2).into_iter().map(|column| self.filter(column)));
            (kind, filters) = ("select by filter", true);
        }
        let mut cql = clause("WHERE", &relations) + grouping;
        if !table.clustering.is_empty() && ((has_key && self.chance(30)) || self.slips()) {
            cql += &format!(
                " ORDER BY {}",
                table.order(self.rng.usize(1..=table.clustering.len()), self.chance(70))
            );
        }
        cql += &self.limits();
        (kind, cql + if filters != self.slips() { " ALLOW FILTERING" } else { "" })
    }

    fn limits(&mut self) -> String {
        let mut limit = |(keyword, percent): (&str, u8)| {
            let limit = if self.slips() { 0 } else { self.pick(&[1, 2, 3, 5, 9]) };
            self.chance(percent).then(|| format!(" {keyword} {}", self.number(limit)))
        };
        [("PER PARTITION LIMIT", 12), ("LIMIT", 25)].map(&mut limit).into_iter().flatten().collect()
    }
}
