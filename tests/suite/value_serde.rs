//! Serde for the driver's own value types.

use std::fmt::Debug;

use helenus::{Counter, CqlValue, Date, Duration, Json, MaybeUnset, Time, TimeUuid, Timestamp};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, from_str, from_value, json, to_value};

#[track_caller]
fn both<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: Value) {
    assert_eq!(to_value(&value).unwrap(), json);
    assert_eq!(from_value::<T>(json).unwrap(), value);
}

#[test]
fn own_types_have_readable_forms() {
    both(Timestamp(1_700_000_000_001), json!("2023-11-14T22:13:20.001Z"));
    both(Date(-1), json!("1969-12-31"));
    both(Time(45_000_250_000_000), json!("12:30:00.250"));
    both(
        Duration { months: 1, days: 2, nanoseconds: 3 },
        json!({"months": 1, "days": 2, "nanoseconds": 3}),
    );
    both(TimeUuid::MIN, json!("00000000-0000-1000-8080-808080808080"));
    both(Counter(7), json!(7));
    both(Json(vec![1]), json!([1]));
    assert_eq!(from_value::<Timestamp>(json!(-5)).unwrap(), Timestamp(-5));
    assert_eq!(from_value::<Timestamp>(json!("1970-01-01T01:00:00+01:00")).unwrap(), Timestamp(0));
    assert!(from_value::<TimeUuid>(json!(helenus::uuid::Uuid::new_v4().to_string())).is_err());
    assert!(from_value::<Date>(json!("yesterday")).is_err());
}

#[test]
fn every_instant_survives_its_text() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..5000 {
        let (wide, narrow) =
            (random.i64(..) >> random.u32(..64), random.i32(..) >> random.u32(..32));
        let values = (Timestamp(wide), Date(narrow), Time(wide));
        assert_eq!(
            from_value::<(Timestamp, Date, Time)>(to_value(values).unwrap()).unwrap(),
            values
        );
    }
}

#[test]
fn a_patch_tells_set_clear_and_leave_apart() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Patch {
        #[serde(default, skip_serializing_if = "MaybeUnset::is_unset")]
        bio: MaybeUnset<Option<String>>,
    }
    both(Patch { bio: MaybeUnset::Set(Some("hi".into())) }, json!({"bio": "hi"}));
    both(Patch { bio: MaybeUnset::Set(None) }, json!({"bio": null}));
    both(Patch { bio: MaybeUnset::Unset }, json!({}));
}

#[test]
fn a_patch_without_its_serde_attributes_fails_rather_than_clears() {
    #[derive(Debug, Serialize, Deserialize)]
    struct Patch {
        bio: MaybeUnset<Option<String>>,
    }
    assert!(from_str::<Patch>("{}").unwrap_err().to_string().contains("missing field `bio`"));
    assert!(to_value(Patch { bio: MaybeUnset::Unset }).is_err());
}

#[test]
fn untyped_values_become_plain_json() {
    let big = CqlValue::Varint(helenus::num_bigint::BigInt::from(10).pow(30));
    let by_pair =
        CqlValue::Map(vec![(CqlValue::Tuple(vec![1.into(), CqlValue::Null]), true.into())]);
    let by_number = CqlValue::Map(vec![(1.into(), Date(0).into())]);
    let udt =
        CqlValue::Udt(vec![("big".into(), big), ("a".into(), by_pair), ("b".into(), by_number)]);
    let expected = json!({"big": format!("1{}", "0".repeat(30)), "a": [[[1, null], true]], "b": {"1": "1970-01-01"}});
    assert_eq!(to_value(udt).unwrap(), expected);

    let items = [1_i8.into(), 70_000.into(), 0.5.into(), "a".into(), CqlValue::Null];
    both(CqlValue::List(items.into()), json!([1, 70_000, 0.5, "a", null]));
}
