//! Nesting. The parser, the driver and the builder's scripts run on the test's own 2 MiB of stack.

use helenus::value::{from_bytes, to_bytes};
use helenus::{CqlType, CqlValue, ErrorKind, query};
use helenus_cql::syntax::{MAX_NESTING, parse};
use helenus_protocol::MAX_TYPE_DEPTH;
use helenus_protocol::frame::Envelope;
use helenus_protocol::message::{ColumnBlock, Response, ResponseExtras, Rows};

use super::*;

/// Each way to nest: a statement, the shell that repeats in it, and the core.
const SHAPES: [(&str, &str, &str); 16] = [
    ("UPDATE t SET v = @ WHERE k = 1", "(@)", "1"),
    ("UPDATE t SET v = @ WHERE k = 1", "abs(@)", "1"),
    ("UPDATE t SET v = @ WHERE k = 1", "(int) @", "1"),
    ("UPDATE t SET v = @ WHERE k = 1", "@ * 1", "1"),
    ("UPDATE t SET v = @ WHERE k = 1", "-(@)", "1"),
    ("UPDATE t SET s = @ WHERE k = 1", "{a: @}", "1"),
    ("UPDATE t SET v = 1 WHERE k = 1 IF @", "(@)", "v = 1"),
    ("SELECT v FROM t WHERE @", "(@)", "k = 1"),
    ("SELECT @ FROM t", "@ + v", "v"),
    ("SELECT @ FROM t", "[@]", "v"),
    ("SELECT @ FROM t", "{@}", "v"),
    ("SELECT @ FROM t", "(@, v)", "v"),
    ("SELECT @ FROM t", "CAST(@ AS int)", "v"),
    ("SELECT @ FROM t", "mask_null(@)", "v"),
    ("SELECT @ FROM t", "@.f", "v"),
    ("CREATE TYPE deep (f @)", "tuple<@>", "int"),
];

fn statement((text, shell, core): (&str, &str, &str), depth: usize) -> String {
    text.replace('@', &nest(shell, depth, core))
}

#[test]
fn the_deepest_statements_fit_the_stack_and_deeper_ones_are_refused() {
    capped(|bench| {
        for shape in SHAPES {
            let mut texts = (0..=MAX_NESTING).rev().map(|depth| statement(shape, depth));
            let deepest = texts.find(|text| parse(text).is_ok()).unwrap();
            let scripted = TestServer::builder().schema(TABLE).schema(&deepest).start();
            connected(bench, async |db| {
                let sent = query(&deepest, ()).execute(&db).await;
                assert!(sent.is_ok() == scripted.is_ok() || deepest.contains(" IF "), "{sent:?}");
                let endless = query(statement(shape, 20_000), ()).execute(&db).await;
                assert_eq!(endless.unwrap_err().kind(), ErrorKind::Syntax);
            });
        }
        bench.run("UPDATE t SET v = 1 WHERE k = 1");
        assert_eq!(bench.rows(&statement(SHAPES[8], 60)), ["61"]);
        bench.refuses(&statement(SHAPES[8], 64), "more than 64 levels");
    });
}

#[test]
fn the_deepest_type_works_as_a_key_as_json_and_inside_the_deepest_selector() {
    capped(|bench| {
        let (ty, value) = (nest("tuple<@>", 63, "int"), nest("(@)", 63, "1"));
        let script =
            format!("CREATE TABLE d (k {ty} PRIMARY KEY); INSERT INTO d (k) VALUES ({value})");
        bench.server = TestServer::builder().schema(TABLE).schema(script).start().unwrap();
        bench.client = RawClient::connect(bench.server.address(), Version::V4).unwrap();
        bench.run("USE test");
        assert!(bench.server.dump().contains(&value));
        let json = format!("{{\"k\": {}}}", nest("[@]", 63, "1"));
        bench.run(&format!("INSERT INTO d JSON '{json}'"));
        assert_eq!(bench.rows("SELECT JSON * FROM d"), [format!("'{json}'")]);
        connected(bench, async |db| {
            let text = format!("SELECT {} FROM d", nest("[@]", 63, "k"));
            let (value,): (CqlValue,) = query(text, ()).one(&db).await.unwrap();
            assert_eq!(serde_json::to_string(&value).unwrap(), nest("[@]", 126, "1"));
        });
    });
}

#[test]
fn types_cannot_go_deeper_by_name_by_class_or_in_json() {
    capped(|bench| {
        bench.run("CREATE TYPE u0 (f int)");
        for depth in 1..64 {
            bench.run(&format!("CREATE TYPE u{depth} (f frozen<u{}>)", depth - 1));
        }
        bench.refuses("CREATE TYPE u64 (f frozen<u63>, g tuple<u63>)", "at most 64 levels");
        for shell in ["ListType(@)", "CompositeType(@)", "CompositeType(TupleType(@))"] {
            bench.refuses(
                &format!("CREATE TYPE c (f '{}')", nest(shell, 2000, "Int32Type")),
                "class",
            );
        }
        let endless = nest("[@]", 100_000, "1");
        bench.refuses(&format!("INSERT INTO t JSON '{{\"k\": 1, \"s\": {endless}}}'"), "JSON");
    });
}

#[test]
fn the_driver_reads_the_deepest_type_that_the_wire_may_carry() {
    let decode = |depth| {
        let ty = (0..depth).fold(CqlType::Int, |ty, _| CqlType::list(ty));
        let spec = helenus_protocol::ColumnSpec {
            keyspace: "k".into(),
            table: "t".into(),
            name: "c".into(),
            ty,
        };
        let (columns, mut wire) = (Some(ColumnBlock::new(&[spec], Version::V5)), Vec::new());
        let rows = Response::Rows(Rows { column_count: 1, columns, ..Rows::default() });
        rows.encode(Version::V5, 0, &ResponseExtras::default(), &mut wire);
        match Response::decode(&Envelope::split_off(&mut &wire[..]).unwrap())?.0 {
            Response::Rows(rows) => Ok(rows.columns.unwrap().specs()?.remove(0).ty),
            other => Err(helenus_protocol::Malformed::new(format!("{other:?}"))),
        }
    };
    alone(|| {
        let ty = decode(MAX_TYPE_DEPTH).unwrap();
        let value =
            (0..MAX_TYPE_DEPTH).fold(CqlValue::Int(1), |value, _| CqlValue::List(vec![value]));
        let bytes = to_bytes(&value, &ty).unwrap();
        assert_eq!(from_bytes::<CqlValue>(&ty, bytes.as_deref()).unwrap(), value);
        assert!(decode(MAX_TYPE_DEPTH + 1).unwrap_err().to_string().contains("more than 128 deep"));
    });
}
