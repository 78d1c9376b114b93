//! What is long or wide. At these sizes, quadratic work would pass the cap on time.

use helenus_protocol::frame::{Compression, Deframer, Framing, Header, MAX_BODY_SIZE, flags};
use helenus_protocol::message::{Parameters, Request, Response};
use helenus_protocol::wire::Write;

use super::*;

#[test]
fn tuples_and_vectors_may_be_wide() {
    capped(|bench| {
        for (name, ty, value) in [
            ("p", format!("tuple<{}>", list("int", 32_768)), format!("({})", list("#", 32_768))),
            ("e", "vector<int, 65536>".to_owned(), format!("[{}]", list("#", 65_536))),
        ] {
            bench.run(&format!("ALTER TABLE t ADD {name} {ty}"));
            bench.run(&format!("UPDATE t SET {name} = {value} WHERE k = 1"));
            let json = format!("'[{}]'", value.trim_matches(['(', ')', '[', ']']));
            assert!(bench.rows(&format!("SELECT to_json({name}) FROM t")) == [json]);
        }
        bench.refuses(
            &format!("ALTER TABLE t ADD q tuple<{}>", list("int", 65_536)),
            "65535 fields",
        );
    });
}

#[test]
fn literals_in_lists_and_batches_may_be_long() {
    capped(|bench| {
        let numbers = list("#", 50_000);
        bench.run(&format!("UPDATE t SET s = {{{numbers}}} WHERE k = 1"));
        assert_eq!(bench.rows("SELECT collection_count(s) FROM t"), ["50000"]);
        let inserts = repeat("INSERT INTO t (k, v) VALUES (1, #)", 10_000, "; ");
        bench.run(&format!("BEGIN BATCH {inserts} APPLY BATCH"));
        bench.run(&format!("UPDATE t SET x = 'y' WHERE k IN ({})", list("#", 20_000)));
        for relation in [format!("k IN ({numbers})"), "x = 'y' ALLOW FILTERING".to_owned()] {
            assert_eq!(bench.rows(&format!("SELECT count(*) FROM t WHERE {relation}")), ["20000"]);
        }
    });
}

#[test]
fn tables_may_be_wide_and_chains_of_and_long() {
    capped(|bench| {
        let (names, tests) = (list("c#", 2000), repeat("c# = #", 2000, " AND "));
        bench.run(&format!("CREATE TABLE w (k int PRIMARY KEY, {})", list("c# int", 2000)));
        bench.run(&format!("INSERT INTO w ({names}, k) VALUES ({}, 7)", list("#", 2000)));
        assert_eq!(bench.rows(&format!("SELECT k FROM w WHERE {tests} ALLOW FILTERING")), ["7"]);
        assert_eq!(bench.rows(&format!("DELETE FROM w WHERE k = 7 IF {tests}")), ["true"]);
    });
}

#[test]
fn scripts_may_be_long() {
    alone(|| {
        let script = repeat("INSERT INTO t (k) VALUES (#); -- a row", 20_000, "\n") + "\nSELEC";
        let error = TestServer::builder().schema(TABLE).schema(script).start().unwrap_err();
        assert!(error.to_string().starts_with("schema:20001:1: "), "{error}");
    });
}

#[test]
fn numbers_have_a_hundred_thousand_digits_and_any_exponent() {
    capped(|bench| {
        let set =
            |column: &str, number: &str| format!("UPDATE t SET {column} = {number} WHERE k = 1");
        let digits = "7".repeat(100_000);
        bench.run(&set("i", &digits));
        assert!(bench.rows("SELECT to_json(i) FROM t") == [format!("'{digits}'")]);
        bench.refuses(&set("i", &digits.repeat(50)), "more than 100000 digits");
        bench.run(&set("d", r#"from_json('"1e2000000000"')"#));
        assert_eq!(bench.rows("SELECT to_json(d * 2) FROM t"), ["'2.0E+2000000000'"]);
        bench.refuses("SELECT d % 7 FROM t", "more than 100000 digits");
        bench.refuses(&set("d", r#"from_json('"1e3000000000"')"#), "32 bits");
        bench.run(&set("d", &digits[..1001]));
        bench.refuses("SELECT log(d) FROM t", "more than 1000 digits");
    });
}

#[test]
fn markers_are_as_many_as_a_request_can_bind() {
    capped(|bench| {
        let text = |count| format!("SELECT v FROM t WHERE k IN ({})", list("?", count));
        assert_eq!(bench.client.prepare(&text(65_535)).unwrap().error(), None);
        bench.refuses(&text(65_536), "at most 65535 bind markers");
    });
}

#[test]
fn a_node_forgets_the_prepared_statement_that_was_used_longest_ago() {
    capped(|bench| {
        let mut prepare = |k| {
            let reply =
                bench.client.prepare(&format!("SELECT v FROM test.t WHERE k = {k}")).unwrap();
            let Response::Prepared(prepared) = reply.response() else { panic!("{reply:?}") };
            prepared.id.to_vec()
        };
        let ids: Vec<_> = (0..10_001).map(&mut prepare).collect();
        let parameters = Parameters::new(helenus::Consistency::One);
        for (id, code) in ids.iter().zip([Some(ErrorCode::Unprepared), None]) {
            let reply =
                bench.client.call(&Request::Execute { id, result_metadata_id: &[], parameters });
            assert_eq!(reply.unwrap().error().map(|error| error.code), code);
        }
    });
}

#[test]
fn no_promised_length_is_allocated() {
    let header = Header { version: 4, flags: flags::COMPRESSED, ..Header::default() };
    let mut promise = Vec::new();
    header.encode(&mut promise, |_| {});
    promise.truncate(5);
    promise.count(MAX_BODY_SIZE);
    let compressed = |body: &[u8]| {
        let mut envelope = Vec::new();
        header.encode(&mut envelope, |out| out.extend_from_slice(body));
        envelope
    };
    let cases = [
        (Compression::Lz4, promise, "None"),
        (Compression::Lz4, compressed(&[0x0F, 0xFF, 0xFF, 0xFF, 0]), "cannot hold"),
        (Compression::Lz4, compressed(&[0x7F, 0xFF, 0xFF, 0xFF, 0]), "Oversized"),
        (Compression::Snappy, compressed(&[0xFF, 0xFF, 0xFF, 0x7F, 0]), "cannot hold"),
    ];
    alone(|| {
        // All are kept alive, so that they would pass the cap together.
        let mut deframers = Vec::new();
        for (compression, wire, words) in cases.iter().cycle().take(40) {
            let deframer = deframers.push_mut(Deframer::new(MAX_BODY_SIZE));
            deframer.set_framing(Framing::Compressed(*compression));
            deframer.buffer().extend_from_slice(wire);
            assert!(format!("{:?}", deframer.next_envelope()).contains(words));
        }
    });
}

#[test]
fn partitions_and_ranges_cannot_multiply_without_end() {
    capped(|bench| {
        bench.run("CREATE TABLE r (k int, c int, PRIMARY KEY (k, c))");
        let some = list("#", 4000);
        bench.refuses(
            &format!("SELECT * FROM r WHERE k IN ({some}) AND c IN ({some})"),
            "more than 10000000",
        );
    });
}

#[test]
fn the_driver_refuses_an_endless_request_or_cursor_unsent() {
    capped(|bench| {
        connected(bench, async |db| {
            let text = "a".repeat(255 << 20);
            let sent =
                helenus::query("UPDATE t SET x = ? WHERE k = 1", (&text,)).execute(&db).await;
            assert!(sent.unwrap_err().to_string().contains("the limit is 255 MiB"));
            assert_eq!(
                text.parse::<helenus::Cursor>().unwrap_err().kind(),
                helenus::ErrorKind::BadPage
            );
        });
    });
}
