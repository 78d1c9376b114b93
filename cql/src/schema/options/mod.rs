//! The options of tables and keyspaces, and their validation.

use std::collections::BTreeMap;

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
    pub caching: BTreeMap<String, String>,
    /// `cdc`.
    pub cdc: bool,
    /// `comment`.
    pub comment: String,
    /// `compaction`.
    pub compaction: BTreeMap<String, String>,
    /// `compression`.
    pub compression: BTreeMap<String, String>,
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
    pub nodesync: Option<BTreeMap<String, String>>,
    /// `read_repair`.
    pub read_repair: String,
    /// `speculative_retry`.
    pub speculative_retry: String,
}
