//! Scripts of CQL with Cassandra's own answers. `tests/README.md` describes their format.

mod answer;
mod encode;
mod literal;
mod player;
mod script;
mod show;

pub use answer::{answer_lines, type_name};
pub use player::Player;
pub use script::{Case, Step, read_script, without_wording};
pub use show::show;

/// The keyspace in which the cases of a script run: the name of its file.
pub fn keyspace_of(script: &std::path::Path) -> String {
    script.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_")
}
