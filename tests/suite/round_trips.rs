//! Every type as a literal and as a bound value, in both protocol versions, on the test server or
//! the cluster at `HELENUS_URL`.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Debug;
use std::net::IpAddr;
use std::time::SystemTime;

use helenus::bigdecimal::BigDecimal;
use helenus::bytes::Bytes;
use helenus::chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta, Utc};
use helenus::num_bigint::BigInt;
use helenus::uuid::Uuid;
use helenus::{
    Counter, CqlType, CqlValue, Date, Decode, Duration, Encode, ErrorKind, Json, MaybeEmpty,
    MaybeUnset, Session, Time, TimeUuid, Timestamp, Udt, query,
};
use helenus_tests::TestDb;
use helenus_tests::values::{random_type, random_value};

#[derive(Udt, Debug, PartialEq)]
struct Address {
    zip: Option<i32>,
    city: String,
    tags: BTreeSet<String>,
}

/// A table with a column for each type, named by the type's text.
struct Zoo {
    sessions: [Session; 2],
    _db: TestDb,
}

impl Zoo {
    async fn new(types: &[&str]) -> Self {
        let types: BTreeSet<_> = types.iter().collect();
        let columns: String = types.iter().map(|ty| format!(", \"{ty}\" {ty}")).collect();
        let schema = format!(
            "CREATE TYPE address (city text, zip int, tags frozen<set<text>>);
             CREATE TABLE zoo (k int PRIMARY KEY{columns})"
        );
        let db = TestDb::new(&schema).await;
        Self { sessions: db.each_version().await, _db: db }
    }

    /// Writes the literal, the value and the value untyped, and expects the value back from each.
    async fn check<T>(&self, ty: &str, literal: &str, value: T)
    where
        T: Encode + for<'a> Decode<'a> + PartialEq + Debug + Sync,
    {
        let insert = |value: &str| format!("INSERT INTO zoo (k, \"{ty}\") VALUES (?, {value})");
        let select = |k: i32| query(format!("SELECT \"{ty}\" FROM zoo WHERE k = ?"), (k,));
        for db in &self.sessions {
            query(insert(literal), (1,)).execute(db).await.expect(literal);
            query(insert("?"), (2, &value)).execute(db).await.expect(literal);
            let (untyped,): (CqlValue,) = select(1).one(db).await.expect(literal);
            query(insert("?"), (3, &untyped)).execute(db).await.expect(literal);
            for k in 1..=3 {
                assert_eq!(
                    select(k).one::<(T,)>(db).await.expect(literal).0,
                    value,
                    "{ty}, row {k}"
                );
                assert_eq!(
                    select(k).one::<(CqlValue,)>(db).await.unwrap().0,
                    untyped,
                    "{ty}, row {k}"
                );
            }
        }
    }
}

macro_rules! round_trips {
    ($name:ident: $($ty:literal $literal:literal => $value:expr;)*) => {
        #[tokio::test]
        async fn $name() {
            let zoo = Zoo::new(&[$($ty),*]).await;
            $(zoo.check($ty, $literal, $value).await;)*
        }
    };
}

fn parse<T: std::str::FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

fn text(text: &str) -> String {
    text.to_owned()
}

round_trips! { text_and_bytes:
    "ascii" "'it''s'" => text("it's");
    "text" "'Ἕλενος 🐴'" => Box::<str>::from("Ἕλενος 🐴");
    "varchar" "''" => std::sync::Arc::<str>::from("");
    "text" r#"'{"a":[1]}'"# => Json(BTreeMap::from([(text("a"), vec![1_u8])]));
    "blob" "0x00ff" => vec![0_u8, 255];
    "blob" "0x00ff" => [0_u8, 255];
    "blob" "0x" => Bytes::new();
    "'org.apache.cassandra.db.marshal.LexicalUUIDType'" "0x000102030405060708090a0b0c0d0e0f" => (0..16).collect::<Vec<u8>>();
    "boolean" "true" => true;
    "inet" "'127.0.0.1'" => parse::<IpAddr>("127.0.0.1");
    "inet" "'::1'" => parse::<IpAddr>("::1");
    "uuid" "f81d4fae-7dec-41d0-a765-00a0c91e6bf6" => parse::<Uuid>("f81d4fae-7dec-41d0-a765-00a0c91e6bf6");
    "timeuuid" "f81d4fae-7dec-11d0-a765-00a0c91e6bf6" => parse::<TimeUuid>("f81d4fae-7dec-11d0-a765-00a0c91e6bf6");
    "timeuuid" "min_timeuuid(1700000000000)" => TimeUuid::min_at(Timestamp(1_700_000_000_000));
    "timeuuid" "max_timeuuid(-5)" => TimeUuid::max_at(Timestamp(-5));
}

round_trips! { numbers:
    "tinyint" "-128" => i8::MIN;
    "smallint" "32767" => i16::MAX;
    "int" "-2147483648" => i32::MIN;
    "int" "null" => None::<i32>;
    "int" "blob_as_int(0x)" => MaybeEmpty::<i32>::Empty;
    "bigint" "1042342234234" => 1_042_342_234_234_i64;
    "bigint" "-9223372036854775808" => i64::MIN;
    "varint" "1042342234234" => BigInt::from(1_042_342_234_234_i64);
    "varint" "0" => BigInt::ZERO;
    "varint" "-340282366920938463463374607431768211456" => -BigInt::from(2).pow(128);
    "decimal" "-0.001" => parse::<BigDecimal>("-0.001");
    "decimal" "1.500e300" => parse::<BigDecimal>("1.500e300");
    "float" "1.5" => 1.5_f32;
    "float" "-Infinity" => f32::NEG_INFINITY;
    "double" "5e-324" => 5e-324_f64;
}

round_trips! { times:
    "timestamp" "'1969-12-31T23:59:59.999Z'" => parse::<DateTime<Utc>>("1969-12-31T23:59:59.999Z");
    "timestamp" "'1970-01-01 01:00:00+0100'" => SystemTime::UNIX_EPOCH;
    "timestamp" "9223372036854775807" => Timestamp(i64::MAX);
    "date" "'2024-02-29'" => parse::<NaiveDate>("2024-02-29");
    "date" "0" => Date(i32::MIN);
    "date" "4294967295" => Date(i32::MAX);
    "time" "'23:59:59.999999999'" => parse::<NaiveTime>("23:59:59.999999999");
    "time" "'00:00:00'" => Time(0);
    "duration" "-1y2mo3d4ns" => Duration { months: -14, days: -3, nanoseconds: -4 };
    "duration" "90s" => std::time::Duration::from_secs(90);
    "duration" "-1h" => TimeDelta::hours(-1);
}

round_trips! { collections:
    "list<int>" "[2, 1, 2]" => vec![2, 1, 2];
    "list<int>" "[]" => Vec::<i32>::new();
    "frozen<list<int>>" "[]" => Some(Vec::<i32>::new());
    "set<text>" "{'b', 'a'}" => HashSet::from([text("a"), text("b")]);
    "map<int, blob>" "{1: 0x, -1: 0x01}" => HashMap::from([(1, vec![]), (-1, vec![1_u8])]);
    "list<frozen<set<int>>>" "[{1, -1, 5, 3, -7, 9}]" => vec![HashSet::from([1, -1, 5, 3, -7, 9])];
    "map<frozen<list<int>>, frozen<map<text, int>>>" "{[1]: {'a': 2}}" =>
        BTreeMap::from([(vec![1], BTreeMap::from([(text("a"), 2)]))]);
    "tuple<int, tuple<text, boolean>>" "(null, ('a', true))" => (None::<i32>, (text("a"), true));
    "address" "{city: 'Troy', tags: {'old'}}" => Address { zip: None, city: text("Troy"), tags: [text("old")].into() };
    "list<frozen<address>>" "[{zip: 1, city: '', tags: {}}]" => vec![Address { zip: Some(1), city: text(""), tags: [].into() }];
}

round_trips! { vectors:
    "vector<float, 2>" "[1.5, -2]" => [1.5_f32, -2.0];
    "vector<double, 2>" "[1.5, -2]" => vec![1.5_f64, -2.0];
    "vector<bigint, 1>" "[1]" => [1_i64];
    "vector<boolean, 2>" "[true, false]" => [true, false];
    "vector<tinyint, 2>" "[1, -1]" => [1_i8, -1];
    "vector<smallint, 2>" "[1, -1]" => [1_i16, -1];
    "vector<date, 1>" "['1970-01-02']" => [Date(1)];
    "vector<time, 1>" "[5]" => [Time(5)];
    "vector<timestamp, 1>" "[5]" => [Timestamp(5)];
    "vector<text, 2>" "['a', 'bc']" => [text("a"), text("bc")];
    "vector<vector<int, 2>, 2>" "[[1, 2], [3, 4]]" => [[1, 2], [3, 4]];
    "vector<frozen<list<int>>, 2>" "[[1], [2, 3]]" => [vec![1], vec![2, 3]];
}

#[tokio::test]
async fn counters() {
    let db = TestDb::new("CREATE TABLE hits (k int PRIMARY KEY, n counter)").await;
    for (k, db) in (0..).zip(&db.each_version().await) {
        query("UPDATE hits SET n = n + 5 WHERE k = ?", (k,)).execute(db).await.unwrap();
        query("UPDATE hits SET n = n + ? WHERE k = ?", (Counter(-7), k)).execute(db).await.unwrap();
        query("UPDATE hits SET n = n - ? WHERE k = ?", (1, k)).execute(db).await.unwrap();
        let row = query("SELECT n, n FROM hits WHERE k = ?", (k,)).one(db).await.unwrap();
        assert_eq!((Counter(-3), -3_i64), row);
    }
}

#[tokio::test]
async fn random_values_of_random_types() {
    let is_storable = |ty: &CqlType| {
        !ty.contains(&|ty| matches!(ty, CqlType::Counter | CqlType::Duration | CqlType::Udt { .. }))
    };
    let mut random = fastrand::Rng::with_seed(7);
    let types = std::iter::repeat_with(|| random_type(&mut random, 3)).filter(is_storable);
    let types: Vec<_> = types.take(60).collect();
    let names: Vec<_> = types.iter().map(CqlType::to_string).collect();
    let zoo = Zoo::new(&names.iter().map(String::as_str).collect::<Vec<_>>()).await;
    for (ty, db) in types.iter().zip(zoo.sessions.iter().cycle()) {
        let value = random_value(&mut random, ty);
        let insert = query(format!("INSERT INTO zoo (k, \"{ty}\") VALUES (1, ?)"), (&value,));
        insert.execute(db).await.unwrap_or_else(|error| panic!("{ty}: {error}"));
        let select = query(format!("SELECT \"{ty}\" FROM zoo WHERE k = 1"), ());
        assert_eq!(select.one::<(CqlValue,)>(db).await.unwrap().0, value, "{ty}");
    }
}

#[tokio::test]
async fn unset_leaves_a_column_and_a_value_that_does_not_fit_changes_nothing() {
    let db = TestDb::new("CREATE TABLE t (k int PRIMARY KEY, a text, id timeuuid)").await;
    let write = "UPDATE t SET a = ?, id = ? WHERE k = 1";
    query(write, ("kept", None::<Uuid>)).execute(&db).await.unwrap();
    query(write, (MaybeUnset::<&str>::Unset, None::<Uuid>)).execute(&db).await.unwrap();
    let error = query(write, ("lost", Uuid::new_v4())).execute(&db).await.unwrap_err();
    assert_eq!((error.kind(), error.may_have_applied()), (ErrorKind::Value, false));
    assert!(
        error.to_string().starts_with("column `id` (timeuuid) cannot be written from `Uuid`: ")
    );
    assert_eq!(
        query("SELECT a FROM t", ()).all::<(String,)>(&db).await.unwrap(),
        [(text("kept"),)]
    );
}

#[tokio::test]
async fn a_value_stored_before_its_type_grew_has_null_new_fields() {
    let db = TestDb::new(
        "CREATE TYPE address (city text);
         CREATE TABLE t (k int PRIMARY KEY, a frozen<address>);
         INSERT INTO t (k, a) VALUES (1, {city: 'Troy'});
         ALTER TYPE address ADD zip int;
         ALTER TYPE address ADD tags frozen<set<text>>",
    )
    .await;
    let (typed, untyped): (Address, CqlValue) =
        query("SELECT a, a FROM t", ()).one(&db).await.unwrap();
    assert_eq!(typed, Address { zip: None, city: text("Troy"), tags: BTreeSet::new() });
    assert!(
        matches!(untyped, CqlValue::Udt(fields) if fields.len() == 3 && fields[2].1 == CqlValue::Null)
    );
}

#[tokio::test]
async fn a_point_is_written_as_text_or_a_value_and_read_as_a_value() {
    use geo_types::Point;
    let schema = "CREATE TABLE g (k int PRIMARY KEY, p 'PointType'); INSERT INTO g (k, p) VALUES (1, 'POINT (1 2)')";
    let server = helenus::testing::TestServer::builder().schema(schema).start().unwrap();
    let (db, point) =
        (helenus::Session::connect(server.url()).await.unwrap(), Point::new(1.0, 2.0));
    helenus::query("INSERT INTO g (k, p) VALUES (2, ?)", (point,)).execute(&db).await.unwrap();
    let stored = helenus::query("SELECT p FROM g", ()).all::<(Point,)>(&db).await.unwrap();
    assert_eq!(stored, [(point,); 2]);
}
