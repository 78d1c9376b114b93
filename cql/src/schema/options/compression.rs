//! The option `compression`.

use super::settings::{self, INT_MAX, Reason, Rule, Rules, Settings, find_class, number, settings};

const PACKAGE: &str = "org.apache.cassandra.io.compress.";
const CHUNK_LENGTH: &str = "chunk_length_in_kb";
const RATIO: &str = "min_compress_ratio";

const COMPRESSORS: [(&str, Rules); 5] = [
    (
        "LZ4Compressor",
        &[
            ("lz4_compressor_type", Rule::Word(&["fast", "high"])),
            ("lz4_high_compressor_level", Rule::Integer(1, 17)),
        ],
    ),
    ("ZstdCompressor", &[("compression_level", Rule::Integer(-131_072, 22))]),
    ("SnappyCompressor", &[]),
    ("DeflateCompressor", &[]),
    ("NoopCompressor", &[]),
];

const COMMON: Rules = &[
    ("class", Rule::Any),
    ("enabled", Rule::Any),
    (CHUNK_LENGTH, Rule::Other("a power of two", is_chunk_length)),
    (
        RATIO,
        Rule::Other("0, or a number from 1 up", |text| {
            text.parse().is_ok_and(|ratio: f64| ratio == 0.0 || ratio >= 1.0)
        }),
    ),
];

pub(super) fn default() -> Settings {
    settings([(CHUNK_LENGTH, "16"), ("class", &format!("{PACKAGE}LZ4Compressor"))])
}

/// Checks the settings, and returns them as they are stored.
pub(super) fn normalize(given: &Settings) -> Result<Settings, Reason> {
    if given.is_empty()
        || given.get("enabled").is_some_and(|enabled| !enabled.eq_ignore_ascii_case("true"))
    {
        let alone = given.len() <= 1;
        return alone
            .then(|| settings([("enabled", "false")]))
            .ok_or_else(|| "'enabled': false must stand alone".to_owned());
    }
    let (class, rules) = find_class(given, PACKAGE, &COMPRESSORS)?;
    settings::check(given, &[COMMON, rules])?;
    let mut stored = given.clone();
    stored.retain(|key, _| key != "enabled" && key != RATIO);
    stored.insert("class".to_owned(), format!("{PACKAGE}{class}"));
    stored.insert(CHUNK_LENGTH.to_owned(), number(given, CHUNK_LENGTH, 16).to_string());
    let ratio = number(given, RATIO, 0.0_f64);
    if ratio > 0.0 {
        stored.insert(RATIO.to_owned(), format!("{ratio:?}"));
    }
    Ok(stored)
}

fn is_chunk_length(text: &str) -> bool {
    text.parse()
        .is_ok_and(|length: u32| length.is_power_of_two() && i64::from(length) * 1024 <= INT_MAX)
}
