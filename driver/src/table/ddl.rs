//! The DDL that a struct implies.

use helenus_protocol::{quote_identifier, quote_string};

use super::definition::{ColumnDefinition, Definition, Role};
use crate::value::shape::{Field, Record, Shape};

#[inline]
pub(super) fn statements(table: &Definition) -> Vec<String> {
    let mut script = Script { table, statements: Vec::new() };
    script.create_table();
    let indexed = table.fields().filter(|(_, column)| column.indexed);
    script.statements.extend(indexed.map(|(field, column)| create_index(table, field, column)));
    script.statements
}

struct Script<'a> {
    table: &'a Definition,
    statements: Vec<String>,
}

impl Script<'_> {
    #[inline]
    fn create_table(&mut self) {
        let table = self.table;
        let mut lines: Vec<_> =
            table.fields().map(|(field, column)| self.column(field, column)).collect();
        let mut key = vec![format!("({})", table.names(|role| role == Role::Partition).join(", "))];
        key.extend(table.names(Role::is_clustering).into_iter().map(String::from));
        lines.push(format!("PRIMARY KEY ({})", key.join(", ")));

        let options: Vec<_> =
            clustering_order(table).into_iter().chain(table.options.map(String::from)).collect();
        let with = if options.is_empty() { "" } else { " WITH " };
        let (name, lines, options) = (table.qualified(), lines.join(", "), options.join(" AND "));
        self.statements.push(format!("CREATE TABLE IF NOT EXISTS {name} ({lines}){with}{options}"));
    }

    #[inline]
    fn column(&mut self, field: &Field, column: ColumnDefinition) -> String {
        // Made in any case, since a type that is spelled out may name the field's UDTs.
        let implied = self.cql_type(field.shape, column.is_frozen(field));
        let suffix = if column.role == Role::Static { " STATIC" } else { "" };
        format!("{} {}{suffix}", quote_identifier(field.name), column.cql.unwrap_or(&implied))
    }

    /// Whatever is inside another type is frozen, as Cassandra demands.
    #[inline]
    fn cql_type(&mut self, shape: &Shape, frozen: bool) -> String {
        let mut inner = |shape| self.cql_type(shape, true);
        let freezable = match shape {
            Shape::Native(native) => return native.cql().to_owned(),
            Shape::Any | Shape::UdtColumn(_) => return String::new(),
            Shape::Vector(element, length) => {
                return format!("vector<{}, {length}>", inner(element));
            }
            Shape::Tuple(elements) => {
                let elements: Vec<_> = elements.iter().map(|element| inner(element)).collect();
                return format!("tuple<{}>", elements.join(", "));
            }
            Shape::List(element) => format!("list<{}>", inner(element)),
            Shape::Set(element) => format!("set<{}>", inner(element)),
            Shape::Map(key, value) => format!("map<{}, {}>", inner(key), inner(value)),
            Shape::Udt(record) => self.create_type(record),
        };
        if frozen { format!("frozen<{freezable}>") } else { freezable }
    }

    /// Adds the type's statement after those of the types inside it, and returns its name.
    #[inline]
    fn create_type(&mut self, record: &Record) -> String {
        let field = |Field { name, shape, .. }: &Field| {
            format!("{} {}", quote_identifier(name), self.cql_type(shape, true))
        };
        let fields = record.all().map(field).collect::<Vec<_>>().join(", ");
        // In quotes it cannot be taken for a built-in type or a keyword, such as `date` or `key`.
        let name = format!("\"{}\"", record.name.replace('"', "\"\""));
        let qualified = self.table.in_keyspace(&name);
        let head = format!("CREATE TYPE IF NOT EXISTS {qualified} (");
        match self.statements.iter().find_map(|statement| statement.strip_prefix(&head)) {
            None => self.statements.push(format!("{head}{fields})")),
            Some(known) if known.strip_suffix(')') == Some(&fields) => {}
            // Two Rust types share the name, so this must fail rather than leave one of them wrong.
            Some(_) => self.statements.push(format!("CREATE TYPE {qualified} ({fields})")),
        }
        name
    }
}

#[inline]
fn clustering_order(table: &Definition) -> Option<String> {
    let order = |(field, column): (&Field, ColumnDefinition)| match column.role {
        Role::Ascending => Some(format!("{} ASC", quote_identifier(field.name))),
        Role::Descending => Some(format!("{} DESC", quote_identifier(field.name))),
        _ => None,
    };
    let orders: Vec<_> = table.fields().filter_map(order).collect();
    (!orders.is_empty()).then(|| format!("CLUSTERING ORDER BY ({})", orders.join(", ")))
}

#[inline]
fn create_index(table: &Definition, field: &Field, column: ColumnDefinition) -> String {
    let name = quote_identifier(field.name);
    let is_collection = matches!(field.shape, Shape::List(_) | Shape::Set(_) | Shape::Map(..));
    let target = if is_collection && column.is_frozen(field) {
        format!("FULL({name})")
    } else {
        name.into()
    };
    let options = column.similarity.map(|function| {
        format!(" WITH OPTIONS = {{'similarity_function': {}}}", quote_string(function))
    });
    let (table, options) = (table.qualified(), options.unwrap_or_default());
    format!("CREATE INDEX IF NOT EXISTS ON {table} ({target}) USING 'sai'{options}")
}
