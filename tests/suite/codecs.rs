//! Rust values to bytes and back, with no server.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Debug;
use std::net::{IpAddr, Ipv4Addr};
use std::time::SystemTime;

use helenus::bigdecimal::BigDecimal;
use helenus::chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta, Utc};
use helenus::num_bigint::BigInt;
use helenus::uuid::Uuid;
use helenus::value::{ValueErrorKind, from_bytes, to_bytes};
use helenus::{
    Counter, CqlType, CqlValue, Date, Decode, Duration, Encode, Json, MaybeEmpty, MaybeUnset, Time,
    TimeUuid, Timestamp, ValueError,
};
use helenus_protocol::value::{compare, validate};
use helenus_tests::values::{parse_type, random_type, random_value};

fn write<T: Encode>(value: T, ty: &str) -> Result<String, ValueError> {
    to_bytes(&value, &parse_type(ty))
        .map(|bytes| bytes.map_or("null".into(), |bytes| hex::encode(&bytes)))
}

fn read<T: for<'a> Decode<'a>>(ty: &str, bytes: &str) -> Result<T, ValueError> {
    let bytes = (bytes != "null").then(|| hex::decode(bytes.replace(' ', "").as_bytes()).unwrap());
    from_bytes(&parse_type(ty), bytes.as_deref())
}

#[track_caller]
fn both<T: Encode + for<'a> Decode<'a> + PartialEq + Debug>(value: T, ty: &str, bytes: &str) {
    assert_eq!(write(&value, ty).unwrap(), bytes.replace(' ', ""));
    assert_eq!(read::<T>(ty, bytes).unwrap(), value);
}

#[track_caller]
fn refused<T: Debug>(result: Result<T, ValueError>, kind: ValueErrorKind, fragment: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(fragment), "{error}");
}

#[test]
fn varints_are_the_shortest_twos_complement_and_bigints_are_eight_bytes() {
    let cases = [(0, "00"), (127, "7f"), (128, "0080"), (-1, "ff"), (-128, "80"), (-129, "ff7f")];
    for (number, bytes) in cases.into_iter().chain([(1_042_342_234_234_i64, "00f2b070487a")]) {
        both(BigInt::from(number), "varint", bytes);
        assert_eq!(write(number, "varint").unwrap(), bytes);
    }
    both(BigInt::from(i64::MAX) + 1, "varint", "008000000000000000");
    both(1_i64 << 50, "bigint", "0004000000000000");
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let number = random.i64(..) >> random.u32(..64);
        let expected = hex::encode(BigInt::from(number).to_signed_bytes_be());
        assert_eq!(write(number, "varint").unwrap(), expected);
    }
}

#[test]
fn decimals_keep_their_sign_and_scale() {
    let decimal = |text: &str| text.parse::<BigDecimal>().unwrap();
    both(decimal("-0.5"), "decimal", "00000001 fb");
    both(decimal("1.00"), "decimal", "00000002 64");
    both(decimal("1e3"), "decimal", "fffffffd 01");
    refused(write(decimal("1e9999999999"), "decimal"), ValueErrorKind::Invalid, "exponent");
}

#[test]
fn integers_widen_and_never_narrow() {
    assert_eq!(write(-2_i8, "bigint").unwrap(), "fffffffffffffffe");
    assert_eq!(write(-2_i16, "int").unwrap(), "fffffffe");
    assert_eq!(read::<i64>("smallint", "fffe").unwrap(), -2);
    assert_eq!(read::<BigInt>("tinyint", "fe").unwrap(), BigInt::from(-2));
    assert_eq!(
        write(1_i64, "int").unwrap_err().to_string(),
        "the value (int) cannot be written from `i64`: the types differ; use `i32` for int"
    );
    refused(read::<i32>("bigint", "0000000000000001"), ValueErrorKind::Mismatch, "use `i64`");
    refused(read::<i64>("varint", "01"), ValueErrorKind::Mismatch, "use `BigInt`");
}

#[test]
fn types_are_checked_even_where_the_value_is_null_or_empty() {
    refused(write(None::<i64>, "int"), ValueErrorKind::Mismatch, "use `i32`");
    refused(write(Vec::<f64>::new(), "list<float>"), ValueErrorKind::Mismatch, "use `f32`");
    refused(read::<Option<String>>("int", "null"), ValueErrorKind::Mismatch, "use `i32`");
    refused(write([0_f32; 2], "vector<float, 3>"), ValueErrorKind::Mismatch, "use `[f32; 3]`");
    refused(read::<HashSet<i32>>("list<int>", "null"), ValueErrorKind::Mismatch, "use `Vec<i32>`");
    refused(write((1, 2), "tuple<int>"), ValueErrorKind::Mismatch, "use `(i32,)`");
}

#[test]
fn null_empty_and_zero_stay_apart() {
    both(None::<i32>, "int", "null");
    both(MaybeEmpty::<i32>::Empty, "int", "");
    both(MaybeEmpty::Value(0), "int", "00000000");
    both(MaybeEmpty::Value(String::new()), "text", "");
    both(CqlValue::Empty, "uuid", "");
    both(CqlValue::Blob(Vec::new()), "blob", "");
    refused(read::<Option<i32>>("int", ""), ValueErrorKind::Absent, "`MaybeEmpty`");
    refused(read::<BigInt>("varint", ""), ValueErrorKind::Absent, "`MaybeEmpty`");
    refused(read::<String>("text", "null"), ValueErrorKind::Absent, "use `Option<String>`");
    refused(write(MaybeEmpty::<i16>::Empty, "smallint"), ValueErrorKind::Absent, "no empty value");
}

#[test]
fn a_null_collection_or_counter_reads_as_empty_but_a_null_vector_or_blob_does_not() {
    assert!(read::<Vec<i32>>("list<int>", "null").unwrap().is_empty());
    assert!(read::<HashMap<i32, i32>>("map<int, int>", "null").unwrap().is_empty());
    assert_eq!(read::<Option<BTreeSet<i32>>>("set<int>", "null").unwrap(), None);
    assert_eq!(read::<Counter>("counter", "null").unwrap(), Counter(0));
    refused(read::<Vec<f32>>("vector<float, 2>", "null"), ValueErrorKind::Absent, "Option");
    refused(read::<Vec<u8>>("blob", "null"), ValueErrorKind::Absent, "Option<Vec<u8>>");
}

#[test]
fn own_time_types_cover_the_wire_and_others_give_errors() {
    both(Timestamp(i64::MIN), "timestamp", "8000000000000000");
    both(Date(i32::MIN), "date", "00000000");
    both(Date(i32::MAX), "date", "ffffffff");
    both(NaiveDate::from_ymd_opt(1970, 1, 2).unwrap(), "date", "80000001");
    both(NaiveTime::from_hms_opt(0, 0, 1).unwrap(), "time", "000000003b9aca00");
    both(TimeDelta::nanoseconds(-1), "duration", "000001");
    let invalid = ValueErrorKind::Invalid;
    refused(
        read::<DateTime<Utc>>("timestamp", "7fffffffffffffff"),
        invalid,
        "`helenus::Timestamp`",
    );
    refused(read::<NaiveDate>("date", "ffffffff"), invalid, "`helenus::Date`");
    refused(read::<NaiveTime>("time", "ffffffffffffffff"), invalid, "`helenus::Time`");
    refused(read::<std::time::Duration>("duration", "020000"), invalid, "`helenus::Duration`");
    assert_eq!(read::<Time>("time", "ffffffffffffffff").unwrap(), Time(-1));
    refused(write(Time(-1), "time"), invalid, "within a day");
    refused(write(Duration { months: 1, days: -1, nanoseconds: 0 }, "duration"), invalid, "sign");
    let leap_second = NaiveTime::from_hms_nano_opt(1, 0, 59, 1_500_000_000).unwrap();
    refused(write(leap_second, "time"), invalid, "no CQL time holds it");
}

#[test]
fn instants_round_down_on_both_sides_of_1970() {
    let micro = std::time::Duration::from_micros(1);
    assert_eq!(Timestamp::try_from(SystemTime::UNIX_EPOCH - micro).unwrap(), Timestamp(-1));
    assert_eq!(Timestamp::try_from(SystemTime::UNIX_EPOCH + micro).unwrap(), Timestamp(0));
    both(SystemTime::UNIX_EPOCH - 2000 * micro, "timestamp", "fffffffffffffffe");
}

#[test]
fn vectors_give_a_length_only_to_elements_that_cassandra_counts_as_variable() {
    both([1.0_f32, -2.0], "vector<float, 2>", "3f800000 c0000000");
    both(vec![1.0_f64], "vector<double, 1>", "3ff0000000000000");
    both([1, 2], "vector<int, 2>", "00000001 00000002");
    both([1_i8, 2], "vector<tinyint, 2>", "01 01 01 02");
    both([1_i16], "vector<smallint, 1>", "02 0001");
    both([Date(0)], "vector<date, 1>", "04 80000000");
    both([Time(0)], "vector<time, 1>", "08 0000000000000000");
    both([Counter(1)], "vector<counter, 1>", "08 0000000000000001");
    both([[true], [false]], "vector<vector<boolean, 1>, 2>", "01 00");
    both(["a".repeat(200)], "vector<text, 1>", &format!("80c8{}", "61".repeat(200)));
    refused(write(vec![1_f32], "vector<float, 2>"), ValueErrorKind::Invalid, "1 elements; give 2");
    refused(read::<Vec<f32>>("vector<float, 1>", "3f80000000"), ValueErrorKind::Malformed, "");
}

#[test]
fn collections_and_vectors_refuse_null_and_unset_elements() {
    let absent = ValueErrorKind::Absent;
    refused(write([Some(1), None], "vector<int, 2>"), absent, "element 1: ");
    refused(write([MaybeUnset::<i32>::Unset], "vector<int, 1>"), absent, "element 0: ");
    refused(write([MaybeEmpty::<i32>::Empty], "vector<int, 1>"), absent, "no empty value");
    refused(write(vec![None::<i32>], "list<int>"), absent, "hold no null");
    refused(write(HashMap::from([(1, None::<i32>)]), "map<int, int>"), absent, "a value: ");
    refused(write((MaybeUnset::<i32>::Unset,), "tuple<int>"), absent, "whole marker");
}

#[test]
fn sets_and_maps_are_written_in_cassandras_order_without_repeats() {
    assert_eq!(write([3_i8, -1, 3], "set<tinyint>").unwrap(), "0000000200000001ff0000000103");
    let map: HashMap<_, _> = (-50..50).map(|key| (key, key.to_string())).collect();
    let sorted: BTreeMap<_, _> = map.clone().into_iter().collect();
    assert_eq!(
        write([&map], "list<map<int, text>>").unwrap(),
        write([sorted], "list<map<int, text>>").unwrap()
    );
    let entries = CqlValue::Map(vec![(1_i8.into(), 1_i8.into()), (1_i8.into(), 2_i8.into())]);
    assert_eq!(write(entries, "map<tinyint, tinyint>").unwrap(), "0000000100000001010000000102");
}

#[test]
fn a_short_tuple_has_null_trailing_elements() {
    let (ty, bytes) = ("tuple<int, text>", "00000004 00000007");
    assert_eq!(read::<(i32, Option<String>)>(ty, bytes).unwrap(), (7, None));
    assert_eq!(
        read::<CqlValue>(ty, bytes).unwrap(),
        CqlValue::Tuple(vec![7.into(), CqlValue::Null])
    );
    refused(read::<(i32, String)>(ty, bytes), ValueErrorKind::Absent, "element 1: it is null");
}

#[test]
fn text_blobs_addresses_and_uuids_are_checked_by_value() {
    let invalid = ValueErrorKind::Invalid;
    both([1_u8, 2], "blob", "0102");
    both(IpAddr::from([127, 0, 0, 1]), "inet", "7f000001");
    refused(write("é", "ascii"), invalid, "use a text column");
    refused(write(Json("é"), "ascii"), invalid, "use a text column");
    refused(read::<String>("text", "ff"), ValueErrorKind::Malformed, "utf-8");
    refused(read::<[u8; 2]>("blob", "01"), invalid, "use `Vec<u8>`");
    refused(read::<Ipv4Addr>("inet", &"00".repeat(16)), invalid, "use `IpAddr`");
    assert_eq!(
        write(Uuid::new_v4(), "timeuuid").unwrap_err().to_string(),
        "the value (timeuuid) cannot be written from `Uuid`: it is a version 4 UUID \
         and a timeuuid is version 1; use `TimeUuid::now()`"
    );
}

#[test]
fn errors_do_not_show_values() {
    let secret = hex::encode(r#"{"a": "hunter2"}"#.as_bytes());
    let error = read::<Json<HashMap<String, i32>>>("text", &secret).unwrap_err();
    assert!(!format!("{error} {error:?}").contains("hunter2"), "{error}");
    assert!(std::error::Error::source(&error).is_none());
}

#[test]
fn timeuuids_are_unique_across_threads_and_sort_as_cassandra_sorts_them() {
    let make = || std::thread::spawn(|| (0..5000).map(|_| TimeUuid::now()).collect::<Vec<_>>());
    let batches = [make(), make(), make()].map(|thread| thread.join().unwrap());
    assert!(batches.iter().all(|batch| batch.is_sorted_by(|a, b| a < b)));
    assert_eq!(batches.iter().flatten().collect::<HashSet<_>>().len(), 15_000);
    assert!((batches[0][0].timestamp().0 - Timestamp::now().0).abs() < 600_000);

    let time = Timestamp(1_700_000_000_000);
    let (first, last) = (TimeUuid::min_at(time), TimeUuid::max_at(time));
    assert_eq!(first.to_string(), "04afc000-833b-11ee-8080-808080808080");
    assert!(first <= TimeUuid::at(time) && TimeUuid::at(time) <= last);
    assert!(last < TimeUuid::min_at(Timestamp(time.0 + 1)));
    assert_eq!(TimeUuid::min_at(Timestamp(i64::MIN)), TimeUuid::MIN);
    assert_eq!(TimeUuid::max_at(Timestamp(i64::MAX)), TimeUuid::MAX);
}

#[test]
fn random_values_of_random_types_come_back_valid_and_unchanged() {
    for seed in 0..2000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let ty = random_type(&mut random, 3);
        let value = random_value(&mut random, &ty);
        let bytes = to_bytes(&value, &ty).unwrap().unwrap();
        assert_eq!(validate(&ty, &bytes), Ok(()), "seed {seed}: {ty}");
        assert_eq!(from_bytes::<CqlValue>(&ty, Some(&bytes)).unwrap(), value, "seed {seed}: {ty}");
        assert!(compare(&ty, &bytes, &bytes).is_eq());
    }
}

#[test]
fn damaged_bytes_give_an_error_or_a_value_that_can_be_shown() {
    let mut errors = 0;
    for seed in 0..4000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let ty = random_type(&mut random, 3);
        let mut bytes = to_bytes(&random_value(&mut random, &ty), &ty).unwrap().unwrap();
        bytes.resize(random.usize(..bytes.len() + 3), 0);
        if let Some(index) = random.choice(0..bytes.len()) {
            bytes[index] = random.u8(..);
        }
        match from_bytes::<CqlValue>(&ty, Some(&bytes)) {
            Ok(value) => assert!(serde_json::to_string(&value).is_ok(), "seed {seed}: {value:?}"),
            Err(error) => errors += usize::from(error.kind() != ValueErrorKind::Mismatch),
        }
    }
    assert!(errors > 2000, "{errors}");
}

#[test]
fn the_deepest_type_fits_the_stack_of_a_debug_build() {
    let (mut ty, mut value) = (CqlType::Int, CqlValue::Int(1));
    for depth in 0..helenus_protocol::MAX_TYPE_DEPTH {
        (ty, value) = match depth % 3 {
            0 => (CqlType::set(ty), CqlValue::Set(vec![value])),
            1 => (CqlType::Tuple([ty].into()), CqlValue::Tuple(vec![value])),
            _ => (CqlType::map(CqlType::Int, ty), CqlValue::Map(vec![(1.into(), value)])),
        };
    }
    let bytes = to_bytes(&value, &ty).unwrap();
    assert_eq!(from_bytes::<CqlValue>(&ty, bytes.as_deref()).unwrap(), value);
}
