//! Writes real Cassandra's answers into golden scripts, and prints those that it changes.

use std::collections::HashMap;
use std::error::Error;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use helenus_tests::golden::{Player, keyspace_of, read_script, without_wording};
use helenus_tests::raw::real_cassandra;

fn main() -> Result<(), Box<dyn Error>> {
    let usage = "usage: tests/cassandra/run cargo run -p helenus-tests --bin record SCRIPT...";
    let address = real_cassandra().ok_or(usage)?;
    std::env::args_os().skip(1).map(PathBuf::from).try_for_each(|path| record(&path, address))
}

fn record(path: &Path, address: SocketAddr) -> Result<(), Box<dyn Error>> {
    let script = std::fs::read_to_string(path)?;
    let mut answers = HashMap::new();
    for case in read_script(&script) {
        let mut player = Player::connect(address, &keyspace_of(path))?;
        for mut step in case.steps {
            let got = player.play(&step.request)?;
            if !step.accepts(&got) {
                println!(
                    "{}:{}: {}\n> {}",
                    path.display(),
                    step.line,
                    step.request,
                    got.join("\n> ")
                );
                step.answer = without_wording(&got);
            }
            answers.insert(step.line, step.answer);
        }
    }
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(script.lines()).filter(|(_, line)| !line.starts_with("> ")) {
        lines.push(line.to_owned());
        lines.extend(answers.remove(&number).into_iter().flatten().map(|line| format!("> {line}")));
    }
    Ok(std::fs::write(path, lines.join("\n") + "\n")?)
}
