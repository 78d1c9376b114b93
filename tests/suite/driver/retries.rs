//! What is sent again, and what never is.

use helenus::policy::{NoRetry, RetryPolicy};
use helenus::testing::{Fault, When};
use helenus::{Batch, Consistency};

use super::*;

#[tokio::test]
async fn what_is_not_idempotent_is_sent_again_only_if_it_surely_did_not_run() {
    let (server, db) = start(3).await;
    let texts = [
        "UPDATE counts SET n = n + 1 WHERE k = ?",
        "UPDATE t SET l = l + [1] WHERE k = ? AND c = 1",
        "INSERT INTO t (k, c, l) VALUES (?, 1, [1])",
    ];
    for (fault, is_safe) in [
        (Fault::WriteTimeout { applied: true }, false),
        (Fault::WriteFailure { applied: true }, false),
        (Fault::Disconnect { applied: true }, false),
        (Fault::ServerError, false),
        (Fault::Overloaded, false),
        (Fault::Bootstrapping, true),
        (Fault::Unavailable, true),
    ] {
        for text in texts {
            server.clear_requests();
            server.inject(When::write().times(1), fault.clone());
            let result = query(text, (1,)).execute(&db).await;
            let attempts = server
                .requests()
                .filter(|sent| sent.error != Some(helenus::ErrorCode::Unprepared))
                .count();
            assert_eq!(
                (result.is_ok(), attempts),
                (is_safe, 1 + usize::from(is_safe)),
                "{text}: {fault:?}"
            );
            assert!(result.err().is_none_or(|error| error.may_have_applied()));
        }
    }
}

#[tokio::test]
async fn unavailable_is_no_proof_for_a_write_of_several_partitions() {
    let (server, db) = start(1).await;
    server.inject(When::write(), Fault::Unavailable);
    let batch = Batch::counter().push(increment(1)).push(increment(2)).execute(&db).await;
    let with_in =
        query("UPDATE counts SET n = n + 1 WHERE k IN ?", (vec![1, 2],)).execute(&db).await;
    assert!([batch, with_in].into_iter().all(|result| result.unwrap_err().may_have_applied()));
    assert_eq!(server.requests().count(), 2);
    assert!(
        !assert_fails(increment(1).execute(&db).await, ErrorKind::Unavailable, "")
            .may_have_applied()
    );
}

#[tokio::test]
async fn retries_go_to_other_nodes_with_the_same_timestamp() {
    let (server, db) = start(3).await;
    until_up(&db, 3).await;
    server.inject(When::write().times(1), Fault::WriteTimeout { applied: true });
    server.inject(When::write().times(1), Fault::Disconnect { applied: false });
    insert(1, 1).execute(&db).await.unwrap();
    let mut sent: Vec<_> = server
        .requests()
        .filter(|sent| sent.error != Some(helenus::ErrorCode::Unprepared))
        .collect();
    assert!(
        sent.iter()
            .all(|attempt| attempt.timestamp.is_some() && attempt.timestamp == sent[0].timestamp)
    );
    sent.sort_by_key(|attempt| attempt.node);
    assert!(sent.iter().map(|attempt| attempt.node).eq(0..3));
    assert_eq!(db.nodes().iter().map(|node| node.metrics().errors).sum::<u64>(), 2);
}

#[tokio::test]
async fn an_earlier_attempt_that_may_have_run_is_not_forgotten() {
    let (server, db) = start(1).await;
    server.inject(When::write().times(1), Fault::WriteTimeout { applied: true });
    server.inject(When::write(), Fault::Unavailable);
    assert!(
        assert_fails(insert(1, 1).execute(&db).await, ErrorKind::Unavailable, "")
            .may_have_applied()
    );
}

#[tokio::test]
async fn a_condition_of_unknown_outcome_is_not_sent_again() {
    let (server, db) = start(3).await;
    let rule = server.inject(When::conditional(), Fault::UnknownOutcome { applied: true });
    let claim = query("INSERT INTO t (k, c) VALUES (?, 1) IF NOT EXISTS", (1,)).lwt(&db).await;
    assert!(assert_fails(claim, ErrorKind::Timeout, "").may_have_applied());
    assert_eq!(rule.hits(), 1);
}

#[tokio::test]
async fn a_policy_decides_within_one_deadline_and_only_what_is_safe() {
    struct ForEver;
    impl RetryPolicy for ForEver {
        fn retry(&self, _: &helenus::Error, _: u32) -> Option<Duration> {
            Some(Duration::from_millis(1))
        }
    }
    let server = builder().start().unwrap();
    let rule = server.inject(When::write(), Fault::WriteTimeout { applied: false });
    let never = Session::builder().url(server.url()).retry_policy(NoRetry).connect().await.unwrap();
    let always =
        Session::builder().url(server.url()).retry_policy(ForEver).connect().await.unwrap();
    assert!(
        insert(1, 1).execute(&never).await.is_err() && increment(1).execute(&always).await.is_err()
    );
    assert_eq!(rule.hits(), 2);
    assert_fails(insert(1, 1).timeout(SHORT * 2).execute(&always).await, ErrorKind::Timeout, "");
    assert!(rule.hits() > 5);
}

#[tokio::test]
async fn a_stopped_node_fails_no_request_and_a_restarted_one_is_found() {
    let (server, db) = start(3).await;
    db.execute_all((0..30).map(increment), 1).await.unwrap();
    server.node(0).stop();
    db.execute_all((0..30).map(increment), 1).await.unwrap();
    assert_fails(
        insert(1, 1).consistency(Consistency::All).execute(&db).await,
        ErrorKind::Unavailable,
        "",
    );

    server.nodes().for_each(|node| node.stop());
    assert!(
        !assert_fails(
            increment(1).timeout(PATIENT).execute(&db).await,
            ErrorKind::Connection,
            "no node"
        )
        .may_have_applied()
    );
    server.nodes().for_each(|node| node.start());
    assert_eq!(
        query("SELECT n FROM counts WHERE k = 1", ()).one::<(i64,)>(&db).await.unwrap(),
        (2,)
    );
}

#[tokio::test]
async fn a_speculative_copy_wins_with_the_same_timestamp() {
    let (server, db) = start_with(builder().nodes(3), "speculate_after=20ms").await;
    // A write is known to be idempotent once it has been prepared.
    insert(1, 0).execute(&db).await.unwrap();
    server.clear_requests();
    server.inject(When::write().times(2), Fault::NoReply { applied: false });
    insert(1, 1).execute(&db).await.unwrap();
    let sent: Vec<_> = server.requests().collect();
    assert!(sent.iter().all(|copy| copy.timestamp == sent[0].timestamp));
    assert!((0..3).all(|node| sent.iter().any(|copy| copy.node == node)));

    let rule = server.inject(When::write(), Fault::Delay(SHORT / 2));
    increment(1).execute(&db).await.unwrap();
    rule.remove();
    assert_eq!(
        query("SELECT n FROM counts WHERE k = 1", ()).one::<(i64,)>(&db).await.unwrap(),
        (1,)
    );
}

#[tokio::test]
async fn when_every_speculative_copy_fails_the_last_error_is_returned() {
    let (server, db) = start_with(builder().nodes(3), "speculate_after=1ms").await;
    server.inject(When::read(), Fault::Overloaded);
    assert_fails(select(1).all::<(i32,)>(&db).await, ErrorKind::Overloaded, "");
}
