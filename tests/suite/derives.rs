//! `Row`, `Udt` and `Value` on rows built in memory.

use std::borrow::Cow;
use std::collections::BTreeMap;

use helenus::row::{Columns, RowIter};
use helenus::value::{ValueErrorKind, from_bytes, to_bytes};
use helenus::{
    Binds, CqlType, CqlValue, FromRow, MaybeUnset, RawRow, Row, Udt, UntypedRow, Value, ValueError,
};
use helenus_protocol::ColumnSpec;
use helenus_tests::values::{parse_type, udt};

/// Columns from text such as `id int; name text`.
fn columns(text: &str) -> Columns {
    let column = |text: &str| {
        let (name, ty) = text.trim().split_once(' ').unwrap();
        ColumnSpec {
            keyspace: "test".into(),
            table: "t".into(),
            name: name.into(),
            ty: parse_type(ty),
        }
    };
    Columns::new(text.split(';').map(column).collect())
}

fn bind(columns: &Columns, values: impl Binds) -> Result<Vec<u8>, ValueError> {
    let mut cells = Vec::new();
    (&values as &dyn Binds).bind(columns, &mut cells).map(|()| cells)
}

fn read<'a, T: FromRow<'a>>(columns: &'a Columns, cells: &'a [u8]) -> Result<T, ValueError> {
    let mut rows = RowIter::new(columns, 1, cells)?;
    let row = rows.next().unwrap();
    assert!(rows.remaining_bytes().is_empty());
    row
}

#[derive(Row, Debug, PartialEq)]
struct User {
    id: i32,
    name: String,
}

#[test]
fn a_struct_matches_by_name_in_any_order_and_skips_other_columns() {
    let user = User { id: 1, name: "Ada".into() };
    let (same, other) = (columns("id int; name text"), columns("name text; age int; id smallint"));
    assert_eq!(read::<User>(&same, &bind(&same, (1, "Ada")).unwrap()).unwrap(), user);
    assert_eq!(read::<User>(&other, &bind(&other, ("Ada", 36, 1_i16)).unwrap()).unwrap(), user);

    let markers = columns("name text; id bigint; name text");
    assert_eq!(bind(&markers, &user).unwrap(), bind(&markers, ("Ada", 1, "Ada")).unwrap());
}

#[test]
fn one_set_of_columns_serves_several_types() {
    let columns = columns("id int; name text");
    let cells = bind(&columns, (1, "Ada")).unwrap();
    for _ in 0..2 {
        assert_eq!(read::<(i64, &str)>(&columns, &cells).unwrap(), (1, "Ada"));
        assert_eq!(read::<User>(&columns, &cells).unwrap().id, 1);
        assert!(read::<(i16, &str)>(&columns, &cells).is_err());
        assert!(bind(&columns, (1_i64, "Ada")).is_err());
    }
}

#[test]
fn errors_name_the_column_both_types_and_the_fix() {
    let message = |columns: &Columns, values: &dyn Binds| {
        read::<User>(columns, &bind(columns, values).unwrap()).unwrap_err().to_string()
    };
    let plain = columns("id int; name text");
    assert_eq!(
        message(&plain, &(1, None::<&str>)),
        "column `name` (text) cannot be read as `String`: it is null; use `Option<String>`"
    );
    assert_eq!(
        message(&columns("id bigint; name text"), &(1, "")),
        "column `id` (bigint) cannot be read as `i32`: the types differ; use `i64` for bigint"
    );
    assert_eq!(
        message(&columns("id int; nmae text"), &(1, "")),
        "the result has no column `name` for `User`; did you mean `nmae`?"
    );
    assert_eq!(
        bind(&plain, (1,)).unwrap_err().to_string(),
        "the statement has 2 markers (id, name), and 1 value is bound; give one value per marker"
    );
    assert_eq!(
        bind(&columns("[limit] int"), User { id: 1, name: String::new() }).unwrap_err().to_string(),
        "`User` has no field for the marker `[limit]`; write the marker as `:field`"
    );
    assert_eq!(bind(&plain, ("1", "")).unwrap_err().column(), Some("id"));
    assert!(bind(&plain, ()).is_err());
    assert!(bind(&plain, vec![CqlValue::Null; 3]).is_err());
    assert!(read::<(i32,)>(&plain, &bind(&plain, (1, "")).unwrap()).is_err());
}

#[test]
fn null_and_unset_have_their_own_lengths() {
    let cells = bind(&columns("a int; b int"), (None::<i32>, MaybeUnset::<i32>::Unset));
    assert_eq!(hex::encode(cells.unwrap()), "fffffffffffffffe");
}

#[test]
fn a_bad_value_spoils_one_row_and_bad_bytes_end_the_page() {
    let columns = columns("id int; name text");
    let rows = [(1, None), (2, Some("Bo")), (3, Some("Cy"))];
    let cells = rows.map(|row| bind(&columns, row).unwrap()).concat();
    let mut page = RowIter::<User>::new(&columns, 3, &cells).unwrap();
    assert_eq!(page.next().unwrap().unwrap_err().kind(), ValueErrorKind::Absent);
    let resumed = RowIter::<User>::new(&columns, page.len(), page.remaining_bytes()).unwrap();
    assert_eq!(resumed.map(|user| user.unwrap().id).collect::<Vec<_>>(), [2, 3]);

    let cut = RowIter::<RawRow<'_>>::new(&columns, 4, &cells[..cells.len() - 1]).unwrap();
    assert_eq!(cut.map(|row| row.is_ok()).collect::<Vec<_>>(), [true, true, false]);
    assert!(RowIter::<User>::new(&columns, usize::MAX, &cells).is_err());
}

#[test]
fn untyped_rows_read_by_name_and_position() {
    let columns = columns("id int; tags set<text>");
    let cells = bind(&columns, [CqlValue::Int(1), CqlValue::Null]).unwrap();
    let raw = read::<RawRow<'_>>(&columns, &cells).unwrap();
    assert_eq!((raw.get::<i64>("id").unwrap(), raw.get::<Vec<&str>>(1).unwrap()), (1, vec![]));
    assert!(raw.get::<String>("id").is_err() && raw.get::<i32>(2).is_err());
    let owned = read::<UntypedRow>(&columns, &cells).unwrap();
    assert_eq!(owned.get("id").unwrap(), &CqlValue::Int(1));
    assert!(owned.get("tag").unwrap_err().to_string().contains("did you mean `tags`?"));
    assert_eq!(serde_json::to_string(&owned).unwrap(), r#"{"id":1,"tags":null}"#);
}

mod as_bigint {
    use std::num::TryFromIntError;

    pub(super) type Stored = i64;

    pub(super) fn encode(value: &u64) -> Result<i64, TryFromIntError> {
        (*value).try_into()
    }

    pub(super) fn decode(stored: i64) -> Result<u64, TryFromIntError> {
        stored.try_into()
    }
}

#[derive(Row, Debug, PartialEq)]
#[cql(rename_all = "camelCase")]
struct Everything {
    #[cql(flatten)]
    user: User,
    #[cql(rename = "kind")]
    r#type: String,
    #[cql(with = as_bigint)]
    byte_count: u64,
    #[cql(json)]
    extra: Option<BTreeMap<String, u8>>,
    #[cql(default)]
    visits: i32,
    #[cql(default = "ten")]
    rank: i32,
    #[cql(skip)]
    cached: Vec<u64>,
}

fn ten() -> i32 {
    10
}

#[test]
fn field_attributes_work_both_ways() {
    let columns = columns("extra text; name text; byteCount bigint; kind text; id int; visits int");
    let cells = bind(&columns, (r#"{"a":1}"#, "Ada", 5, "admin", 1, 2)).unwrap();
    let mut row = read::<Everything>(&columns, &cells).unwrap();
    let expected = Everything {
        user: User { id: 1, name: "Ada".into() },
        r#type: "admin".into(),
        byte_count: 5,
        extra: Some([("a".into(), 1)].into()),
        visits: 2,
        rank: 10,
        cached: Vec::new(),
    };
    assert_eq!(row, expected);
    assert_eq!(bind(&columns, &row).unwrap(), cells);

    let nulls = bind(&columns, (None::<&str>, "Ada", 5, "admin", 1, None::<i32>)).unwrap();
    row = read(&columns, &nulls).unwrap();
    assert_eq!((&row.extra, row.visits), (&None, 0));
    assert!(bind(&columns, &row).unwrap().starts_with(&[0xFF; 4]));
    row.byte_count = u64::MAX;
    let error = bind(&columns, &row).unwrap_err().to_string();
    assert!(
        error.starts_with("column `byteCount` (bigint) cannot be written from `u64`: "),
        "{error}"
    );
}

#[test]
fn structs_may_borrow_be_generic_or_go_one_way() {
    #[derive(Row)]
    struct Borrowing<'a, 'b, T, const N: usize> {
        a: &'a str,
        b: &'b str,
        c: Cow<'a, str>,
        d: [T; N],
    }
    #[derive(Row)]
    struct OnlyBinds<'a> {
        d: &'a [f32],
        a: MaybeUnset<&'a str>,
    }
    let all = columns("a text; b text; c text; d vector<float, 2>");
    let cells = bind(&all, ("a", "b", "c", [1_f32, 2.0])).unwrap();
    let row = read::<Borrowing<'_, '_, f32, 2>>(&all, &cells).unwrap();
    assert!(cells.as_ptr_range().contains(&row.a.as_ptr()) && matches!(row.c, Cow::Borrowed("c")));
    assert_eq!(bind(&all, &row).unwrap(), cells);

    let some = columns("a text; d list<float>");
    let values = OnlyBinds { d: &row.d, a: MaybeUnset::Set(row.b) };
    assert_eq!(bind(&some, values).unwrap(), bind(&some, ("b", row.d)).unwrap());
}

#[derive(Udt, Row, Debug, PartialEq)]
struct Address {
    city: String,
    zip: Option<i32>,
}

fn address(fields: &[&str]) -> CqlType {
    udt(
        "address",
        fields.iter().map(|name| (*name, parse_type(if *name == "zip" { "int" } else { "text" }))),
    )
}

#[test]
fn udt_fields_match_by_name_and_missing_trailing_ones_are_null() {
    let (home, ty) = (Address { city: "Troy".into(), zip: Some(1) }, address(&["zip", "city"]));
    let bytes = to_bytes(&home, &ty).unwrap().unwrap();
    assert_eq!(hex::encode(&bytes), "00000004000000010000000454726f79");
    assert_eq!(from_bytes::<Address>(&ty, Some(&bytes)).unwrap(), home);

    let (grown, short) = (address(&["city", "zip"]), Some(&bytes[8..]));
    assert_eq!(from_bytes::<Address>(&grown, short).unwrap(), Address { zip: None, ..home });
    let fields = vec![("city".into(), "Troy".into()), ("zip".into(), CqlValue::Null)];
    assert_eq!(from_bytes::<CqlValue>(&grown, short).unwrap(), CqlValue::Udt(fields));
}

#[test]
fn a_struct_that_lacks_a_field_reads_but_writes_only_if_partial() {
    #[derive(Udt, Debug, PartialEq)]
    #[cql(partial)]
    struct Partial<T> {
        #[cql(flatten)]
        inner: T,
    }
    let (home, ty) =
        (Address { city: "Troy".into(), zip: None }, address(&["street", "city", "zip"]));
    let error = to_bytes(&home, &ty).unwrap_err().to_string();
    assert!(error.contains("would erase `street`") && error.contains("#[cql(partial)]"), "{error}");
    let partial = Partial { inner: home };
    let bytes = to_bytes(&partial, &ty).unwrap();
    assert_eq!(from_bytes::<Address>(&ty, bytes.as_deref()).unwrap(), partial.inner);
    assert_eq!(from_bytes::<Partial<Address>>(&ty, bytes.as_deref()).unwrap(), partial);
    assert!(to_bytes(&partial, &address(&["city"])).unwrap_err().to_string().contains("`zip`"));
}

#[test]
fn an_error_inside_a_udt_gives_the_way_to_it() {
    let ty = CqlType::list(address(&["city", "zip"]));
    let bytes = to_bytes(&[CqlValue::Udt(Vec::new())], &ty).unwrap();
    assert_eq!(
        from_bytes::<Vec<Address>>(&ty, bytes.as_deref()).unwrap_err().to_string(),
        "the value (list<frozen<address>>) cannot be read as `Vec<Address>`: element 0: \
         field `city` (text) cannot be read as `String`: it is null; use `Option<String>`"
    );
    let typo = [CqlValue::Udt(vec![("cty".into(), CqlValue::Null)])];
    assert!(to_bytes(&typo, &ty).unwrap_err().to_string().contains("did you mean `city`?"));
}

#[test]
fn newtypes_and_enums_are_values() {
    #[derive(Value, Debug, PartialEq)]
    struct Tags<T>(Vec<T>);
    #[derive(Value, Debug, PartialEq)]
    struct Size {
        #[cql(with = "as_bigint")]
        bytes: u64,
    }
    #[derive(Value, Debug, PartialEq)]
    #[cql(rename_all = "snake_case")]
    enum Status {
        OnHold,
        #[cql(rename = "ok")]
        Done,
    }
    #[derive(Value, Debug, PartialEq)]
    #[repr(i16)]
    enum Level {
        Low = -1,
        High = 7,
    }
    type All = (Tags<i32>, Size, Status, Status, Level, Level);

    let columns = columns("a list<int>; b bigint; c text; d ascii; e smallint; f smallint");
    let all =
        (Tags(vec![1]), Size { bytes: 2 }, Status::OnHold, Status::Done, Level::Low, Level::High);
    let cells = bind(&columns, &all).unwrap();
    assert_eq!(cells, bind(&columns, ([1], 2, "on_hold", "ok", -1_i16, 7_i16)).unwrap());
    assert_eq!(read::<All>(&columns, &cells).unwrap(), all);
    assert_eq!(from_bytes::<Tags<i32>>(&parse_type("list<int>"), None).unwrap(), Tags(Vec::new()));
    assert_eq!(
        from_bytes::<Status>(&CqlType::Text, Some(b"secret")).unwrap_err().to_string(),
        r#"the value (text) cannot be read as `Status`: it is none of ["on_hold", "ok"]; add a variant for it"#
    );
}
