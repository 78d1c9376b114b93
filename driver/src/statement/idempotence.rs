//! The allow-list of writes that are safe to send twice.
//!
//! A list written twice with one timestamp holds its elements twice, and the wire does not say
//! which lists are frozen, so nothing that may write a list is on it.

use helenus_cql::syntax::{
    ConstantKind, Deletion, Marker, Operation, Predicate, Relation, Term, TermKind, Using, Write,
    WriteKind,
};
use helenus_protocol::{ColumnSpec, CqlType};

/// Functions whose result depends on their arguments alone, and is no list.
const PURE_FUNCTIONS: &[&str] = &[
    "token",
    "mintimeuuid",
    "maxtimeuuid",
    "todate",
    "totimestamp",
    "tounixtimestamp",
    "tojson",
    "abs",
    "round",
];

/// Judges a statement's parts, given the types of its markers.
pub(super) struct Judge<'a>(pub(super) &'a [ColumnSpec]);

impl Judge<'_> {
    pub(super) fn write(&self, write: &Write) -> bool {
        let body = match &write.kind {
            WriteKind::Insert { values, .. } => values.iter().all(|value| self.overwrites(value)),
            WriteKind::InsertJson { .. } => false,
            WriteKind::Update(assignments) => {
                assignments.iter().all(|assignment| self.operation(&assignment.operation))
            }
            WriteKind::Delete(deletions) => deletions.iter().all(|deletion| match deletion {
                Deletion::Column(_) | Deletion::Field(..) => true,
                Deletion::Element(_, key) => self.is_map_key(key),
            }),
        };
        body && write.condition.is_none()
            && self.using(&write.using)
            && write.relations.iter().all(is_fixed)
    }

    pub(super) fn using(&self, using: &Using) -> bool {
        using.timestamp.iter().chain(&using.ttl).all(is_pure)
    }

    fn operation(&self, operation: &Operation) -> bool {
        match operation {
            Operation::Set(value) => self.overwrites(value),
            Operation::Add(elements) | Operation::Subtract(elements) => match &elements.kind {
                TermKind::Set(_) | TermKind::Map(_) => is_pure(elements),
                TermKind::Marker(marker) => {
                    matches!(self.type_of(marker), Some(CqlType::Set { .. } | CqlType::Map { .. }))
                }
                _ => false,
            },
            Operation::Prepend(_) => false,
            Operation::SetElement(key, value) => self.is_map_key(key) && is_pure(value),
            Operation::SetField(_, value) => is_pure(value),
        }
    }

    /// Whether `value` is the same each time, and is no list.
    fn overwrites(&self, value: &Term) -> bool {
        match &value.kind {
            TermKind::List(_) => false,
            TermKind::Marker(marker) => {
                self.type_of(marker).is_some_and(|ty| !matches!(ty, CqlType::List { .. }))
            }
            TermKind::Hint(_, inner) => self.overwrites(inner),
            TermKind::Tuple(fields) if fields.len() == 1 => self.overwrites(&fields[0]),
            _ => is_pure(value),
        }
    }

    /// Whether `key` cannot be a list's index, whose element changes as the list does.
    fn is_map_key(&self, key: &Term) -> bool {
        match &key.kind {
            TermKind::Constant(constant) => constant.kind != ConstantKind::Integer,
            TermKind::Marker(marker) => self.0.get(marker.index).is_some_and(|spec| {
                spec.ty != CqlType::Int || (marker.name.is_none() && !spec.name.starts_with("idx("))
            }),
            _ => false,
        }
    }

    fn type_of(&self, marker: &Marker) -> Option<&CqlType> {
        self.0.get(marker.index).map(|spec| &spec.ty)
    }
}

fn is_fixed(relation: &Relation) -> bool {
    match &relation.predicate {
        Predicate::Compare(_, term) => is_pure(term),
        Predicate::In(terms) => terms.iter().all(is_pure),
        Predicate::InMarker(_) => true,
        _ => false,
    }
}

fn is_pure(term: &Term) -> bool {
    match &term.kind {
        TermKind::Null | TermKind::Constant(_) | TermKind::Marker(_) => true,
        TermKind::List(terms) | TermKind::Set(terms) | TermKind::Tuple(terms) => {
            terms.iter().all(is_pure)
        }
        TermKind::Map(entries) => entries.iter().all(|(key, value)| is_pure(key) && is_pure(value)),
        TermKind::Udt(fields) => fields.iter().all(|(_, value)| is_pure(value)),
        TermKind::Hint(_, inner) | TermKind::Cast(inner, ..) | TermKind::Negate(inner) => {
            is_pure(inner)
        }
        TermKind::Arithmetic(left, _, right) => is_pure(left) && is_pure(right),
        TermKind::Call(function, arguments) => {
            function.keyspace.as_ref().is_none_or(|keyspace| keyspace.text == "system")
                && PURE_FUNCTIONS.contains(&&*function.name.text.replace('_', ""))
                && arguments.iter().all(is_pure)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use helenus_cql::syntax::parse;

    use super::super::Effects;
    use super::*;

    /// Every marker of the statement has this name and type.
    fn is_idempotent(text: &str, name: &str, ty: CqlType) -> bool {
        let tree = parse(text).unwrap();
        let spec = ColumnSpec { keyspace: "ks".into(), table: "t".into(), name: name.into(), ty };
        Effects::of(&tree, &vec![spec; tree.markers.len()]).is_idempotent
    }

    #[test]
    fn only_writes_on_the_allow_list_are_idempotent() {
        let (list, set) = (CqlType::list(CqlType::Int), CqlType::set(CqlType::Int));
        for (text, name, ty, expected) in [
            ("SELECT now() FROM t", "", CqlType::Int, true),
            ("INSERT INTO t (k, v) VALUES (?, to_date(?))", "k", CqlType::Int, true),
            ("INSERT INTO t (k, v) VALUES (1, ?)", "v", list.clone(), false),
            ("INSERT INTO t (k, v) VALUES (1, (list<int>) [1])", "", CqlType::Int, false),
            ("INSERT INTO t (k, v) VALUES (1, {1: toTimestamp(now())})", "", CqlType::Int, false),
            ("INSERT INTO t (k, v) VALUES (1, fromJson(?))", "v", CqlType::Text, false),
            ("INSERT INTO t JSON ?", "[json]", CqlType::Text, false),
            ("INSERT INTO t (k) VALUES (1) IF NOT EXISTS", "", CqlType::Int, false),
            ("UPDATE t SET v = 1 WHERE k IN ?", "in(k)", list.clone(), true),
            ("UPDATE t SET v = 1 WHERE k = uuid()", "", CqlType::Int, false),
            ("UPDATE t SET v = v + ? WHERE k = 1", "v", set, true),
            ("UPDATE t SET v = v + ? WHERE k = 1", "v", list, false),
            ("UPDATE t SET v = v + ? WHERE k = 1", "v", CqlType::Counter, false),
            ("UPDATE t SET v = v - 1 WHERE k = 1", "", CqlType::Int, false),
            ("UPDATE t SET v[?] = 1 WHERE k = 1", "key(v)", CqlType::Int, true),
            ("UPDATE t SET v[?] = 1 WHERE k = 1", "idx(v)", CqlType::Int, false),
            ("DELETE v[:at] FROM t WHERE k = 1", "at", CqlType::Int, false),
            ("DELETE v['a'] FROM t WHERE k = 1", "", CqlType::Int, true),
            (
                "BEGIN BATCH DELETE FROM t WHERE k = 1; DELETE v[0] FROM t WHERE k = 2 APPLY BATCH",
                "",
                CqlType::Int,
                false,
            ),
            ("TRUNCATE t", "", CqlType::Int, false),
        ] {
            assert_eq!(is_idempotent(text, name, ty), expected, "{text}");
        }
    }
}
