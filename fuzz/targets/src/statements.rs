//! The parser, the schema and the analyser, as `cql!` and the server use them.

use std::sync::LazyLock;

use helenus_cql::analyse::analyse;
use helenus_cql::schema::{DdlContext, Schema};
use helenus_cql::syntax::{StatementKind, parse, parse_type, split};

pub(crate) use crate::golden::short_scripts as seeds;

const KEYSPACE: Option<&str> = Some("test");

static EMPTY: LazyLock<Schema> = LazyLock::new(|| {
    let text = "CREATE KEYSPACE test WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}";
    let mut schema = Schema::new();
    judge(text, &mut schema).unwrap();
    schema
});

pub(crate) fn check(input: &[u8]) {
    let script = String::from_utf8_lossy(input);
    for statement in split(&script) {
        assert!(script[statement.offset..].starts_with(statement.text));
    }
    if let Ok(ty) = parse_type(&script) {
        let text = ty.to_string();
        assert_eq!(parse_type(&text).map(|ty| ty.to_string()).ok(), Some(text));
    }
    let mut schema = EMPTY.clone();
    for text in script.lines().map(|line| line.trim_start_matches("@prepare ")) {
        if let Err(refusal) = judge(text, &mut schema) {
            assert!(!refusal.render(text).is_empty());
        }
    }
}

fn judge(text: &str, schema: &mut Schema) -> helenus_cql::Result<()> {
    let statement = parse(text)?;
    let plan = analyse(&statement, schema, KEYSPACE)?;
    assert!(plan.variables.len() <= statement.markers.len());
    if let StatementKind::Ddl(ddl) = &statement.kind {
        let context = DdlContext { keyspace: KEYSPACE, ..DdlContext::default() };
        *schema = schema.apply(ddl, &context)?.schema;
    }
    Ok(())
}
