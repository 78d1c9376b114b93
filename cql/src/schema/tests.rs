use helenus_protocol::ErrorCode;

use super::*;
use crate::syntax::{StatementKind, parse, split};

const KEYSPACE: &str =
    "CREATE KEYSPACE app WITH replication = {'class': 'NetworkTopologyStrategy'};";

/// The outcome of the last statement of a script that runs in the keyspace `app` on one node.
fn apply(mut schema: Schema, script: &str) -> Result<Applied> {
    let context = DdlContext { keyspace: Some("app"), now: 7, datacenters: &["east"] };
    let mut last = None;
    for statement in split(script) {
        let StatementKind::Ddl(ddl) = parse(statement.text)?.kind else {
            panic!("not DDL: {}", statement.text)
        };
        schema = last.insert(schema.apply(&ddl, &context)?).schema.clone();
    }
    Ok(last.unwrap())
}

fn run(script: &str) -> Result<Applied> {
    apply(apply(Schema::new(), KEYSPACE)?.schema, script)
}

fn described(schema: &Schema, internals: bool) -> String {
    schema
        .keyspace("app")
        .unwrap()
        .parts()
        .iter()
        .map(|part| part.to_cql(internals) + "\n")
        .collect()
}

#[test]
fn a_description_creates_the_same_schema() {
    let script = r#"
        CREATE TYPE "true" ("it's ""x""" int, "select" 'PointType');
        CREATE TYPE a ("имя" map<frozen<"true">, tuple<text, list<int>>>);
        CREATE TABLE "Order" ("Id" int, "from" text, "a;b" frozen<a> STATIC, gone int, back ascii, e vector<float, 2>,
            m map<text, text>, secret text MASKED WITH mask_replace('it''s'), PRIMARY KEY ("Id", "from"))
            WITH CLUSTERING ORDER BY ("from" DESC) AND comment = 'it''s; -- so' AND bloom_filter_fp_chance = 0.0001;
        ALTER TABLE "Order" DROP (gone, back);
        ALTER TABLE "Order" ADD back text;
        CREATE INDEX ON "Order" (entries(m));
        CREATE INDEX "E" ON "Order" (e) USING 'sai' WITH OPTIONS = {'similarity_function': 'euclidean'};
        CREATE MATERIALIZED VIEW "By" AS SELECT "Id", "from" FROM "Order"
            WHERE "from" > 'it''s' AND "Id" = - (int) -1 + 2 PRIMARY KEY ("from", "Id")"#;
    let schema = run(script).unwrap().schema;
    for internals in [false, true] {
        let description = described(&schema, internals);
        let copy = apply(Schema::new(), &description).unwrap().schema;
        assert_eq!(described(&copy, internals), description);
    }
}

#[test]
fn a_listing_from_datastax_enterprise_loads() {
    let listing = "CREATE TABLE app.places (
            name text PRIMARY KEY, at 'org.apache.cassandra.db.marshal.PointType', areas list<'PolygonType'>
        ) WITH additional_write_policy = '99PERCENTILE'
            AND nodesync = {'enabled': 'true', 'incremental': 'true'}
            AND speculative_retry = '99PERCENTILE'";
    let description = described(&run(listing).unwrap().schema, false);
    assert!(description.contains("areas list<'org.apache.cassandra.db.marshal.PolygonType'>"));
    assert!(description.contains("AND nodesync = {'enabled': 'true', 'incremental': 'true'}"));
}

#[test]
fn refusals_name_the_cause_and_the_fix() {
    let cases = [
        (
            "ALTER TABLE usrs ADD v int",
            "Table usrs does not exist in keyspace app; did you mean `users`?",
        ),
        ("ALTER TABLE users DROP nmae", "Table app.users has no column nmae; did you mean `name`?"),
        (
            "ALTER TABLE users ADD v timestmp",
            "Unknown type app.timestmp; did you mean `timestamp`?",
        ),
        (
            "ALTER TABLE users ADD v list<set<int>>",
            "A collection cannot hold the non-frozen set<int>: write frozen<set<int>>",
        ),
        (
            "ALTER TABLE users ADD v 'DateRangeType'",
            "Helenus does not support DataStax Enterprise's DateRangeType",
        ),
        ("ALTER TABLE users WITH coment = ''", "Unknown option coment; did you mean `comment`?"),
        (
            "ALTER TABLE users WITH nodesync = {'enable': true}",
            "Invalid nodesync: unknown setting 'enable'; did you mean 'enabled'?",
        ),
        (
            "ALTER TABLE users WITH read_repair = 'x'",
            "Invalid read_repair: use 'BLOCKING' or 'NONE'",
        ),
        (
            "ALTER KEYSPACE app WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 1}",
            "Invalid replication: unknown datacenter 'dc1'; the choices are east",
        ),
    ];
    let schema = run("CREATE TABLE users (id int PRIMARY KEY, name text)").unwrap().schema;
    for (statement, message) in cases {
        assert_eq!(apply(schema.clone(), statement).unwrap_err().message, message);
    }
}

#[test]
fn names_and_ids_are_never_shared() {
    let script =
        "CREATE TABLE t (k int PRIMARY KEY) WITH id = 5a1c395e-b41f-11e5-9f22-ba0be0483c18;
        CREATE MATERIALIZED VIEW v AS SELECT * FROM t WHERE k IS NOT NULL PRIMARY KEY (k)";
    let schema = run(script).unwrap().schema;
    let code = |statement| apply(schema.clone(), statement).unwrap_err().code;
    assert_eq!(code("CREATE TABLE v (k int PRIMARY KEY)"), ErrorCode::Invalid);
    assert_eq!(
        code("CREATE TABLE u (k int PRIMARY KEY) WITH id = 5a1c395e-b41f-11e5-9f22-ba0be0483c18"),
        ErrorCode::AlreadyExists
    );
    let again = apply(
        schema.clone(),
        "DROP MATERIALIZED VIEW v; DROP TABLE t; CREATE TABLE t (k int PRIMARY KEY)",
    )
    .unwrap()
    .schema;
    assert_ne!(again.table("app", "t").unwrap().id, schema.table("app", "t").unwrap().id);
}

#[test]
fn a_column_keeps_its_id() {
    let before = run("CREATE TABLE t (k int PRIMARY KEY, v int)").unwrap().schema;
    let script =
        "ALTER TABLE t RENAME k TO z; ALTER TABLE t DROP v; ALTER TABLE t ADD (a int, v int)";
    let after = apply(before.clone(), script).unwrap().schema;
    let id = |schema: &Schema, name| schema.table("app", "t").unwrap().column(name).unwrap().id;
    assert_eq!(
        [id(&after, "z"), id(&after, "v"), id(&after, "a")],
        [id(&before, "k"), id(&before, "v"), ColumnId(2)]
    );
    assert_eq!(after.table("app", "t").unwrap().dropped_column("v").unwrap().timestamp, 7);
}

#[test]
fn risky_changes_come_with_a_warning() {
    let warnings = |script| run(script).unwrap().warnings;
    assert_eq!(
        warnings(
            "ALTER KEYSPACE app WITH replication = {'class': 'NetworkTopologyStrategy', 'east': 3}"
        ),
        [
            "Keyspace app has replication factor 3, but east has only 1 node(s)",
            "The new replicas start empty: run a full repair to fill them"
        ]
    );
    let windows = "CREATE TABLE t (k int PRIMARY KEY) WITH compaction = {'class': 'TimeWindowCompactionStrategy'}";
    assert!(warnings(windows)[0].contains("no default_time_to_live"));
    assert!(run(&format!("{windows} AND default_time_to_live = 1")).unwrap().warnings.is_empty());
}

#[test]
fn types_are_limited_in_depth_and_in_size() {
    let chain = |length: usize, fields: &[&str]| {
        let link = |n: usize| {
            let fields: Vec<_> =
                fields.iter().map(|field| format!("{field} frozen<t{n}>")).collect();
            format!("CREATE TYPE t{} ({});", n + 1, fields.join(", "))
        };
        run(&format!("CREATE TYPE t0 (v int); {}", (0..length).map(link).collect::<String>()))
    };
    assert!(chain(60, &["a"]).is_ok());
    assert!(chain(70, &["a"]).unwrap_err().message.contains("64 levels"));
    assert!(chain(60, &["a", "b"]).unwrap_err().message.contains("100000 types"));
    let tuple = |fields: usize| {
        run(&format!(
            "CREATE TABLE t (k int PRIMARY KEY, v tuple<int{}>)",
            ",int".repeat(fields - 1)
        ))
    };
    assert!(tuple(32_768).is_ok());
    assert!(tuple(65_536).unwrap_err().message.contains("65535 fields"));
}
