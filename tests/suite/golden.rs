//! Plays every script of `tests/golden` on the test server. `GOLDEN=text` picks files by name.

use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use helenus_tests::golden::{Case, Player, keyspace_of, read_script};
use helenus_testserver::TestServer;

#[test]
fn every_script_gets_cassandras_answers() {
    let wanted = std::env::var("GOLDEN").unwrap_or_default();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("golden");
    let mut scripts: Vec<PathBuf> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    scripts.retain(|path| path.extension().is_some_and(|it| it == "cql"));
    scripts.retain(|path| keyspace_of(path).contains(&wanted));
    scripts.sort();
    assert!(!scripts.is_empty(), "no script's name holds `{wanted}`");
    let differences: Vec<String> = scripts.iter().flat_map(|path| differences(path)).collect();
    assert!(
        differences.is_empty(),
        "{}\n{} cases differ",
        differences.join("\n"),
        differences.len()
    );
}

fn differences(path: &Path) -> Vec<String> {
    let cases = read_script(&std::fs::read_to_string(path).unwrap());
    assert!(!cases.is_empty(), "{} holds no case", path.display());
    let keyspace = keyspace_of(path);
    let differences = cases.iter().filter_map(|case| first_difference(case, &keyspace));
    differences.map(|difference| format!("{}:{difference}", path.display())).collect()
}

fn first_difference(case: &Case, keyspace: &str) -> Option<String> {
    let server = TestServer::start().unwrap();
    // TTLs count whole seconds. A case that starts on one is not cut by the next.
    let fraction = server.clock().now().duration_since(UNIX_EPOCH).unwrap().subsec_nanos();
    server.clock().advance(Duration::from_secs(1) - Duration::from_nanos(fraction.into()));
    let mut player = Player::on(&server, keyspace).unwrap();
    case.steps.iter().find_map(|step| {
        let got =
            player.play(&step.request).unwrap_or_else(|error| vec![format!("stopped: {error}")]);
        let lines = |label, lines: &[String]| format!("  {label} {}", lines.join("\n       "));
        let (want, found) = (lines("want", &step.answer), lines("got ", &got));
        (!step.accepts(&got))
            .then(|| format!("{}: {}\n  {}\n{want}\n{found}", step.line, case.name, step.request))
    })
}
