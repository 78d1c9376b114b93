//! Ids, eviction and result metadata of prepared statements.

use super::*;

#[test]
fn an_id_depends_on_the_keyspace_in_use_only_if_the_statement_does() {
    let (server, mut client) = start(2);
    let mut other = connect(server.node(1));
    run(&mut client, "USE test");
    let qualified = Statement::prepare(&mut client, "SELECT * FROM test.t");
    assert_eq!(qualified.id, md5::compute("SELECT * FROM test.t").0);
    assert_eq!(
        Statement::prepare(&mut client, "SELECT * FROM t").id,
        md5::compute("testSELECT * FROM t").0
    );
    assert_eq!(code(qualified.execute(&mut other, &[])), Some(ErrorCode::Unprepared));
    assert_eq!(Statement::prepare(&mut other, "SELECT * FROM test.t"), qualified);
}

#[test]
fn only_changes_to_its_table_evict_a_statement() {
    let (_server, mut client) = start(1);
    for (change, evicts) in [
        ("CREATE TABLE test.other (k int PRIMARY KEY)", false),
        ("ALTER TABLE test.t WITH comment = 'x'", false),
        ("ALTER TABLE test.t WITH default_time_to_live = 5", true),
        ("ALTER TABLE test.t ADD w int", true),
        ("CREATE INDEX ON test.t (v)", true),
        ("DROP TABLE test.t", true),
    ] {
        let select = Statement::prepare(&mut client, SELECT);
        run(&mut client, change);
        assert_eq!(
            code(select.execute(&mut client, &[])),
            evicts.then_some(ErrorCode::Unprepared),
            "{change}"
        );
    }
}

#[test]
fn after_another_client_prepares_again_v5_describes_the_new_columns_and_v4_does_not() {
    for version in [Version::V4, Version::V5] {
        let (server, mut other) = start(1);
        let mut client = RawClient::connect(server.address(), version).unwrap();
        let select = Statement::prepare(&mut client, "SELECT * FROM test.t");
        let mut shape = || match select.execute(&mut client, &[]).unwrap().response() {
            Response::Rows(rows) => (
                rows.column_count,
                rows.columns.is_some(),
                rows.new_metadata_id.map(<[u8]>::to_vec),
            ),
            other => panic!("{other:?}"),
        };
        assert_eq!(shape(), (3, false, None));
        run(&mut other, "ALTER TABLE test.t ADD w int");
        let new_id = Statement::prepare(&mut other, "SELECT * FROM test.t").metadata_id;
        let is_v5 = version == Version::V5;
        assert_eq!(shape(), (4, is_v5, is_v5.then_some(new_id)));
    }
}

#[test]
fn a_condition_always_describes_its_result() {
    let (_server, mut client) = start(1);
    let claim = Statement::prepare(
        &mut client,
        "INSERT INTO test.t (k, c, v) VALUES (1, 1, ?) IF NOT EXISTS",
    );
    assert_eq!(rows(&claim.execute(&mut client, &[5]).unwrap()), ["true"]);
    assert_eq!(rows(&claim.execute(&mut client, &[6]).unwrap()), ["false | 1 | 1 | 5"]);
}

#[test]
fn a_full_cache_forgets_the_statement_that_was_used_longest_ago() {
    let (server, _) = start(1);
    let mut client = RawClient::connect(server.address(), Version::V4).unwrap();
    let (used, unused) =
        (Statement::prepare(&mut client, SELECT), Statement::prepare(&mut client, INSERT));
    for filler in ["a", "b"] {
        assert_eq!(code(used.execute(&mut client, &[])), None);
        let size = (8 << 20) - SELECT.len() - "/**/".len() - SELECT.len().div_ceil(2);
        Statement::prepare(&mut client, &format!("{SELECT}/*{}*/", filler.repeat(size)));
    }
    assert_eq!(code(unused.execute(&mut client, &[])), Some(ErrorCode::Unprepared));
    assert_eq!(code(used.execute(&mut client, &[])), None);
}
