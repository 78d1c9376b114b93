//! The option `compaction`.

use super::settings::{self, INT_MAX, Reason, Rule, Rules, Settings, find_class, number};

const PACKAGE: &str = "org.apache.cassandra.db.compaction.";
const MEBIBYTE: f64 = 1024.0 * 1024.0;
const COUNT: Rule = Rule::Integer(1, INT_MAX);
const THRESHOLD: Rule = Rule::Other("2 or more", |text| {
    !text.starts_with('+') && text.parse().is_ok_and(|tables: i32| tables >= 2)
});
const NATURAL: Rule = Rule::Integer(0, i64::MAX);
const NUMBER: Rule = Rule::Other("a number", |text| text.parse::<f64>().is_ok());
const LARGE_SIZE: Rule =
    Rule::Other("a size of at least 1MiB", |text| bytes(text).is_some_and(|size| size >= MEBIBYTE));

const STRATEGIES: [(&str, &[Rules]); 4] = [
    ("SizeTieredCompactionStrategy", &[COMMON, SIZE_TIERED]),
    ("LeveledCompactionStrategy", &[COMMON, SIZE_TIERED, LEVELED]),
    ("TimeWindowCompactionStrategy", &[COMMON, SIZE_TIERED, TIME_WINDOW]),
    ("UnifiedCompactionStrategy", &[COMMON, UNIFIED]),
];

const COMMON: Rules = &[
    ("class", Rule::Any),
    ("enabled", Rule::Boolean),
    ("log_all", Rule::Boolean),
    ("only_purge_repaired_tombstones", Rule::Any),
    ("provide_overlapping_tombstones", Rule::WordInAnyCase(&["NONE", "ROW", "CELL"])),
    ("tombstone_compaction_interval", NATURAL),
    (
        "tombstone_threshold",
        Rule::Other("a number from 0 up", |text| text.parse().is_ok_and(|ratio: f64| ratio >= 0.0)),
    ),
    ("unchecked_tombstone_compaction", Rule::Boolean),
];

const SIZE_TIERED: Rules = &[
    ("bucket_high", NUMBER),
    ("bucket_low", NUMBER),
    ("max_threshold", THRESHOLD),
    ("min_sstable_size", NATURAL),
    ("min_threshold", THRESHOLD),
];

const LEVELED: Rules =
    &[("fanout_size", COUNT), ("single_sstable_uplevel", Rule::Any), ("sstable_size_in_mb", COUNT)];

const TIME_WINDOW: Rules = &[
    ("compaction_window_size", COUNT),
    ("compaction_window_unit", Rule::Word(&["MINUTES", "HOURS", "DAYS"])),
    ("expired_sstable_check_frequency_seconds", NATURAL),
    (
        "timestamp_resolution",
        Rule::Word(&["SECONDS", "MILLISECONDS", "MICROSECONDS", "NANOSECONDS"]),
    ),
    ("unsafe_aggressive_sstable_expiration", Rule::WordInAnyCase(&["false"])),
];

const UNIFIED: Rules = &[
    ("base_shard_count", COUNT),
    ("expired_sstable_check_frequency_seconds", Rule::Integer(1, i64::MAX)),
    ("flush_size_override", LARGE_SIZE),
    ("max_sstables_to_compact", Rule::Integer(-INT_MAX - 1, INT_MAX)),
    ("min_sstable_size", Rule::Other("a size such as 100MiB", |text| bytes(text).is_some())),
    ("overlap_inclusion_method", Rule::WordInAnyCase(&["NONE", "SINGLE", "TRANSITIVE"])),
    (
        "scaling_parameters",
        Rule::Other("a list such as 'T4, L10, N, -2'", |text| text.split(',').all(is_scaling)),
    ),
    ("sstable_growth", Rule::Other("a share from 0 to 1", is_share)),
    ("target_sstable_size", LARGE_SIZE),
    ("unsafe_aggressive_sstable_expiration", Rule::Boolean),
];

pub(super) fn default() -> Settings {
    complete(Settings::new(), STRATEGIES[0].0)
}

/// The settings as they are stored: with the class in full, and with the default thresholds.
pub(super) fn normalize(given: &Settings) -> Result<Settings, Reason> {
    Ok(complete(given.clone(), find_class(given, PACKAGE, &STRATEGIES)?.0))
}

fn complete(mut settings: Settings, class: &str) -> Settings {
    settings.insert("class".to_owned(), format!("{PACKAGE}{class}"));
    if !is(&settings, "Unified") {
        settings.entry("min_threshold".to_owned()).or_insert_with(|| "4".to_owned());
        settings.entry("max_threshold".to_owned()).or_insert_with(|| "32".to_owned());
    }
    settings
}

/// Whether normalized settings are of the strategy whose name starts with `strategy`.
pub(super) fn is(settings: &Settings, strategy: &str) -> bool {
    settings
        .get("class")
        .and_then(|class| class.strip_prefix(PACKAGE))
        .is_some_and(|class| class.starts_with(strategy))
}

pub(super) fn check(settings: &Settings) -> Result<(), Reason> {
    settings::check(settings, find_class(settings, PACKAGE, &STRATEGIES)?.1)?;
    let get = |key, default: f64| number(settings, key, default);
    let size = |key| settings.get(key).and_then(|text| bytes(text));
    let top_level = get("fanout_size", 10.0).powi(8) * get("sstable_size_in_mb", 1.0) * MEBIBYTE;
    let target = size("target_sstable_size").unwrap_or(1024.0 * MEBIBYTE);
    let reason = if get("min_threshold", 4.0) > get("max_threshold", 32.0) {
        "'min_threshold' must not exceed 'max_threshold'"
    } else if get("bucket_low", 0.5) >= get("bucket_high", 1.5) {
        "'bucket_low' must be less than 'bucket_high'"
    } else if top_level >= 2_f64.powi(63) {
        "'fanout_size' and 'sstable_size_in_mb' make the last level larger than 2^63 bytes"
    } else if size("min_sstable_size").is_some_and(|least| least >= (target / 2_f64.sqrt()).ceil())
    {
        "'min_sstable_size' must be less than 70% of 'target_sstable_size'"
    } else {
        return Ok(());
    };
    Err(reason.to_owned())
}

/// Reads a size such as `512B`, `1.5GB` or `100MiB`.
fn bytes(text: &str) -> Option<f64> {
    let text = text.strip_suffix('B')?;
    let (text, base) = text.strip_suffix('i').map_or((text, 1000_f64), |text| (text, 1024.0));
    let prefixed = "KMGTPE".chars().zip(1..).find_map(|(prefix, power)| {
        Some((text.strip_suffix([prefix, if prefix == 'K' { 'k' } else { prefix }])?, power))
    });
    let (digits, power) = prefixed.unwrap_or((text, 0));
    let size = digits.trim_end().parse::<f64>().ok()? * base.powi(power);
    (0.0..2_f64.powi(63)).contains(&size).then_some(size)
}

fn is_scaling(text: &str) -> bool {
    match text.trim().strip_prefix(['T', 'L']) {
        Some(fanout) => fanout.parse().is_ok_and(|fanout: i32| fanout >= 2),
        None => text.trim() == "N" || text.trim().parse::<i32>().is_ok(),
    }
}

fn is_share(text: &str) -> bool {
    let (digits, whole) = text.strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
    digits.trim().parse().is_ok_and(|share: f64| (0.0..=whole).contains(&share))
}
