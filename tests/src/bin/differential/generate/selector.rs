//! Selectors: functions, casts, operators and parts of values.

use helenus_protocol::CqlType::{self, *};

use super::schema::{Column, Timing};
use super::write::TTL_STEP;
use super::{Generator, names};

const NUMBERS: &[CqlType] = &[Tinyint, Smallint, Int, Bigint, Varint, Float, Double, Decimal];

impl Generator {
    pub(super) fn selector(&mut self) -> String {
        let table = self.table.clone();
        let column = self.column();
        let Column { name, ty, .. } = &column;
        match self.rng.u8(..20) {
            0..5 => column.name,
            5..8 => self.metadata(),
            8 => format!("to_json({name})"),
            9 if self.rng.bool() => format!("token({})", names(&table.partition)),
            9 => format!("mask_hash({name}, 'MD5')"),
            10 => format!("to_json({}({name}))", self.pick(&["mask_default", "mask_null"])),
            11 if let Some(native) = ty.native_name() => format!("{native}_as_blob({name})"),
            12 if ty.native_name().is_some() => {
                format!("CAST({name} AS {})", self.pick(&["text", "ascii"]))
            }
            _ => {
                let taken_for = if self.slips() { self.pick(&table.values).ty } else { ty.clone() };
                // Cassandra would look up a text that it is given as an address, and count
                // months by the Julian calendar from a number that it is given as a time.
                let is_misread = ty.contains(&|inner| *inner == Inet)
                    || is_numeric(ty) && matches!(taken_for, Timestamp | Date);
                self.computed(name, if is_misread { ty } else { &taken_for })
            }
        }
    }

    /// What suits a column of this type.
    fn computed(&mut self, name: &str, ty: &CqlType) -> String {
        let call = |it: &mut Self, functions: &[&str]| format!("{}({name})", it.pick(functions));
        match (ty, self.rng.u8(..6)) {
            (_, _) if is_numeric(ty) => self.arithmetic(name.to_owned(), 2),
            (Ascii | Text, 0..3) => format!("{name} + {}", self.sample(&Text).cql),
            (Ascii | Text, _) => format!(
                "{}({name}, {}, 1)",
                self.pick(&["mask_inner", "mask_outer"]),
                self.rng.u8(..3)
            ),
            (Timestamp | Date, 0..2) => {
                format!("{name} {} {}", self.pick(&["+", "-"]), self.sample(&Duration).cql)
            }
            (Timestamp | Date | Timeuuid, 2) => {
                format!("floor({name}, {})", self.sample(&Duration).cql)
            }
            (Timestamp, 3) => call(self, &["min_timeuuid", "max_timeuuid"]),
            (Timestamp | Date | Timeuuid, _) => {
                call(self, &["to_date", "to_timestamp", "to_unix_timestamp"])
            }
            (Time, _) => format!("floor({name}, {})", self.pick(&["1h", "7m", "1ms", "1d"])),
            (Map { key, .. } | Set { element: key, .. }, 0 | 1) if self.takes_brackets() => {
                format!("{name}[{}]", self.term(key))
            }
            (Map { key, .. } | Set { element: key, .. }, 2 | 3) if self.takes_brackets() => {
                format!("{name}[{}]", self.slice(key))
            }
            (Map { .. }, _) => call(self, &["map_keys", "map_values", "collection_count"]),
            (List { element, .. } | Set { element, .. }, _) if is_numeric(element) => call(
                self,
                &["collection_sum", "collection_avg", "collection_min", "collection_max"],
            ),
            (List { .. } | Set { .. }, _) => {
                call(self, &["collection_count", "collection_min", "collection_max"])
            }
            (Udt { udt, .. }, _) => format!("{name}.{}", self.pick(&udt.fields).name),
            (Vector { .. }, _) => {
                format!(
                    "similarity_{}({name}, [1, -0.5])",
                    self.pick(&["cosine", "euclidean", "dot_product"])
                )
            }
            _ => format!("({name}, {})", self.column().name),
        }
    }

    fn takes_brackets(&mut self) -> bool {
        !std::mem::replace(&mut self.has_brackets, true)
    }

    fn slice(&mut self, key: &CqlType) -> String {
        match self.rng.u8(..3) {
            0 => format!("{} ..", self.term(key)),
            1 => format!(".. {}", self.term(key)),
            _ => format!("{} .. {}", self.term(key), self.term(key)),
        }
    }

    fn arithmetic(&mut self, operand: String, depth: u8) -> String {
        let ty = self.pick(NUMBERS);
        let result = match self.rng.u8(..8) {
            0 | 1 => format!("CAST({operand} AS {ty})"),
            2 => format!("{}({operand})", self.pick(&["abs", "round", "-"])),
            _ => {
                let other = match self.column() {
                    column if is_numeric(&column.ty) => column.name,
                    _ => format!(
                        "{}{}",
                        if self.rng.bool() { format!("({ty}) ") } else { String::new() },
                        self.sample(&ty).cql
                    ),
                };
                format!("{operand} {} {other}", self.pick(&["+", "-", "*", "/", "%"]))
            }
        };
        match self.rng.u8(..5) {
            0 | 1 if depth > 0 => self.arithmetic(result, depth - 1),
            2 => format!("CAST({result} AS text)"),
            _ => result,
        }
    }

    /// Write times are read only where they were chosen, and TTLs in a unit that a run does not outlast.
    fn metadata(&mut self) -> String {
        let table = self.table.clone();
        let Column { name, ty, .. } =
            if self.slips() { self.column() } else { self.pick(&table.values) };
        match (&ty, self.rng.u8(..5)) {
            (Counter, _) => name,
            (_, choice) if choice == 0 || table.timing != Timing::Chosen => {
                match ty.is_multi_cell() {
                    true => format!("collection_max(ttl({name})) / {TTL_STEP}"),
                    false => format!("ttl({name}) / {TTL_STEP}"),
                }
            }
            (Map { key, .. } | Set { element: key, .. }, 1) if self.takes_brackets() => {
                format!("writetime({name}[{}])", self.term(key))
            }
            (Map { key, .. } | Set { element: key, .. }, 2) if self.takes_brackets() => {
                format!("writetime({name}[{}])", self.slice(key))
            }
            (Udt { udt, .. }, 1 | 2) => {
                format!("writetime({name}.{})", self.pick(&udt.fields).name)
            }
            _ => format!("{}({name})", self.pick(&["writetime", "writetime", "maxwritetime"])),
        }
    }

    pub(super) fn aggregate(&mut self) -> String {
        let Column { name, ty, .. } = self.column();
        match self.rng.u8(..6) {
            0 => "count(*)".to_owned(),
            1 => format!("count({name})"),
            2..5 if is_numeric(&ty) || self.slips() => {
                format!("{}({name})", self.pick(&["sum", "avg"]))
            }
            // Cassandra gives the result a private type of its own.
            _ if ty == Timeuuid => format!("to_json({}({name}))", self.pick(&["min", "max"])),
            _ => format!("{}({name})", self.pick(&["min", "max"])),
        }
    }

    fn column(&mut self) -> Column {
        let column = self.pick(&self.table.columns());
        self.note(&column.ty);
        column
    }
}

fn is_numeric(ty: &CqlType) -> bool {
    *ty == Counter || NUMBERS.contains(ty)
}
