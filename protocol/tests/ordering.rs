//! Sort keys order seeded values as a model of each type does.

use std::cmp::Ordering;

use fastrand::Rng;
use helenus_protocol::CqlType;
use helenus_protocol::value::{compare, sort_key, validate, write_elements, write_fields};
use num_bigint::BigInt;

/// Checks pairs of values, each with its bytes, against `order`.
fn check<M>(
    ty: &CqlType,
    make: impl Fn(&mut Rng) -> (M, Vec<u8>),
    order: impl Fn(&M, &M) -> Ordering,
) {
    let mut rng = Rng::with_seed(7);
    for _ in 0..3000 {
        let ((left_model, left), (right_model, right)) = (make(&mut rng), make(&mut rng));
        validate(ty, &left).unwrap();
        let (expected, keys) =
            (order(&left_model, &right_model), [&left, &right].map(|v| sort_key(ty, v)));
        assert_eq!(keys[0].cmp(&keys[1]), expected, "{ty}: {left:?} against {right:?}");
        assert_eq!(compare(ty, &left, &right), expected);
        assert!(expected.is_eq() || !keys[0].starts_with(&keys[1]), "{ty}: a key is a prefix");
    }
}

fn any_size(rng: &mut Rng) -> i64 {
    rng.i64(..) >> rng.u32(..64)
}

fn short_blob(rng: &mut Rng) -> Vec<u8> {
    (0..rng.usize(..3)).map(|_| [0, 1, 0xFF][rng.usize(..3)]).collect()
}

fn with_bytes<M>(model: M, write: impl Fn(&M, &mut Vec<u8>)) -> (M, Vec<u8>) {
    let mut bytes = Vec::new();
    write(&model, &mut bytes);
    (model, bytes)
}

#[test]
fn integers_sort_by_value_with_empty_first() {
    let bigint = |rng: &mut Rng| {
        let number = (rng.u8(..9) > 0).then(|| any_size(rng));
        with_bytes(number, |number, out| out.extend(number.iter().flat_map(|n| n.to_be_bytes())))
    };
    check(&CqlType::Bigint, bigint, Ord::cmp);
    let padded_varint = |rng: &mut Rng| {
        let (number, padded) = (any_size(rng), rng.bool());
        let shortest = BigInt::from(number).to_signed_bytes_be();
        (number, if padded { number.to_be_bytes().to_vec() } else { shortest })
    };
    check(&CqlType::Varint, padded_varint, Ord::cmp);
}

#[test]
fn decimals_sort_by_value_whatever_their_scale() {
    let decimal = |rng: &mut Rng| {
        let (unscaled, scale) = (rng.i64(-20..20) * 10_i64.pow(rng.u32(..3)), rng.i32(-3..=3));
        let bytes =
            [&scale.to_be_bytes()[..], &BigInt::from(unscaled).to_signed_bytes_be()].concat();
        (unscaled * 10_i64.pow((3 - scale).unsigned_abs()), bytes)
    };
    check(&CqlType::Decimal, decimal, Ord::cmp);
}

#[test]
fn floats_sort_with_negative_zero_before_zero_and_nan_last() {
    let double = |rng: &mut Rng| {
        let special = [0.0, -0.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, -f64::NAN];
        let number = special.get(rng.usize(..12)).copied().unwrap_or(f64::from_bits(rng.u64(..)));
        (if number.is_nan() { f64::NAN.abs() } else { number }, number.to_be_bytes().to_vec())
    };
    check(&CqlType::Double, double, f64::total_cmp);
}

#[test]
fn timeuuids_sort_by_time_and_then_by_signed_bytes() {
    let timeuuid = |rng: &mut Rng| {
        let (time, node) = (rng.u64(..4) << (rng.u32(..4) * 16), [(); 8].map(|()| rng.i8(..)));
        let [a, b, c, d, e, f, g, h] = time.to_be_bytes();
        ((time, node), [[e, f, g, h, c, d, a | 0x10, b], node.map(i8::cast_unsigned)].concat())
    };
    check(&CqlType::Timeuuid, timeuuid, Ord::cmp);
}

#[test]
fn compounds_sort_part_by_part() {
    let list = |rng: &mut Rng| {
        let elements: Vec<_> = (0..rng.usize(..3)).map(|_| short_blob(rng)).collect();
        with_bytes(elements, |elements, out| write_elements(elements, out))
    };
    check(&CqlType::list(CqlType::Blob), list, Ord::cmp);
    let tuple_without_trailing_nulls = |rng: &mut Rng| {
        let stored = rng.usize(1..=3);
        let fields = [0, 1, 2].map(|index| (index < stored && rng.bool()).then(|| short_blob(rng)));
        with_bytes(fields, |fields, out| write_fields(fields[..stored].iter().cloned(), out))
    };
    check(&CqlType::Tuple(vec![CqlType::Blob; 3].into()), tuple_without_trailing_nulls, Ord::cmp);
}
