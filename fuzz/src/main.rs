//! One libFuzzer binary for every target; `fuzz/run` builds and starts it.
//!
//! `FUZZ_TARGET` names the target. If `FUZZ_SEEDS` names a folder, its seeds are written there first.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use helenus_fuzz_targets::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        let names: Vec<_> = TARGETS.iter().map(|target| target.name).collect();
        eprintln!("there is no target `{name}`; the targets are {}", names.join(", "));
        std::process::exit(2)
    })
});

fn write_seeds(folder: &Path) {
    for (number, seed) in (TARGET.seeds)().iter().enumerate() {
        fs::write(folder.join(format!("seed-{number}")), seed).expect("the folder is writable");
    }
}

libfuzzer_sys::fuzz_target!(
    init: env::var_os("FUZZ_SEEDS").inspect(|folder| write_seeds(folder.as_ref())),
    |input: &[u8]| (TARGET.check)(input)
);
