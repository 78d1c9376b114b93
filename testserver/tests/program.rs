//! The `helenus-testserver` program. Cargo builds it for the tests of its own package only.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use helenus_protocol::Version;
use helenus_protocol::frame::{Envelope, Opcode};
use helenus_protocol::message::{Request, RequestExtras};

fn spawn(flags: &[&str]) -> Child {
    let mut program = Command::new(env!("CARGO_BIN_EXE_helenus-testserver"));
    program.args(["--port", "0", "--commands"]).args(flags);
    program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Whether the program succeeds, and all that it prints.
fn run(flags: &[&str], input: &str) -> (bool, String) {
    let mut child = spawn(flags);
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

/// How the server at `address` answers a login with this SASL token.
fn log_in(address: &str, token: &[u8]) -> Option<Opcode> {
    let (mut socket, mut bytes) = (TcpStream::connect(address).unwrap(), Vec::new());
    for request in
        [Request::Startup(vec![("CQL_VERSION", "3.0.0")]), Request::AuthResponse(Some(token))]
    {
        request.encode(Version::V4, 1, &RequestExtras::default(), &mut bytes);
    }
    socket.write_all(&std::mem::take(&mut bytes)).unwrap();
    socket.shutdown(std::net::Shutdown::Write).unwrap();
    socket.read_to_end(&mut bytes).unwrap();
    let mut replies = &bytes[..];
    Opcode::from_code(
        std::iter::from_fn(|| Envelope::split_off(&mut replies)).last()?.header.opcode,
    )
}

#[test]
fn it_admits_only_the_user_and_password_of_its_flags() {
    let mut child = spawn(&["--user", "app", "--password", "secret"]);
    let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let address = line.trim_start_matches("listening on ");
    assert_eq!(log_in(address, b"\0app\0secret"), Some(Opcode::AuthSuccess));
    assert_eq!(log_in(address, b"\0app\0wrong"), Some(Opcode::Error));
    assert_eq!(log_in(address, b"\0cassandra\0secret"), Some(Opcode::Error));
    assert!(child.wait().unwrap().success());
}
