//! `INSERT`, `UPDATE`, `DELETE` and batches.

use helenus_protocol::CqlType::{self, *};
use helenus_protocol::quote_string;

use super::schema::{Column, Timing};
use super::{Generator, clause, names};

/// TTLs lie this far apart, and halfway between its multiples, so that reading them in this unit is steady.
pub(super) const TTL_STEP: u32 = 2000;

/// What the statements of one write share.
#[derive(Clone, Default)]
struct Shape {
    is_conditional: bool,
    takes_timestamp: bool,
    /// The partition key's literals, which a conditional batch must not vary.
    partition: Option<Vec<String>>,
}

impl Generator {
    pub(super) fn write(&mut self) -> (&'static str, String) {
        self.writes += 1;
        let timing = self.table.timing;
        let is_conditional = timing == Timing::Conditional && self.chance(70);
        let takes_timestamp =
            matches!(timing, Timing::Chosen | Timing::Conditional) && !is_conditional;
        let shape = Shape { is_conditional, takes_timestamp, partition: None };
        // A counter's value after a deletion is undefined, so once they begin nothing more is added.
        self.deletes_counters |= timing == Timing::Counters && self.chance(1);
        if self.deletes_counters {
            return self.delete(&shape);
        }
        let (kind, cql) =
            if self.chance(12) { ("batch", self.batch(shape)) } else { self.modification(&shape) };
        match kind {
            "batch" if is_conditional => ("conditional batch", cql),
            _ if is_conditional => ("conditional write", cql),
            _ => (kind, cql),
        }
    }

    fn modification(&mut self, shape: &Shape) -> (&'static str, String) {
        let choice = self.rng.u8(..100);
        match choice {
            0..18 if self.table.timing != Timing::Counters => self.delete(shape),
            _ if self.table.timing == Timing::Counters && !self.slips() => {
                ("update counters", self.update(shape))
            }
            _ if choice < 56 => ("insert", self.insert(shape)),
            56..62 if shape.partition.is_none() => ("insert json", self.insert_json(shape)),
            _ => ("update", self.update(shape)),
        }
    }

    fn batch(&mut self, mut shape: Shape) -> String {
        let table = self.table.clone();
        let kind = if (table.timing == Timing::Counters) != self.slips() {
            "COUNTER "
        } else {
            self.maybe(50, "UNLOGGED ")
        };
        let mut cql = format!("BEGIN {kind}BATCH");
        if shape.takes_timestamp && self.rng.bool() {
            cql += &self.using(&shape, false);
            shape.takes_timestamp = false;
        }
        if shape.is_conditional {
            shape.partition =
                Some(table.partition.iter().map(|column| self.sample(&column.ty).cql).collect());
        }
        for _ in 0..self.rng.u8(1..4) {
            cql += &format!(" {};", self.modification(&shape).1);
            shape.is_conditional &= self.chance(30);
        }
        cql + " APPLY BATCH"
    }

    fn insert(&mut self, shape: &Shape) -> String {
        let table = self.table.clone();
        let values = if self.chance(5) { Vec::new() } else { self.some_of(&table.values, 6) };
        let only_statics = values.iter().all(|column| column.is_static) && self.rng.bool();
        let clustering = if only_statics || self.slips() { &[] } else { &table.clustering[..] };
        let mut terms = match &shape.partition {
            Some(partition) => partition.clone(),
            None => table.partition.iter().map(|column| self.term(&column.ty)).collect(),
        };
        terms.extend(clustering.iter().map(|column| self.term(&column.ty)));
        terms.extend(values.iter().map(|column| self.term_or_null(&column.ty)));
        let columns = names(table.partition.iter().chain(clustering).chain(values));
        format!(
            "INSERT INTO t ({columns}) VALUES ({}){}",
            terms.join(", "),
            self.insert_ending(shape)
        )
    }

    fn insert_json(&mut self, shape: &Shape) -> String {
        let (table, key) = (self.table.clone(), self.table.key());
        let columns = key.iter().chain(self.some_of(&table.values, 6));
        let member = |Column { name, ty, .. }: &Column| {
            format!(
                "\"{name}\": {}",
                if self.chance(4) { "null".to_owned() } else { self.sample(ty).json }
            )
        };
        let json = format!("{{{}}}", columns.map(member).collect::<Vec<_>>().join(", "));
        let json = self.bind(format!("b'{}'", json.as_bytes().escape_ascii()), quote_string(&json));
        format!(
            "INSERT INTO t JSON {json}{}{}",
            self.maybe(50, " DEFAULT UNSET"),
            self.insert_ending(shape)
        )
    }

    fn insert_ending(&mut self, shape: &Shape) -> String {
        format!(
            "{}{}",
            if shape.is_conditional { " IF NOT EXISTS" } else { "" },
            self.using(shape, true)
        )
    }

    fn update(&mut self, shape: &Shape) -> String {
        let table = self.table.clone();
        let using = self.using(shape, true);
        let columns = self.some_of(&table.values, 3);
        let assignments: Vec<_> = columns.iter().map(|column| self.assignment(column)).collect();
        format!("UPDATE t{using} SET {}{}", assignments.join(", "), self.rows_of(&columns, shape))
    }

    fn assignment(&mut self, column: &Column) -> String {
        let Column { name, ty, .. } = column;
        let can_change_in_part = ty.is_multi_cell() || (self.slips() && *ty != Counter);
        match (ty, self.rng.u8(..10)) {
            (Counter, _) => format!("{name} = {name} {} {}", self.pick(&["+", "-"]), self.term(ty)),
            (_, 0..3) | (Udt { .. }, 3..8)
                if can_change_in_part && let Some((part, ty)) = self.part_of(column) =>
            {
                format!("{part} = {}", self.term_or_null(&ty))
            }
            (Udt { .. }, _) | (_, 8..) => format!("{name} = {}", self.term_or_null(ty)),
            _ if !can_change_in_part => format!("{name} = {}", self.term_or_null(ty)),
            (Map { key, .. }, 3 | 4) => {
                format!("{name} = {name} - {}", self.term(&CqlType::set(CqlType::clone(key))))
            }
            (_, 3 | 4) => format!("{name} = {name} - {}", self.term(ty)),
            (List { .. }, 5) => format!("{name} = {} + {name}", self.term(ty)),
            (_, 6) => format!("{name} += {}", self.term(ty)),
            _ => format!("{name} = {name} + {}", self.term(ty)),
        }
    }

    fn delete(&mut self, shape: &Shape) -> (&'static str, String) {
        let table = self.table.clone();
        let choice = self.rng.u8(..10);
        if choice < 4 {
            let columns = self.some_of(&table.values, 2);
            let targets: Vec<_> = columns.iter().map(|column| self.deleted(column)).collect();
            let using = self.using(shape, false);
            return (
                "delete cells",
                format!(
                    "DELETE {} FROM t{using}{}",
                    targets.join(", "),
                    self.rows_of(&columns, shape)
                ),
            );
        }
        let start = format!("DELETE FROM t{}", self.using(shape, false));
        match choice {
            _ if shape.is_conditional && !self.slips() => {
                ("delete rows", start + &self.rows_of(&[], shape))
            }
            4..7 => ("delete rows", start + &self.rows_of(&[], shape)),
            7 => (
                "delete partitions",
                start + &self.finish_where(|_| Vec::new(), &table.values, shape),
            ),
            _ => (
                "delete ranges",
                start
                    + &self.finish_where(
                        |it| it.soundly(|it| it.clustering_range(10)),
                        &table.values,
                        shape,
                    ),
            ),
        }
    }

    fn deleted(&mut self, column: &Column) -> String {
        match &column.ty {
            ty if ty.is_multi_cell() == self.slips() || self.chance(30) => column.name.clone(),
            // Cassandra crashes on an unset element, or accepts it.
            Set { element, .. } => {
                format!("{}[{}]", column.name, self.soundly(|it| it.term(element)))
            }
            _ => self.part_of(column).map_or_else(|| column.name.clone(), |(part, _)| part),
        }
    }

    /// The `WHERE` and `IF` of a write to these columns, or to whole rows if there are none.
    fn rows_of(&mut self, columns: &[&Column], shape: &Shape) -> String {
        let table = self.table.clone();
        if (!columns.is_empty() && columns.iter().all(|column| column.is_static)) != self.slips() {
            let statics: Vec<_> =
                table.values.iter().filter(|column| column.is_static).cloned().collect();
            return self.finish_where(
                |_| Vec::new(),
                if statics.is_empty() { &table.values } else { &statics },
                shape,
            );
        }
        let in_chance = if shape.is_conditional { 1 } else { 12 };
        self.finish_where(|it| it.exact(&table.clustering, in_chance), &table.values, shape)
    }

    fn finish_where(
        &mut self,
        clustering: impl FnOnce(&mut Self) -> Vec<String>,
        tested: &[Column],
        shape: &Shape,
    ) -> String {
        let table = self.table.clone();
        let mut relations = match &shape.partition {
            Some(terms) => table
                .partition
                .iter()
                .zip(terms)
                .map(|(it, term)| format!("{} = {term}", it.name))
                .collect(),
            None => self.exact(&table.partition, if shape.is_conditional { 1 } else { 12 }),
        };
        relations.extend(clustering(self));
        clause("WHERE", &relations)
            + &if shape.is_conditional {
                self.conditions(tested, shape.partition.is_some())
            } else {
                String::new()
            }
    }

    fn using(&mut self, shape: &Shape, may_expire: bool) -> String {
        let mut options = Vec::new();
        let expires = may_expire
            && self.chance(12)
            && (self.table.timing != Timing::Counters || self.slips());
        if shape.takes_timestamp {
            // A secondary index loses a value that wins a tie by its TTL after it has lost one.
            let is_indexed = !self.table.is_sai && !self.table.indexed.is_empty();
            let apart = if expires && is_indexed { 1 + self.ttls % 99 } else { 0 };
            let timestamp = (self.writes / 4 + self.rng.u32(..6)) * 100 + apart;
            // An unset timestamp would be the server's.
            options.push(format!("TIMESTAMP {}", self.soundly(|it| it.number(timestamp))));
        }
        if expires {
            self.ttls += 1;
            let ttl = i64::from((self.ttls * 7919 % 20_011 + 1) * TTL_STEP + TTL_STEP / 2);
            let ttl = if self.slips() { self.pick(&[-1, 0, 630_720_001]) } else { ttl };
            options.push(format!("TTL {}", self.number(ttl)));
        }
        clause("USING", &options)
    }
}
