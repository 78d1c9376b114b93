//! Terms for which Cassandra has no answer to record: geospatial types, our limits, and its crashes.

use helenus_tests::golden::Player;
use helenus_testserver::TestServer;

/// Runs statements on a table with one row.
struct Table {
    player: Player,
    _server: TestServer,
}

impl Table {
    fn with(columns: &str) -> Self {
        let server = TestServer::start().unwrap();
        let mut table = Self { player: Player::on(&server, "terms").unwrap(), _server: server };
        table.run(&format!("CREATE TABLE t (k int PRIMARY KEY, {columns})"));
        assert_eq!(table.run("INSERT INTO t (k) VALUES (1)"), "");
        table
    }

    /// The last line of the answer.
    fn run(&mut self, request: &str) -> String {
        self.player.play(request).unwrap().pop().unwrap_or_default()
    }

    fn set(&mut self, column: &str, term: &str) -> String {
        self.run(&format!("UPDATE t SET {column} = {term} WHERE k = 1"))
    }

    fn select(&mut self, selector: &str) -> String {
        self.run(&format!("SELECT {selector} FROM t"))
    }
}

const SHAPES: &str = "p 'PointType', l 'LineStringType', g 'PolygonType', ps list<'PointType'>";

#[track_caller]
fn assert_refused(answer: &str, cause: &str) {
    assert!(
        answer.starts_with("error")
            && !answer.starts_with("error server")
            && answer.contains(cause),
        "{answer:.300}"
    );
}

#[test]
fn a_point_is_stored_as_little_endian_wkb() {
    let mut table = Table::with(SHAPES);
    for text in ["'POINT(1 2)'", "' point ( 1.0  2e0 ) '", "from_json('\"POINT (1 2)\"')"] {
        assert_eq!(table.set("p", text), "");
        assert_eq!(table.select("p"), "0x0101000000000000000000f03f0000000000000040");
    }
}

#[test]
fn shapes_read_back_as_wkt() {
    let mut table = Table::with(SHAPES);
    for (column, written, read) in [
        ("p", "POINT EMPTY", "POINT EMPTY"),
        ("l", "LINESTRING(0 0,1.5 -1)", "LINESTRING (0 0, 1.5 -1)"),
        ("l", "linestring empty", "LINESTRING EMPTY"),
        ("g", "POLYGON EMPTY", "POLYGON EMPTY"),
        ("g", "POLYGON((0 0, 1 0, 1 1))", "POLYGON ((0 0, 1 0, 1 1, 0 0))"),
        (
            "g",
            "POLYGON((0 0, 9 9, 9 0, 0 0), (5 1, 8 1, 8 4, 5 1))",
            "POLYGON ((0 0, 9 0, 9 9, 0 0), (5 1, 8 4, 8 1, 5 1))",
        ),
    ] {
        assert_eq!(table.set(column, &format!("'{written}'")), "");
        assert_eq!(table.select(&format!("to_json({column})")), format!("'\"{read}\"'"));
    }
}

#[test]
fn malformed_shapes_are_refused() {
    let mut table = Table::with(SHAPES);
    for text in [
        "POINT(1)",
        "POINT(1 2 3)",
        "POINT(1 2",
        "POINT(1 2) x",
        "POINT(NaN 1)",
        "LINESTRING(0 0, 1 1)",
    ] {
        assert_refused(&table.set("p", &format!("'{text}'")), "such as 'POINT (1 2)'");
    }
    assert_refused(&table.set("p", "'POINT(1 2, 3 4)'"), "one position");
    assert_refused(&table.set("l", "'LINESTRING(0 0)'"), "at least two");
    assert_refused(&table.set("g", "'POLYGON((0 0, 1 1))'"), "at least three");
    assert_refused(&table.set("l", "0x0102000000ffffffff"), "not the WKB of a LINESTRING");
    table.run("@prepare UPDATE t SET ps = ? WHERE k = 1");
    assert_refused(&table.run(r"@execute [b'\x01\x01\x00\x00\x00']"), "not the WKB of a POINT");
}

#[test]
fn a_host_name_is_not_looked_up() {
    assert_refused(&Table::with("i inet").set("i", "'host.invalid'"), "not looked up");
}

#[test]
fn numbers_past_the_limits_are_refused() {
    let mut table = Table::with("v varint, n decimal");
    assert_eq!(table.set("v", &"9".repeat(5000)), "");
    assert_refused(&table.set("v", &"9".repeat(100_001)), "more than 100000 digits");
    assert_refused(&table.select("log(v)"), "more than 1000 digits");
    assert_eq!(table.set("n", "from_json('\"1e2000000000\"')"), "");
    assert_eq!(
        table.select("CAST(n AS text), CAST(n AS int), CAST(n AS double)"),
        "'1E+2000000000' | 0 | inf"
    );
    assert_eq!(table.select("n + 1 - n"), "0e1999990001");
    for selector in ["n % 7", "n / 7", "round(n)", "sum(n)"] {
        assert_refused(&table.select(selector), "more than 100000 digits");
    }
    assert_refused(&table.select("n * n"), "does not fit 32 bits");
    assert_refused(&table.select("exp(n)"), "does not fit 32 bits");
}

#[test]
fn the_deepest_terms_are_resolved() {
    let mut table = Table::with("b bigint, l list<int>");
    assert_eq!(table.set("b", &["1"; 60].join(" + ")), "");
    assert_eq!(table.select(&["b"; 60].join(" + ")), "3600");
    assert_eq!(table.select(&format!("{}b{}", "abs(".repeat(60), ")".repeat(60))), "60");
    assert_eq!(table.select(&format!("{}b{}", "mask_null(".repeat(60), ")".repeat(60))), "null");
    let json = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    assert_refused(&table.set("l", &format!("from_json('{json}')")), "does not fit");
}

#[test]
fn what_crashes_cassandra_gets_an_answer() {
    let mut table = Table::with("p tuple<int, int>, m map<int, int>, u timeuuid");
    table.set("p", "(5)");
    assert_eq!(table.select("to_json(p)"), "'[5, null]'");
    assert_refused(&table.select("m[null]"), "needs a value");
    assert_refused(&table.select("log((decimal) 0)"), "only a positive number");
    assert_refused(&table.select("CAST((double) NaN AS decimal)"), "NaN is not a decimal");
    assert_eq!(
        table.select("(timestamp) 0 + 1mo700h"),
        ((31 * 24 + 700) * 3_600_000_i64).to_string()
    );
    assert_eq!(
        table.player.play("SELECT max(u) AS last FROM t").unwrap(),
        ["[last timeuuid]", "null"]
    );
}

#[test]
fn a_mistyped_function_or_field_gets_a_suggestion() {
    let mut table = Table::with("v int");
    assert_refused(&table.select("to_jsn(v)"), "did you mean `to_json`");
    assert_refused(&table.select("blob_as_itn(v)"), "did you mean `blob_as_int`");
    table.run("CREATE TYPE place (street text)");
    assert_refused(&table.select("(place) {stret: 'a'}"), "did you mean `street`");
}
