use std::time::Duration;

use super::Reader;

const COLUMNS: &str =
    "(k int, c int, s int STATIC, v int, l list<int>, m map<int, int>, PRIMARY KEY (k, c))";
const TARGETS: [&str; 7] = ["c", "s", "v", "l", "m", "KEYS(m)", "ENTRIES(m)"];

/// Random writes go to a table with indexes and to one without, and both must then answer alike.
#[test]
fn an_index_finds_what_filtering_finds() {
    for (seed, class) in [(1, ""), (2, "USING 'sai'"), (3, "USING 'sai'")] {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut reader =
            Reader::start(&format!("CREATE TABLE plain {COLUMNS}; CREATE TABLE indexed {COLUMNS}"));
        let mut found = 0;
        for step in 0..400 {
            // Each index is built over the rows that there are by then.
            if let Some(target) = TARGETS.get(step / 20).filter(|_| step % 20 == 0) {
                reader.run(&format!("CREATE INDEX ON indexed ({target}) {class}"));
            }
            let write = write(&mut random);
            for table in ["plain", "indexed"] {
                reader.run(&write.replace("TABLE", table));
            }
            let clause = format!("{} ALLOW FILTERING", relations(&mut random));
            let expected = reader.run(&format!("SELECT * FROM plain WHERE {clause}"));
            let rows = reader.rest(
                &format!("SELECT * FROM indexed WHERE {clause}"),
                random.i32(1..20),
                None,
            );
            assert_eq!(rows, expected, "seed {seed}, step {step}: {clause}");
            found += rows.len();
        }
        assert!(found > 400, "only {found} rows were found");
    }
}

fn write(random: &mut fastrand::Rng) -> String {
    let [a, b] = [(); 2].map(|()| random.u8(..4));
    let (k, c) = (random.u8(..8), random.u8(..12));
    let row = format!("WHERE k = {k} AND c = {c}");
    match random.u8(..20) {
        0 => format!("DELETE FROM TABLE WHERE k = {k} AND c > {c}"),
        1 => format!("DELETE FROM TABLE {row}"),
        2 => format!("DELETE v, m[{a}] FROM TABLE {row}"),
        3 => format!("UPDATE TABLE SET l = l - [{a}], m = m - {{{b}}} {row}"),
        4 => format!("UPDATE TABLE USING TIMESTAMP 1 SET v = {a}, m[{a}] = {b} {row}"),
        5 if a == 0 => format!("DELETE FROM TABLE WHERE k = {k}"),
        5..=7 => format!("UPDATE TABLE SET s = {a} WHERE k = {k}"),
        8..=12 => format!("UPDATE TABLE SET l = l + [{a}], m[{a}] = {b} {row}"),
        _ => format!("UPDATE TABLE SET v = {a}, l = [{a}, {b}], m = {{{b}: {a}}} {row}"),
    }
}

fn relations(random: &mut fastrand::Rng) -> String {
    let mut pick =
        |forms: &[&str]| format!("{} {}", forms[random.usize(..forms.len())], random.u8(..4));
    let mut relations = vec![
        pick(&["v =", "v >", "v <="]),
        pick(&["s =", "s >="]),
        pick(&["c =", "c >"]),
        pick(&["l CONTAINS", "m CONTAINS", "m CONTAINS KEY", "m[1] ="]),
        pick(&["k ="]),
    ];
    random.shuffle(&mut relations);
    relations[..random.usize(1..=2)].join(" AND ")
}

#[test]
fn an_index_does_not_return_what_has_expired() {
    let mut reader = Reader::start(
        "CREATE TABLE t (k int PRIMARY KEY, v int); CREATE INDEX ON t (v);
         INSERT INTO t (k) VALUES (1); UPDATE t USING TTL 60 SET v = 7 WHERE k = 1",
    );
    assert_eq!(reader.run("SELECT k FROM t WHERE v = 7"), ["1"]);
    reader.server.clock().advance(Duration::from_secs(61));
    assert_eq!(reader.run("SELECT k FROM t WHERE v = 7"), [""; 0]);
}

/// Tombstones show what a read walks over, with no need to time it.
#[test]
fn a_lookup_does_not_walk_the_rows_between_its_matches() {
    let mut reader = Reader::start(
        "CREATE TABLE t (k int, c int, v int, PRIMARY KEY (k, c)); CREATE INDEX ON t (v) USING 'sai'",
    );
    let many = super::numbers(2000);
    reader.run(&format!("DELETE v FROM t WHERE k IN ({many}) AND c = 0"));
    reader.run(&format!("DELETE v FROM t WHERE k = 1 AND c IN ({many})"));
    reader.run("UPDATE t SET v = 7 WHERE k = 1 AND c IN (5, 1999)");
    for clause in ["v = 7", "v > 0", "k = 1 AND v = 7"] {
        let select = format!("SELECT c FROM t WHERE {clause}");
        assert_eq!(reader.run(&select), ["5", "1999"]);
        assert_eq!(reader.warnings(&select), [""; 0]);
    }
    assert_eq!(reader.warnings("SELECT c FROM t WHERE v IN (7, 8) ALLOW FILTERING").len(), 1);
}

#[test]
fn a_snapshot_has_its_own_index() {
    let mut original = Reader::start(
        "CREATE TABLE t (k int PRIMARY KEY, v int); CREATE INDEX ON t (v); INSERT INTO t (k, v) VALUES (1, 7)",
    );
    let mut copy = Reader::of(original.server.snapshot().start().unwrap());
    original.run("UPDATE t SET v = 8 WHERE k = 1");
    assert_eq!(copy.run("SELECT k FROM t WHERE v = 7"), ["1"]);
    assert_eq!(original.run("SELECT k FROM t WHERE v = 7"), [""; 0]);
}
