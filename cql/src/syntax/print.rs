//! Writes parts of the tree back as CQL, in the form in which Cassandra stores a view's `WHERE` clause.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};

use helenus_protocol::{quote_identifier, quote_string};

use super::{
    ConstantKind, Predicate, Relation, Subject, Term, TermKind, Type, TypeKind, parse_type,
};

/// The items with a `separator` between them.
pub(crate) fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A user-defined type's name, in quotes also where only a type needs them, as `date` and `key` do.
pub(crate) fn quote_type_name(name: &str) -> Cow<'_, str> {
    let quoted = quote_identifier(name);
    match parse_type(&quoted) {
        Ok(Type { kind: TypeKind::Udt(_), .. }) => quoted,
        _ => format!("\"{name}\"").into(),
    }
}

pub(crate) fn commas<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(items, ", ")
}

fn pairs<K: Display>(entries: &[(K, Term)]) -> String {
    commas(entries.iter().map(|(key, value)| format!("{key}: {value}")))
}

impl Display for Relation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.subject {
            Subject::Column(name) => write!(f, "{name}"),
            Subject::Element(name, key) => write!(f, "{name}[{key}]"),
            Subject::Field(name, field) => write!(f, "{name}.{field}"),
            Subject::Token(names) => write!(f, "token({})", commas(names)),
            Subject::Tuple(names) => write!(f, "({})", commas(names)),
            Subject::Index(index) => write!(f, "expr({index},"),
        }?;
        match &self.predicate {
            Predicate::Compare(comparison, term) => write!(f, " {} {term}", comparison.symbol()),
            Predicate::In(terms) => write!(f, " IN ({})", commas(terms)),
            Predicate::InMarker(_) => f.write_str(" IN ?"),
            Predicate::Contains(term) => write!(f, " CONTAINS {term}"),
            Predicate::ContainsKey(term) => write!(f, " CONTAINS KEY {term}"),
            Predicate::Like(term) => write!(f, " LIKE {term}"),
            Predicate::IsNotNull => f.write_str(" IS NOT NULL"),
            Predicate::Expression(term) => write!(f, " {term})"),
        }
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.kind {
            TermKind::Null => f.write_str("NULL"),
            TermKind::Constant(constant) if constant.kind == ConstantKind::String => {
                f.write_str(&quote_string(&constant.text))
            }
            TermKind::Constant(constant) => f.write_str(&constant.text),
            TermKind::Marker(_) => f.write_str("?"),
            TermKind::List(elements) => write!(f, "[{}]", commas(elements)),
            TermKind::Set(elements) => write!(f, "{{{}}}", commas(elements)),
            TermKind::Map(entries) => write!(f, "{{{}}}", pairs(entries)),
            TermKind::Udt(fields) => write!(f, "{{{}}}", pairs(fields)),
            TermKind::Tuple(fields) => write!(f, "({})", commas(fields)),
            TermKind::Hint(ty, term) => write!(f, "({ty}){term}"),
            TermKind::Cast(term, ty, _) => write!(f, "CAST({term} AS {ty})"),
            TermKind::Call(function, arguments) => write!(f, "{function}({})", commas(arguments)),
            TermKind::Arithmetic(left, operator, right) => {
                write!(f, "{left} {} {right}", operator.symbol())
            }
            // Two minus signs in a row would start a comment.
            TermKind::Negate(term) => write!(f, "- {term}"),
            TermKind::Column(name) => write!(f, "{name}"),
            TermKind::CountRows => f.write_str("count(*)"),
            TermKind::Metadata(metadata, cells) => write!(f, "{}({cells})", metadata.name()),
            TermKind::Field(udt, field) => write!(f, "{udt}.{field}"),
            TermKind::Element(collection, key) => write!(f, "{collection}[{key}]"),
            TermKind::Slice(collection, from, to) => {
                write!(f, "{collection}[{}..{}]", commas(from), commas(to))
            }
        }
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.kind {
            TypeKind::Native(native) => write!(f, "{native}"),
            TypeKind::List(element) => write!(f, "list<{element}>"),
            TypeKind::Set(element) => write!(f, "set<{element}>"),
            TypeKind::Map(key, value) => write!(f, "map<{key}, {value}>"),
            TypeKind::Tuple(fields) => write!(f, "tuple<{}>", commas(fields)),
            TypeKind::Vector(element, dimensions) => write!(f, "vector<{element}, {dimensions}>"),
            TypeKind::Frozen(inner) => write!(f, "frozen<{inner}>"),
            TypeKind::Udt(name) => {
                name.keyspace.iter().try_for_each(|keyspace| write!(f, "{keyspace}."))?;
                f.write_str(&quote_type_name(&name.name.text))
            }
            TypeKind::Custom(class) => f.write_str(&quote_string(class)),
        }
    }
}
