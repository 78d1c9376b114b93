//! The options of a table or view.

use super::settings::{self, INT_MAX, Reason, Rule, Rules, Settings, settings};
use super::{Properties, compaction, compression, retry};
use crate::Result;

/// The options of a table or view, in the form that `system_schema` shows.
#[derive(Clone, Debug, PartialEq)]
pub struct TableOptions {
    /// `additional_write_policy`.
    pub additional_write_policy: String,
    /// `allow_auto_snapshot`.
    pub allow_auto_snapshot: bool,
    /// `bloom_filter_fp_chance`.
    pub bloom_filter_fp_chance: f64,
    /// `caching`.
    pub caching: Settings,
    /// `cdc`.
    pub cdc: bool,
    /// `comment`.
    pub comment: String,
    /// `compaction`.
    pub compaction: Settings,
    /// `compression`.
    pub compression: Settings,
    /// `crc_check_chance`.
    pub crc_check_chance: f64,
    /// `default_time_to_live`, in seconds; 0 is none.
    pub default_time_to_live: i32,
    /// `gc_grace_seconds`.
    pub gc_grace_seconds: i32,
    /// `incremental_backups`.
    pub incremental_backups: bool,
    /// `max_index_interval`.
    pub max_index_interval: i32,
    /// `memtable`.
    pub memtable: String,
    /// `memtable_flush_period_in_ms`.
    pub memtable_flush_period_in_ms: i32,
    /// `min_index_interval`.
    pub min_index_interval: i32,
    /// DataStax Enterprise's `nodesync`, if it was given.
    pub nodesync: Option<Settings>,
    /// `read_repair`.
    pub read_repair: String,
    /// `speculative_retry`.
    pub speculative_retry: String,
}

const NAMES: [&str; 21] = [
    "additional_write_policy",
    "allow_auto_snapshot",
    "bloom_filter_fp_chance",
    "caching",
    "cdc",
    "comment",
    "compaction",
    "compression",
    "crc_check_chance",
    "default_time_to_live",
    "extensions",
    "gc_grace_seconds",
    "id",
    "incremental_backups",
    "max_index_interval",
    "memtable",
    "memtable_flush_period_in_ms",
    "min_index_interval",
    "nodesync",
    "read_repair",
    "speculative_retry",
];

/// The longest TTL: twenty years, in seconds.
pub const MAX_TTL: i32 = 630_720_000;
/// The best that a Bloom filter of 20 bits for each key can do.
const LEAST_FALSE_POSITIVES: f64 = 6.71e-5;

const NODESYNC: Rules = &[
    ("enabled", Rule::Boolean),
    ("deadline_target_sec", Rule::Integer(1, INT_MAX)),
    ("incremental", Rule::Boolean),
];

impl Default for TableOptions {
    fn default() -> Self {
        Self {
            additional_write_policy: "99p".to_owned(),
            allow_auto_snapshot: true,
            bloom_filter_fp_chance: 0.01,
            caching: settings([("keys", "ALL"), ("rows_per_partition", "NONE")]),
            cdc: false,
            comment: String::new(),
            compaction: compaction::default(),
            compression: compression::default(),
            crc_check_chance: 1.0,
            default_time_to_live: 0,
            gc_grace_seconds: 864_000,
            incremental_backups: true,
            max_index_interval: 2048,
            memtable: "default".to_owned(),
            memtable_flush_period_in_ms: 0,
            min_index_interval: 128,
            nodesync: None,
            read_repair: "BLOCKING".to_owned(),
            speculative_retry: "99p".to_owned(),
        }
    }
}

impl TableOptions {
    /// The options of a new table. Each value has been read, but [`TableOptions::check`] is still due.
    pub(crate) fn read(given: Properties<'_>) -> Result<Self> {
        let mut options = Self::default().with(given)?;
        if !given.has("bloom_filter_fp_chance") && compaction::is(&options.compaction, "Leveled") {
            options.bloom_filter_fp_chance = 0.1;
        }
        Ok(options)
    }

    /// The same, checked.
    pub(crate) fn checked(given: Properties<'_>) -> Result<Self> {
        given.refuse_unknown(&NAMES)?;
        let options = Self::read(given)?;
        options.check(given).map(|()| options)
    }

    /// These options after `ALTER .. WITH`.
    pub(crate) fn altered(&self, given: Properties<'_>) -> Result<Self> {
        // Cassandra first judges the new values against the defaults.
        Self::checked(given)?;
        if given.text("id")?.is_some() {
            return Err(given.refuse("id", "a table keeps its id for life"));
        }
        let options = self.clone().with(given)?;
        options.check(given)?;
        Ok(options)
    }

    /// Whether whole time windows are compacted together, yet nothing expires.
    pub(crate) fn keeps_windows_forever(&self) -> bool {
        self.default_time_to_live == 0 && compaction::is(&self.compaction, "TimeWindow")
    }

    fn with(self, given: Properties<'_>) -> Result<Self> {
        let text = |name, normalize: fn(&str) -> Result<String, Reason>| {
            given
                .text(name)?
                .map(normalize)
                .transpose()
                .map_err(|reason| given.refuse(name, reason))
        };
        let map = |name, normalize: fn(&Settings) -> Result<Settings, Reason>| {
            given.map(name)?.map(normalize).transpose().map_err(|reason| given.refuse(name, reason))
        };
        Ok(Self {
            allow_auto_snapshot: given
                .boolean("allow_auto_snapshot")?
                .unwrap_or(self.allow_auto_snapshot),
            bloom_filter_fp_chance: given
                .float("bloom_filter_fp_chance")?
                .unwrap_or(self.bloom_filter_fp_chance),
            caching: map("caching", caching)?.unwrap_or(self.caching),
            comment: text("comment", |comment| Ok(comment.to_owned()))?.unwrap_or(self.comment),
            compaction: map("compaction", compaction::normalize)?.unwrap_or(self.compaction),
            compression: map("compression", compression::normalize)?.unwrap_or(self.compression),
            memtable: text("memtable", memtable)?.unwrap_or(self.memtable),
            default_time_to_live: given
                .integer("default_time_to_live")?
                .unwrap_or(self.default_time_to_live),
            gc_grace_seconds: given.integer("gc_grace_seconds")?.unwrap_or(self.gc_grace_seconds),
            incremental_backups: given
                .boolean("incremental_backups")?
                .unwrap_or(self.incremental_backups),
            max_index_interval: given
                .integer("max_index_interval")?
                .unwrap_or(self.max_index_interval),
            memtable_flush_period_in_ms: given
                .integer("memtable_flush_period_in_ms")?
                .unwrap_or(self.memtable_flush_period_in_ms),
            min_index_interval: given
                .integer("min_index_interval")?
                .unwrap_or(self.min_index_interval),
            speculative_retry: text("speculative_retry", retry::normalize)?
                .unwrap_or(self.speculative_retry),
            additional_write_policy: text("additional_write_policy", retry::normalize)?
                .unwrap_or(self.additional_write_policy),
            crc_check_chance: given.float("crc_check_chance")?.unwrap_or(self.crc_check_chance),
            cdc: given.boolean("cdc")?.unwrap_or(self.cdc),
            read_repair: text("read_repair", read_repair)?.unwrap_or(self.read_repair),
            nodesync: map("nodesync", nodesync)?.or(self.nodesync),
        })
    }

    /// Refuses unknown options, and values out of range.
    pub(crate) fn check(&self, given: Properties<'_>) -> Result<()> {
        given.refuse_unknown(&NAMES)?;
        compaction::check(&self.compaction).map_err(|reason| given.refuse("compaction", reason))?;
        let bloom = self.bloom_filter_fp_chance;
        let ranges = [
            (
                "bloom_filter_fp_chance",
                bloom > LEAST_FALSE_POSITIVES && bloom <= 1.0,
                "above 0.0000671 and at most 1",
            ),
            ("crc_check_chance", (0.0..=1.0).contains(&self.crc_check_chance), "from 0 to 1"),
            (
                "default_time_to_live",
                (0..=MAX_TTL).contains(&self.default_time_to_live),
                "from 0 to 630720000 (20 years)",
            ),
            ("gc_grace_seconds", self.gc_grace_seconds >= 0, "at least 0"),
            ("min_index_interval", self.min_index_interval >= 1, "at least 1"),
            (
                "max_index_interval",
                self.max_index_interval >= self.min_index_interval,
                "at least min_index_interval",
            ),
            ("memtable_flush_period_in_ms", self.memtable_flush_period_in_ms >= 0, "at least 0"),
        ];
        match ranges.iter().find(|(_, holds, _)| !holds) {
            Some((name, _, range)) => Err(given.refuse(name, format!("it must be {range}"))),
            None => Ok(()),
        }
    }
}

fn caching(given: &Settings) -> Result<Settings, Reason> {
    const ROWS: Rule =
        Rule::Other("ALL, NONE or a number of rows", |text| cached_rows(text).is_some());
    settings::check(
        given,
        &[&[("keys", Rule::WordInAnyCase(&["ALL", "NONE"])), ("rows_per_partition", ROWS)]],
    )?;
    let get = |key| given.get(key).map_or("NONE", String::as_str);
    let rows = cached_rows(get("rows_per_partition")).unwrap_or_default();
    Ok(settings([("keys", &get("keys").to_ascii_uppercase()), ("rows_per_partition", &rows)]))
}

fn cached_rows(text: &str) -> Option<String> {
    let upper = text.to_ascii_uppercase();
    match text.parse() {
        _ if text.starts_with(['+', '-']) => None,
        Ok(0) => Some("NONE".to_owned()),
        Ok(i32::MAX) => Some("ALL".to_owned()),
        Ok(rows) => Some(rows.to_string()),
        Err(_) => matches!(&*upper, "ALL" | "NONE").then_some(upper),
    }
}

fn memtable(name: &str) -> Result<String, Reason> {
    let refuse = || "only 'default' exists unless cassandra.yaml configures others".to_owned();
    (name == "default").then(|| name.to_owned()).ok_or_else(refuse)
}

fn read_repair(mode: &str) -> Result<String, Reason> {
    let mode = mode.to_ascii_uppercase();
    matches!(&*mode, "BLOCKING" | "NONE")
        .then_some(mode)
        .ok_or_else(|| "use 'BLOCKING' or 'NONE'".to_owned())
}

fn nodesync(given: &Settings) -> Result<Settings, Reason> {
    settings::check(given, &[NODESYNC]).map(|()| given.clone())
}
