//! What the test server costs, beside Apache Cassandra and the `kassandra` crate.

mod load;
mod requests;
mod scaling;
mod startup;

use std::process::Command;

use crate::cassandra::Cassandra;
use crate::report::Section;
use crate::{Flags, Outcome};

const DEBUG_STARTUP: &str = "Server start-up, debug build";
const STARTUP: &str =
    if cfg!(debug_assertions) { DEBUG_STARTUP } else { "Server start-up, release build" };
const REQUESTS: &str = "Server CPU";
const SCALING: &str = "Server cost at 10 times the size";

/// One thread drives all load, so the rest of the process's CPU time is the server's.
#[tokio::main(flavor = "current_thread")]
pub(crate) async fn report(flags: &Flags, real: Option<&Cassandra>) -> Outcome<Vec<Section>> {
    let mut sections = Vec::new();
    for title in [STARTUP, REQUESTS, SCALING].into_iter().filter(|title| flags.wants(title, "")) {
        eprintln!("{title}");
        let rows = match title {
            STARTUP => startup::rows(real).await?,
            REQUESTS => requests::rows(flags.rounds, real).await?,
            _ => scaling::rows(flags.rounds).await?,
        };
        sections.push(Section { title: title.into(), rows });
    }
    Ok(sections)
}

/// Tests run in debug builds, so this program measures start-up as one too.
pub(crate) fn wants_debug_startup(flags: &Flags) -> bool {
    STARTUP != DEBUG_STARTUP && flags.wants(DEBUG_STARTUP, "")
}

pub(crate) fn print_debug_startup(flags: &Flags) -> Outcome {
    if !wants_debug_startup(flags) {
        return Ok(());
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR")).args(["run", "-q", "--", DEBUG_STARTUP]);
    if cargo.status()?.success() { Ok(()) } else { Err("the debug build failed".into()) }
}
