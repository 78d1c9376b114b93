//! Values of any type, and the terms that give them.

use helenus_protocol::CqlType::{self, *};
use helenus_protocol::value::{
    sort_key, write_elements, write_entries, write_fields, write_vector_element,
};

use super::Generator;

const FAVOURITES: usize = 3;

/// Terms of one type or another. The only string is an address, since Cassandra looks up any other given as an `inet`.
const STRAYS: &[&str] = &[
    "null",
    "null",
    "7",
    "1.5",
    "true",
    "0x01",
    "1d",
    "'192.0.2.1'",
    "[1]",
    "{1}",
    "{}",
    "{1: 2}",
];

/// One value in its three forms.
#[derive(Clone)]
pub(super) struct Sample {
    pub(super) cql: String,
    pub(super) json: String,
    pub(super) bytes: Vec<u8>,
}

impl Generator {
    /// A literal, or in a prepared statement mostly a marker.
    pub(super) fn term(&mut self, ty: &CqlType) -> String {
        if self.slips() && self.rng.bool() {
            return match self.pick(STRAYS) {
                // A tuple takes any constant, and so could be stored malformed.
                _ if ty.contains(&|inner| matches!(inner, Tuple(_))) => "null",
                // As a date it is so long ago that Cassandra adds months by the Julian calendar.
                "7" if *ty == Date => "null",
                stray => stray,
            }
            .to_owned();
        }
        let sample = self.sample(ty);
        let shown = match <[u8; 4]>::try_from(&sample.bytes[..]) {
            Ok(int) if *ty == Int => i32::from_be_bytes(int).to_string(),
            _ => format!("b'{}'", sample.bytes.escape_ascii()),
        };
        self.bind(shown, sample.cql)
    }

    /// A marker for `value` as a script writes it, or else `literal`.
    pub(super) fn bind(&mut self, value: String, literal: String) -> String {
        let value = if self.slips() { self.pick(&["None", "..."]).to_owned() } else { value };
        let is_marker = self.chance(80);
        match &mut self.bound {
            Some(bound) if is_marker => bound.push(value),
            _ => return literal,
        }
        "?".to_owned()
    }

    pub(super) fn term_or_null(&mut self, ty: &CqlType) -> String {
        let absent = self.pick(&["None", "..."]).to_owned();
        if self.chance(12) { self.bind(absent, "null".to_owned()) } else { self.term(ty) }
    }

    pub(super) fn number(&mut self, number: impl ToString) -> String {
        self.bind(number.to_string(), number.to_string())
    }

    /// Mostly one of the type's favourites.
    pub(super) fn sample(&mut self, ty: &CqlType) -> Sample {
        self.note(ty);
        let (known, index) =
            (self.favourites.get(ty).map_or(0, Vec::len), self.rng.usize(..FAVOURITES));
        if known == FAVOURITES && self.chance(93) {
            return self.favourites[ty][index].clone();
        }
        let fresh = if ty.child(0).is_some() { self.compound(ty) } else { self.scalar(ty) };
        self.favourites
            .entry(ty.clone())
            .or_default()
            .extend((known < FAVOURITES).then(|| fresh.clone()));
        fresh
    }

    /// Counts a type for the report.
    pub(super) fn note(&mut self, ty: &CqlType) {
        self.types.insert(match ty {
            List { frozen, .. } => ["list", "frozen list"][usize::from(*frozen)],
            Set { frozen, .. } => ["set", "frozen set"][usize::from(*frozen)],
            Map { frozen, .. } => ["map", "frozen map"][usize::from(*frozen)],
            Udt { frozen, .. } => ["udt", "frozen udt"][usize::from(*frozen)],
            Tuple(_) => "tuple",
            Vector { .. } => "vector",
            native => native.native_name().unwrap_or("custom"),
        });
    }

    fn compound(&mut self, ty: &CqlType) -> Sample {
        let (mut bytes, count) = (Vec::new(), self.pick(&[0, 1, 1, 2, 2, 3, 4]));
        let (brackets, items): (_, Vec<(String, String)>) = match ty {
            List { element, .. } | Set { element, .. } => {
                let elements = if matches!(ty, Set { .. }) {
                    self.keys(element, count, !ty.is_multi_cell())
                } else {
                    self.samples(element, count)
                };
                write_elements(elements.iter().map(|element| &element.bytes), &mut bytes);
                (
                    if matches!(ty, Set { .. }) { "{}[]" } else { "[][]" },
                    elements.iter().map(texts).collect(),
                )
            }
            Vector { element, dimensions } => {
                let elements = self.samples(element, *dimensions);
                elements
                    .iter()
                    .for_each(|sample| write_vector_element(element, &sample.bytes, &mut bytes));
                ("[][]", elements.iter().map(texts).collect())
            }
            Map { key, value, .. } => {
                let entries: Vec<_> = self
                    .keys(key, count, !ty.is_multi_cell())
                    .into_iter()
                    .map(|key| (key, self.sample(value)))
                    .collect();
                write_entries(
                    entries.iter().map(|(key, value)| (&key.bytes, &value.bytes)),
                    &mut bytes,
                );
                (
                    "{}{}",
                    entries
                        .iter()
                        .map(|(key, value)| entry(&key.cql, &key.json, texts(value)))
                        .collect(),
                )
            }
            _ => {
                let fields: Vec<_> = ty
                    .children()
                    .map(|field| self.chance(85).then(|| self.sample(field)))
                    .collect();
                write_fields(
                    fields.iter().map(|field| field.as_ref().map(|field| &field.bytes)),
                    &mut bytes,
                );
                let fields = fields
                    .iter()
                    .map(|field| field.as_ref().map_or(("null".into(), "null".into()), texts));
                match ty {
                    Udt { udt, .. } => (
                        "{}{}",
                        udt.fields
                            .iter()
                            .zip(fields)
                            .map(|(it, field)| entry(&it.name, &it.name, field))
                            .collect(),
                    ),
                    _ => ("()[]", fields.collect()),
                }
            }
        };
        let (cql, json): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        let enclose = |at: usize, items: Vec<String>| {
            format!("{}{}{}", &brackets[at..=at], items.join(", "), &brackets[at + 1..at + 2])
        };
        Sample { cql: enclose(0, cql), json: enclose(2, json), bytes }
    }

    fn samples(&mut self, ty: &CqlType, count: u32) -> Vec<Sample> {
        (0..count).map(|_| self.sample(ty)).collect()
    }

    /// No two are equal: which of them Cassandra keeps depends on hash codes.
    fn keys(&mut self, ty: &CqlType, count: u32, is_frozen: bool) -> Vec<Sample> {
        let (mut keys, mut seen) = (self.samples(ty, count), std::collections::HashSet::new());
        keys.retain(|key| seen.insert(sort_key(ty, &key.bytes)));
        // Cassandra stores a frozen set as it is bound, unsorted, in a tuple or a descending column.
        if is_frozen {
            keys.sort_by_key(|key| sort_key(ty, &key.bytes));
        }
        keys
    }
}

fn texts(sample: &Sample) -> (String, String) {
    (sample.cql.clone(), sample.json.clone())
}

fn entry(cql_key: &str, json_key: &str, (cql, json): (String, String)) -> (String, String) {
    let json_key = if json_key.starts_with('"') {
        json_key.into()
    } else {
        serde_json::Value::from(json_key).to_string()
    };
    (format!("{cql_key}: {cql}"), format!("{json_key}: {json}"))
}
