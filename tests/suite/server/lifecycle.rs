//! Starting, scripts, snapshots and stopping.

use std::io::Write as _;
use std::time::Duration;

use helenus_testserver::{Fault, When};

use super::*;

fn refusal(builder: Builder) -> String {
    builder.start().unwrap_err().to_string()
}

#[test]
fn scripts_run_in_the_keyspace_test_until_they_say_use() {
    let script = "\u{feff}-- rows; too\r\nINSERT INTO t (k, c) VALUES (1, 4);\r\n\
                  CREATE KEYSPACE app WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};\r\n\
                  USE app; CREATE TABLE u (k int PRIMARY KEY)";
    let server =
        builder().schema(script).schema("INSERT INTO t (k, c) VALUES (1, 5)").start().unwrap();
    let mut client = connect(server.node(0));
    assert_eq!(run(&mut client, SELECT), ["4", "5"]);
    assert_eq!(run(&mut client, "SELECT count(*) FROM app.u"), ["0"]);
    assert_eq!(server.url(), format!("cassandra://{}/test", server.address()));
}

#[test]
fn a_mistake_in_a_script_is_named_with_its_file_and_line() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "CREATE TABLE a (k int PRIMARY KEY);\n\nINSERT INTO a\n  (kk) VALUES (1);")
        .unwrap();
    let message = refusal(TestServer::builder().schema_file(file.path()));
    assert!(message.starts_with(&format!("{}:4:4: ", file.path().display())), "{message}");
    assert!(refusal(TestServer::builder().schema("\nCREATE TABEL a")).starts_with("schema:2:8: "));
    assert!(
        refusal(TestServer::builder().schema_file("missing.cql"))
            .starts_with("cannot read missing.cql: ")
    );
}

#[test]
fn impossible_settings_are_refused() {
    assert_eq!(refusal(builder().nodes(0)), "a server needs at least one node");
    assert_eq!(refusal(builder().nodes(usize::MAX)), "a server can have at most 250 nodes");
    assert!(refusal(builder().max_protocol_version(3)).contains("4 and 5"));
    let server = TestServer::start().unwrap();
    assert!(
        refusal(builder().port(server.address().port()))
            .starts_with(&format!("cannot listen on {}", server.address()))
    );
}

#[tokio::test]
async fn a_drop_closes_every_connection_and_ends_the_thread_even_in_async_code() {
    let (server, mut client) = start(2);
    server.inject(When::any(), Fault::Delay(Duration::from_secs(3600)));
    client.send(1, &query(SELECT)).unwrap();
    server.node(1).pause();
    let mut waiting = RawClient::open(server.node(1).address(), Version::V4).unwrap();
    drop(server);
    for client in [&mut client, &mut waiting] {
        let kind = client.receive().unwrap_err().kind();
        assert!(
            matches!(kind, std::io::ErrorKind::UnexpectedEof | std::io::ErrorKind::ConnectionReset),
            "{kind}"
        );
    }
}

/// Other tests open sockets meanwhile, so the counting is done in a process of its own.
#[cfg(target_os = "linux")]
#[test]
fn a_thousand_servers_leave_no_thread_socket_or_memory() {
    let count = |what| std::fs::read_dir(format!("/proc/self/{what}")).unwrap().count();
    let kilobytes = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let mut words = status.split_whitespace().skip_while(|word| *word != "RssAnon:");
        words.nth(1).unwrap().parse::<usize>().unwrap()
    };
    let cycle = |servers| (0..servers).for_each(|_| drop(run(&mut start(1).1, INSERT)));
    helenus_tests::alone(|| {
        cycle(50);
        let before = (count("fd"), count("task"), kilobytes());
        cycle(1000);
        // The kernel may list the last thread for a moment after it was joined.
        assert!(count("fd") == before.0 && count("task") <= before.1 + 1);
        assert!(kilobytes() < before.2 + 500, "{} kB, after {}", kilobytes(), before.2);
    });
}

#[test]
fn a_snapshot_has_the_rows_and_nodes_but_neither_faults_nor_later_changes() {
    let (server, mut client) = start(2);
    run(&mut client, INSERT);
    server.inject(When::read(), Fault::Overloaded);
    server.node(1).stop();
    let snapshot = server.snapshot();
    run(&mut client, "DROP TABLE test.t");
    for _ in 0..2 {
        let copy = snapshot.start().unwrap();
        assert_eq!(copy.requests().count(), 0);
        let mut client = connect(copy.node(1));
        assert_eq!(rows(&client.query_at(SELECT, Consistency::All).unwrap()), ["1"]);
        run(&mut client, "INSERT INTO test.t (k, c) VALUES (1, 2)");
    }
}
