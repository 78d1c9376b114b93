//! The `helenus-testserver` program. Cargo builds it for the tests of its own package only.
#![cfg(feature = "cli")]

use std::io::Write;
use std::process::{Command, Stdio};

/// Whether the program succeeds, and all that it prints.
fn run(flags: &[&str], input: &str) -> (bool, String) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_helenus-testserver"));
    program.args(["--port", "0", "--commands"]).args(flags);
    let mut child = program
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn it_names_its_nodes_obeys_commands_and_ends_with_its_input() {
    let (succeeds, output) =
        run(&["--nodes", "2"], "stop 1\r\nstart 1\nadvance 30\nstop 2\npause\nhalt 0\n");
    let lines: Vec<_> = output.lines().collect();
    assert!(succeeds && lines[..2].iter().all(|line| line.starts_with("listening on 127.0.0.1:")));
    let expected = [
        "ok",
        "ok",
        "ok",
        "error: there is no node 2; they are numbered from 0",
        "error: `pause` needs a whole number",
        "error: unknown command `halt`: use stop, start, pause, resume or advance",
    ];
    assert_eq!(lines[2..], expected);
}

#[test]
fn a_bad_schema_file_stops_it_before_it_listens() {
    let (succeeds, output) = run(&["--schema", "Cargo.toml"], "");
    assert!(!succeeds && output.starts_with("error: Cargo.toml:1:1: "), "{output}");
}
