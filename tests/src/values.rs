//! Types and values for tests of the codecs.

use std::sync::Arc;

use fastrand::Rng;
use helenus::bigdecimal::BigDecimal;
use helenus::num_bigint::BigInt;
use helenus::uuid::Uuid;
use helenus::value::to_bytes;
use helenus::{Counter, CqlType, CqlValue, Date, Duration, Time, TimeUuid, Timestamp};
use helenus_cql::schema::Schema;
use helenus_protocol::value::sort_key;
use helenus_protocol::{UdtField, UdtType};

/// A type without UDTs, from its CQL.
pub fn parse_type(cql: &str) -> CqlType {
    // Inside `frozen`, nested collections need no `frozen` of their own.
    let resolve = |text: &str| {
        Schema::default().resolve_type(&helenus_cql::syntax::parse_type(text)?, "test")
    };
    let ty = resolve(cql).or_else(|_| resolve(&format!("frozen<{cql}>")));
    ty.unwrap_or_else(|refusal| panic!("{cql}: {refusal}"))
}

/// A frozen UDT with these fields.
pub fn udt(
    name: &str,
    fields: impl IntoIterator<Item = (impl Into<Arc<str>>, CqlType)>,
) -> CqlType {
    let fields = fields.into_iter().map(|(name, ty)| UdtField { name: name.into(), ty }).collect();
    CqlType::Udt {
        udt: UdtType { keyspace: "test".into(), name: name.into(), fields }.into(),
        frozen: true,
    }
}

/// Any type, nested at most `depth` times.
pub fn random_type(random: &mut Rng, depth: usize) -> CqlType {
    let (choice, count) = (random.u8(..9), random.u32(1..4));
    if depth == 0 || choice > 5 {
        let natives: Vec<_> = CqlType::natives().collect();
        return natives[random.usize(..natives.len())].clone();
    }
    let mut part = || random_type(random, depth - 1);
    match choice {
        0 => CqlType::list(part()),
        1 => CqlType::set(part()),
        2 => CqlType::map(part(), part()),
        3 => CqlType::vector(part(), count),
        4 => CqlType::Tuple((0..count).map(|_| part()).collect()),
        _ => udt("thing", (0..count).map(|index| (format!("f{index}"), part()))),
    }
    .with_frozen(true)
}

/// A value of `ty` that is not null, with its sets and maps in order.
pub fn random_value(random: &mut Rng, ty: &CqlType) -> CqlValue {
    let count = random.u32(..4);
    let mut many = |ty, count| (0..count).map(|_| random_value(random, ty)).collect::<Vec<_>>();
    match ty {
        CqlType::List { element, .. } => CqlValue::List(many(element, count)),
        CqlType::Set { element, .. } => CqlValue::Set(sorted(element, many(element, count))),
        CqlType::Vector { element, dimensions } => CqlValue::Vector(many(element, *dimensions)),
        CqlType::Map { key, value, .. } => CqlValue::Map(
            sorted(key, many(key, count)).into_iter().zip(many(value, count)).collect(),
        ),
        CqlType::Tuple(types) => {
            CqlValue::Tuple(types.iter().map(|ty| nullable(random, ty)).collect())
        }
        CqlType::Udt { udt, .. } => {
            let field = |field: &UdtField| (field.name.clone(), nullable(random, &field.ty));
            CqlValue::Udt(udt.fields.iter().map(field).collect())
        }
        _ => random_native(random, ty),
    }
}

fn nullable(random: &mut Rng, ty: &CqlType) -> CqlValue {
    (random.u8(..4) > 0).then(|| random_value(random, ty)).into()
}

fn sorted(ty: &CqlType, mut values: Vec<CqlValue>) -> Vec<CqlValue> {
    let key =
        |value: &CqlValue| sort_key(ty, &to_bytes(value, ty).ok().flatten().unwrap_or_default());
    values.sort_by_key(key);
    values.dedup_by_key(|value| key(value));
    values
}

fn random_native(random: &mut Rng, ty: &CqlType) -> CqlValue {
    let wide = random.i64(..) >> random.u32(..64);
    let narrow = random.i32(..) >> random.u32(..32);
    let bytes: Vec<_> = (0..random.usize(..20)).map(|_| random.u8(..)).collect();
    match ty {
        CqlType::Ascii => {
            bytes.iter().map(|byte| char::from(byte & 0x7F)).collect::<String>().into()
        }
        CqlType::Text => bytes.iter().map(|_| random.char(..)).collect::<String>().into(),
        CqlType::Boolean => random.bool().into(),
        CqlType::Tinyint => random.i8(..).into(),
        CqlType::Smallint => random.i16(..).into(),
        CqlType::Int => narrow.into(),
        CqlType::Bigint => wide.into(),
        CqlType::Counter => Counter(wide).into(),
        CqlType::Varint => BigInt::from_signed_bytes_be(&bytes).into(),
        CqlType::Decimal => {
            BigDecimal::new(BigInt::from_signed_bytes_be(&bytes), random.i64(-40..40)).into()
        }
        CqlType::Float => (random.f32() - 0.5).into(),
        CqlType::Double => (f64::from(narrow) * random.f64()).into(),
        CqlType::Inet if random.bool() => CqlValue::Inet(random.u32(..).to_be_bytes().into()),
        CqlType::Inet => CqlValue::Inet(random.u128(..).to_be_bytes().into()),
        CqlType::Uuid => Uuid::from_u128(random.u128(..)).into(),
        CqlType::Timeuuid => TimeUuid::min_at(Timestamp(wide)).into(),
        CqlType::Timestamp => Timestamp(wide).into(),
        CqlType::Date => Date(narrow).into(),
        CqlType::Time => Time(wide.rem_euclid(86_400_000_000_000)).into(),
        CqlType::Duration => {
            let nanoseconds = random.i64(0..) * i64::from(narrow.signum());
            Duration { months: narrow, days: narrow / 3, nanoseconds }.into()
        }
        _ => bytes.into(),
    }
}
