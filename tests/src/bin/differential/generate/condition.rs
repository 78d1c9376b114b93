//! The relations of `WHERE` and `IF`.

use helenus_protocol::CqlType::{self, *};

use super::schema::Column;
use super::{Generator, clause, names};

const LOWER: &[&str] = &[">", ">="];
const UPPER: &[&str] = &["<", "<="];
const COMPARISONS: &[&str] = &["=", "=", "=", "<", "<=", ">", ">="];

impl Generator {
    /// Each column by `=`, or with this chance by `IN`.
    pub(super) fn exact(&mut self, columns: &[Column], in_chance: u8) -> Vec<String> {
        let kept: Vec<_> = columns.iter().filter(|_| !(self.slips() && self.rng.bool())).collect();
        let relations = |it: &mut Self| {
            let relation = |Column { name, ty, .. }: &&Column| match it.chance(in_chance) {
                true => format!("{name} IN {}", it.choices(ty)),
                false => format!("{name} = {}", it.term(ty)),
            };
            kept.iter().map(relation).collect()
        };
        // Part of a key is a filter, which in Cassandra ignores the values after a null.
        if kept.len() < columns.len() { self.soundly(relations) } else { relations(self) }
    }

    fn choices(&mut self, ty: &CqlType) -> String {
        if self.bound.is_some() && self.rng.bool() {
            let list = self.sample(&CqlType::list(ty.clone()));
            let literal = format!("({})", &list.cql[1..list.cql.len() - 1]);
            return self.bind(format!("b'{}'", list.bytes.escape_ascii()), literal);
        }
        if self.chance(3) {
            "()".to_owned()
        } else {
            format!("({})", self.several(3, |it| it.term(ty)))
        }
    }

    /// A prefix of the clustering columns by `=`, and then perhaps a range or a relation on several.
    pub(super) fn clustering_range(&mut self, in_chance: u8) -> Vec<String> {
        let table = self.table.clone();
        let fixed = self
            .rng
            .usize(..=table.clustering.len())
            .min(self.rng.usize(..=table.clustering.len()));
        let (prefix, rest) = table.clustering.split_at(fixed);
        let mut relations = self.soundly(|it| it.exact(prefix, in_chance));
        let Some(next) = rest.first() else { return relations };
        let (on_several, sides) =
            (self.chance(35), self.pick::<&[&[&str]]>(&[&[LOWER], &[UPPER], &[LOWER, UPPER]]));
        match self.rng.u8(..10) {
            0 => {}
            1 | 2 => relations.extend(self.soundly(|it| it.exact(&rest[..1], in_chance))),
            3 if on_several => {
                let columns = &rest[..self.rng.usize(1..=rest.len())];
                relations.push(
                    self.on_several(columns, if in_chance > 0 { &["=", "IN"] } else { &["="] }),
                )
            }
            _ if on_several => {
                // After a value that stands twice in an IN, Cassandra misreads bounds of two lengths.
                let follows_in = relations.iter().any(|relation| relation.contains(" IN "));
                let shared = follows_in.then(|| self.rng.usize(1..=rest.len()));
                for side in sides {
                    let length = shared.unwrap_or_else(|| self.rng.usize(1..=rest.len()));
                    relations.push(self.on_several(&rest[..length], side));
                }
            }
            _ => relations.extend(sides.iter().map(|side| self.compared(next, side))),
        }
        relations
    }

    fn on_several(&mut self, columns: &[Column], operators: &[&str]) -> String {
        let tuple = |it: &mut Self| {
            format!(
                "({})",
                columns.iter().map(|column| it.term(&column.ty)).collect::<Vec<_>>().join(", ")
            )
        };
        match self.pick(operators) {
            "IN" => {
                format!("({}) IN ({})", names(columns), self.soundly(|it| it.several(3, tuple)))
            }
            operator => format!("({}) {operator} {}", names(columns), tuple(self)),
        }
    }

    fn compared(&mut self, column: &Column, operators: &[&str]) -> String {
        // A storage-attached index has no steady order between the two families of addresses.
        let is_unordered = self.table.is_sai && column.ty == Inet && operators != ["!="];
        let operator = if is_unordered { "=" } else { self.pick(operators) };
        format!("{} {operator} {}", column.name, self.term(&column.ty))
    }

    pub(super) fn token_range(&mut self) -> Vec<String> {
        let table = self.table.clone();
        let sides = self.pick::<&[&[&str]]>(&[&[LOWER], &[UPPER], &[LOWER, UPPER], &[&["="]]]);
        let relation = |side: &&[&str]| {
            let bound = if self.chance(30) {
                let any = self.rng.i64(..);
                let token = self.pick(&[i64::MIN, i64::MAX, 0, any, any]);
                self.number(token)
            } else {
                format!(
                    "token({})",
                    table
                        .partition
                        .iter()
                        .map(|it| self.term(&it.ty))
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            };
            format!("token({}) {} {bound}", names(&table.partition), self.pick(side))
        };
        sides.iter().map(relation).collect()
    }

    /// A relation that needs an index or filtering.
    pub(super) fn filter(&mut self, column: &Column) -> String {
        let Column { name, ty, .. } = column;
        let by_element = ty.is_multi_cell() != self.slips() || self.chance(25);
        match (ty, self.rng.u8(..3)) {
            // Cassandra's filter finds the deleted elements of a static collection.
            _ if column.is_static && ty.is_multi_cell() => self.compared(column, &["="]),
            // Beside a storage-attached index, Cassandra misjudges vectors and the contents of frozen collections.
            (Vector { .. }, _) if self.table.is_sai => {
                self.filter(&self.table.partition[0].clone())
            }
            _ if self.table.is_sai
                && ty.is_collection()
                && (!ty.is_multi_cell() || ty.contains(&|it| matches!(it, Vector { .. }))) =>
            {
                self.compared(column, &["="])
            }
            // Beside a bound on several columns, Cassandra takes a tuple's fields for those columns.
            (Tuple(_), _) if self.table.clustering.iter().any(|key| key.name == *name) => {
                self.compared(column, &["="])
            }
            (Map { key, .. }, 0) if by_element => format!("{name} CONTAINS KEY {}", self.term(key)),
            (Map { key, value, .. }, 1) if by_element => {
                format!("{name}[{}] = {}", self.term(key), self.term(value))
            }
            (List { element, .. } | Set { element, .. } | Map { value: element, .. }, _)
                if by_element =>
            {
                format!("{name} CONTAINS {}", self.term(element))
            }
            // A filter in Cassandra ignores the values after a null.
            _ if self.chance(8) => format!("{name} IN {}", self.soundly(|it| it.choices(ty))),
            _ if self.slips() => self.compared(column, &["!="]),
            _ => self.compared(column, COMPARISONS),
        }
    }

    /// The `IF` clause of an `UPDATE` or `DELETE`. Cassandra may overlook a faulty test that is not alone on its row.
    pub(super) fn conditions(&mut self, columns: &[Column], is_in_batch: bool) -> String {
        let tested = self.some_of(columns, 2);
        let conditions = match tested[..] {
            _ if self.chance(20) => vec!["EXISTS".to_owned()],
            [column] if !is_in_batch => vec![self.condition(column, true)],
            _ => {
                self.soundly(|it| tested.iter().map(|column| it.condition(column, false)).collect())
            }
        };
        clause("IF", &conditions)
    }

    fn condition(&mut self, column: &Column, is_alone: bool) -> String {
        let part = if self.rng.bool() { self.part_of(column) } else { None };
        // Cassandra compares a map's value by the type of its keys.
        let is_miscompared =
            part.is_some() && matches!(&column.ty, Map { key, value, .. } if key != value);
        let (subject, ty) = part.unwrap_or((column.name.clone(), column.ty.clone()));
        match if is_miscompared { 2 } else { self.rng.u8(..10) } {
            0 => format!(
                "{subject} IN ({})",
                self.several(3, |it| if it.chance(15) { "null".into() } else { it.term(&ty) })
            ),
            1 if is_alone && column.ty.is_collection() && subject == column.name => {
                self.filter(column)
            }
            1..4 => format!("{subject} {} null", self.pick(&["=", "=", "!="])),
            4..7 => format!("{subject} != {}", self.term(&ty)),
            _ if ty.is_multi_cell() && !is_alone => format!("{subject} = {}", self.term(&ty)),
            _ => format!("{subject} {} {}", self.pick(COMPARISONS), self.term(&ty)),
        }
    }

    /// An element of a list or map or a field of a UDT, with its type.
    pub(super) fn part_of(
        &mut self,
        Column { name, ty, .. }: &Column,
    ) -> Option<(String, CqlType)> {
        match ty {
            List { element, .. } => {
                let index = if self.slips() { -1 } else { self.pick(&[0, 0, 1, 2]) };
                Some((format!("{name}[{}]", self.number(index)), CqlType::clone(element)))
            }
            Map { key, value, .. } => {
                Some((format!("{name}[{}]", self.term(key)), CqlType::clone(value)))
            }
            Udt { udt, .. } => Some(self.pick(&udt.fields))
                .map(|field| (format!("{name}.{}", field.name), field.ty)),
            _ => None,
        }
    }
}
