//! Injected faults, and the rules that pick their requests.

use std::time::Duration;

use helenus_protocol::{ErrorDetail, Failures, ServerError, WriteType};
use helenus_testserver::{Fault, When};

use super::*;

const CLAIM: &str = "INSERT INTO test.t (k, c) VALUES (1, 1) IF NOT EXISTS";
const BATCH: &str =
    "BEGIN BATCH DELETE FROM test.t WHERE k = 8; DELETE FROM test.t WHERE k = 9; APPLY BATCH";

#[test]
fn each_error_has_its_code_and_writes_only_if_it_says_so() {
    let mut faults = vec![
        (Fault::Unavailable, ErrorCode::Unavailable, false),
        (Fault::Overloaded, ErrorCode::Overloaded, false),
        (Fault::Bootstrapping, ErrorCode::Bootstrapping, false),
        (Fault::ServerError, ErrorCode::Server, false),
        (Fault::ReadTimeout, ErrorCode::ReadTimeout, false),
        (Fault::ReadFailure, ErrorCode::ReadFailure, false),
        (
            Fault::Error(ServerError::new(ErrorCode::Unauthorized, "no")),
            ErrorCode::Unauthorized,
            false,
        ),
    ];
    for applied in [false, true] {
        faults.push((Fault::WriteTimeout { applied }, ErrorCode::WriteTimeout, applied));
        faults.push((Fault::WriteFailure { applied }, ErrorCode::WriteFailure, applied));
        faults.push((Fault::UnknownOutcome { applied }, ErrorCode::CasWriteUnknown, applied));
    }
    for (fault, expected, applied) in faults {
        let (server, mut client) = start(1);
        server.inject(When::write(), fault);
        assert_eq!(code(client.query(CLAIM)), Some(expected));
        assert_eq!(run(&mut client, SELECT).len(), usize::from(applied), "{expected}");
    }
}

#[test]
fn an_error_made_by_hand_gets_the_fields_that_its_code_needs() {
    let (server, mut client) = start(1);
    for &expected in ErrorCode::ALL {
        server
            .inject(When::any().times(1), Fault::Error(ServerError::new(expected, "made by hand")));
        assert_eq!(code(client.query(INSERT)), Some(expected));
    }
}

#[test]
fn a_write_timeout_describes_the_write() {
    let (server, mut client) = start(3);
    for (text, applied, consistency, write_type) in [
        (INSERT, true, Consistency::Quorum, WriteType::Simple),
        (CLAIM, true, Consistency::Serial, WriteType::Cas),
        (BATCH, true, Consistency::Quorum, WriteType::Batch),
        (BATCH, false, Consistency::Quorum, WriteType::BatchLog),
    ] {
        server.inject(When::write().times(1), Fault::WriteTimeout { applied });
        let detail = client.query_at(text, Consistency::Quorum).unwrap().error().unwrap().detail;
        let failures = Failures::default();
        assert_eq!(
            detail,
            ErrorDetail::Write {
                consistency,
                received: 1,
                required: 2,
                write_type,
                contentions: 0,
                failures
            }
        );
    }
}

#[test]
fn rules_pick_by_kind_table_text_and_node() {
    let texts = [
        SELECT,
        INSERT,
        CLAIM,
        BATCH,
        "TRUNCATE test.t",
        "DROP TABLE IF EXISTS test.u",
        "SELECT key FROM system.local",
        "USE test",
    ];
    let (server, mut client) = start(2);
    for (when, expected) in [
        (When::any(), "111111.."),
        (When::any().including_metadata(), "11111111"),
        (When::read(), "1......."),
        (When::write(), ".111...."),
        (When::conditional(), "..1....."),
        (When::batch(), "...1...."),
        (When::truncate(), "....1..."),
        (When::ddl(), ".....1.."),
        (When::prepare(), "........"),
        (When::any().table("t"), "11111..."),
        (When::any().table("other.t"), "........"),
        (When::any().table("system.local"), "......1."),
        (When::any().containing("INSERT").node(0), ".11....."),
        (When::any().node(1), "........"),
        (When::any().skip(1).times(2), ".11....."),
    ] {
        let rule = server.inject(when.clone(), Fault::Overloaded);
        let struck: String =
            texts.map(|text| if code(client.query(text)).is_some() { "1" } else { "." }).concat();
        assert_eq!(struck, expected, "{when:?}");
        assert_eq!(usize::try_from(rule.hits()), Ok(expected.matches('1').count()));
        rule.remove();
    }
}

#[test]
fn a_seed_picks_the_same_requests_each_time() {
    let (server, mut client) = start(1);
    let mut struck = |seed| {
        server.clear_faults();
        server.inject(When::any().chance(0.25, seed), Fault::Overloaded);
        (0..200).filter(|_| code(client.query(SELECT)).is_some()).collect::<Vec<_>>()
    };
    let first = struck(1);
    assert!((30..70).contains(&first.len()));
    assert!(first == struck(1) && first != struck(2));
}

#[test]
fn preparing_fails_only_by_a_rule_of_its_own_and_unprepared_needs_a_new_prepare() {
    let (server, mut client) = start(1);
    server.inject(When::prepare().times(1), Fault::Overloaded);
    server.inject(When::any().times(1), Fault::Unprepared);
    assert_eq!(code(client.prepare(INSERT)), Some(ErrorCode::Overloaded));
    let insert = Statement::prepare(&mut client, INSERT);
    assert_eq!(code(client.query(INSERT)), None);
    assert!((0..2).all(|_| code(insert.execute(&mut client, &[])) == Some(ErrorCode::Unprepared)));
    assert_eq!(code(Statement::prepare(&mut client, INSERT).execute(&mut client, &[])), None);
}

#[test]
fn a_reply_can_be_late_lost_or_in_pieces_while_the_others_arrive() {
    let (server, mut client) = start(1);
    for fault in [
        Fault::NoReply { applied: true },
        Fault::ByteByByte,
        Fault::Delay(Duration::from_millis(20)),
    ] {
        server.inject(When::any().times(1), fault);
    }
    let mut envelopes = Vec::new();
    for (stream, text) in (1..).zip([INSERT, SELECT, SELECT, SELECT]) {
        query(text).encode(Version::V5, stream, &Default::default(), &mut envelopes);
    }
    client.send_envelopes(envelopes).unwrap();
    for stream in [2, 4, 3] {
        let reply = client.receive().unwrap();
        assert_eq!((reply.header.stream, rows(&reply)), (stream, vec!["1".to_owned()]));
    }
}

#[test]
fn a_dropped_connection_writes_only_if_it_says_so() {
    for applied in [false, true] {
        let (server, mut client) = start(1);
        server.inject(When::write(), Fault::Disconnect { applied });
        assert!(client.query(INSERT).is_err());
        assert_eq!(run(&mut connect(server.node(0)), SELECT).len(), usize::from(applied));
    }
}

#[test]
fn short_and_empty_pages_lose_no_row() {
    let (server, mut client) = start(1);
    (1..=5).for_each(|c| {
        drop(run(&mut client, &format!("INSERT INTO test.t (k, c) VALUES (1, {c})")))
    });
    for fault in [Fault::EMPTY_PAGE, Fault::EMPTY_PAGE, Fault::ShortPage(2), Fault::EMPTY_PAGE] {
        server.inject(When::read().times(1), fault);
    }
    let mut state = None;
    for expected in ["", "", "12", "", "345"] {
        let parameters =
            Parameters { page_size: Some(10), paging_state: state.as_deref(), ..one() };
        let reply = client.call(&Request::Query { text: SELECT, parameters }).unwrap();
        assert_eq!(rows(&reply).concat(), expected);
        let Response::Rows(page) = reply.response() else { unreachable!() };
        state = page.paging_state.map(<[u8]>::to_vec);
    }
    assert_eq!(state, None);
}
