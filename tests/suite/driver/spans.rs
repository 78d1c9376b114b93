use std::fmt::Debug;
use std::sync::{Arc, Mutex};

use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

use super::*;

/// Keeps every field of every span and event, as `name=value`.
#[derive(Clone, Default)]
struct Fields(Arc<Mutex<Vec<String>>>);

impl tracing::field::Visit for Fields {
    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.0.lock().unwrap().push(format!("{field}={value:?}").replace('"', ""));
    }
}

impl Subscriber for Fields {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }
    fn new_span(&self, span: &Attributes<'_>) -> Id {
        span.record(&mut self.clone());
        Id::from_u64(1)
    }
    fn record(&self, _: &Id, values: &Record<'_>) {
        values.record(&mut self.clone());
    }
    fn event(&self, event: &Event<'_>) {
        event.record(&mut self.clone());
    }
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

#[tokio::test]
async fn spans_have_opentelemetrys_attributes_and_no_values() {
    let fields = Fields::default();
    // With one subscriber alone, another test's thread would decide for all that spans are off.
    let _second = tracing::Dispatch::new(Fields::default());
    let _subscribed = tracing::subscriber::set_default(fields.clone());
    let (server, db) = start_with(builder().password("app", "s3cret"), "").await;
    let text = "INSERT INTO t (k, c, v) VALUES (1, 1, ?)";
    query(text, ("s3cret",)).execute(&db).await.unwrap();
    query("INSERT INTO t (k, c, v) VALUES (1, 1, 's3cret')", ()).execute(&db).await.unwrap();
    query("CREATE ROLE app WITH PASSWORD = 's3cret'", ()).execute(&db).await.unwrap_err();
    query("INSERT INTO t (k, c) VALUES (1, 's3cret')", ()).execute(&db).await.unwrap_err();

    let fields = fields.0.lock().unwrap();
    for expected in [
        "db.system.name=cassandra",
        "db.namespace=test",
        "db.collection.name=t",
        "db.operation.name=INSERT",
        &format!("db.query.text={text}"),
        "cassandra.consistency.level=local_quorum",
        &format!("server.port={}", server.address().port()),
        "error.type=Invalid",
    ] {
        assert!(fields.iter().any(|field| field == expected), "{expected} is not among {fields:?}");
    }
    assert!(!fields.concat().contains("s3cret"), "{fields:?}");
}
