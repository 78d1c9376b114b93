//! The options of tables and keyspaces, and their validation.

mod compaction;
mod compression;
mod properties;
mod replication;
mod retry;
mod settings;
mod table;

pub(super) use properties::Properties;
pub(super) use replication::Replicas;
pub use settings::Settings;
pub use table::{MAX_TTL, TableOptions};
