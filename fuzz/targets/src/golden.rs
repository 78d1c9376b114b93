//! The golden scripts, as a source of seeds.

use std::fs;
use std::path::Path;

/// The requests of each case, one a line.
pub(crate) fn cases() -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/golden");
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "cql"));
    paths.sort();
    let mut cases: Vec<Vec<u8>> = Vec::new();
    for script in paths.iter().map(|path| fs::read_to_string(path).unwrap()) {
        for line in script.lines().filter(|line| !line.starts_with(['>', '#'])) {
            match cases.last_mut() {
                _ if line.starts_with("== ") => cases.push(Vec::new()),
                Some(case) => {
                    let is_whole = line.ends_with(';') || line.starts_with('@');
                    case.extend(line.bytes().chain([if is_whole { b'\n' } else { b' ' }]));
                }
                None => {}
            }
        }
    }
    cases
}

/// Each case cut into short scripts, which keep the DDL that the case starts with.
pub(crate) fn short_scripts() -> Vec<Vec<u8>> {
    const LINES: usize = 6;
    let cut = |case: &Vec<u8>| {
        let lines: Vec<_> = case.split_inclusive(|&byte| byte == b'\n').collect();
        let ddl = lines.iter().take(LINES).take_while(|line| line.starts_with(b"CREATE")).count();
        let (ddl, rest) = lines.split_at(ddl);
        let first_write = rest.iter().find(|line| line.starts_with(b"INSERT")).copied();
        let setup = [&ddl.concat(), first_write.unwrap_or_default()].concat();
        rest.chunks(LINES).map(|lines| [&setup[..], &lines.concat()].concat()).collect::<Vec<_>>()
    };
    cases().iter().flat_map(cut).collect()
}
