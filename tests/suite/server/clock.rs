//! Moving the clock.

use std::time::{Duration, UNIX_EPOCH};

use super::*;

const HOUR: Duration = Duration::from_secs(3600);

fn real_micros() -> i64 {
    UNIX_EPOCH.elapsed().unwrap().as_micros().try_into().unwrap()
}

/// Writes a new row with a client's timestamp, and returns the write time that it got.
fn write_time(client: &mut RawClient, key: i32, using: &str, timestamp: i64) -> i64 {
    let text = &format!("INSERT INTO test.t (k, c, v) VALUES ({key}, 1, 1) {using}");
    rows(
        &client
            .call(&Request::Query {
                text,
                parameters: Parameters { timestamp: Some(timestamp), ..one() },
            })
            .unwrap(),
    );
    run(client, &format!("SELECT writetime(v) FROM test.t WHERE k = {key}"))[0].parse().unwrap()
}

#[test]
fn only_client_timestamps_near_real_time_are_shifted() {
    let (server, mut client) = start(1);
    server.clock().advance(HOUR);
    let now = real_micros();
    assert_eq!(write_time(&mut client, 1, "", now), now + 3_600_000_000);
    assert_eq!(write_time(&mut client, 2, "", 42), 42);
    assert_eq!(write_time(&mut client, 3, &format!("USING TIMESTAMP {now}"), now), now);
}

#[test]
fn a_plain_write_beats_an_earlier_conditional_one_after_the_clock_has_moved() {
    let (server, mut client) = start(1);
    server.clock().advance(HOUR);
    run(&mut client, "INSERT INTO test.t (k, c, v) VALUES (1, 1, 9) IF NOT EXISTS");
    write_time(&mut client, 1, "", real_micros() + 1000);
    assert_eq!(run(&mut client, "SELECT v FROM test.t"), ["1"]);
}

#[test]
fn a_snapshot_starts_at_the_same_time_and_then_keeps_its_own() {
    let (server, mut client) = start(1);
    run(&mut client, &format!("{INSERT} USING TTL 5000"));
    server.clock().advance(HOUR);
    let copy = server.snapshot().start().unwrap();
    copy.clock().advance(HOUR);
    assert_eq!(run(&mut connect(copy.node(0)), SELECT).len(), 0);
    assert_eq!(run(&mut client, SELECT).len(), 1);
}
