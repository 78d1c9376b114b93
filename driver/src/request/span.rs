//! A `tracing` span per request, with OpenTelemetry's attributes for databases.

use tracing::Span;
use tracing::field::{Empty, display};

use super::{Execution, Work};
use crate::Error;
use crate::connection::Connection;
use crate::query::BatchEntry;

#[inline]
pub(super) fn start() -> Span {
    tracing::debug_span!(
        "cassandra.request",
        otel.kind = "client",
        otel.status_code = Empty,
        db.system.name = "cassandra",
        db.namespace = Empty,
        db.collection.name = Empty,
        db.operation.name = Empty,
        db.operation.batch.size = Empty,
        db.query.text = Empty,
        db.response.status_code = Empty,
        cassandra.consistency.level = Empty,
        cassandra.coordinator.id = Empty,
        cassandra.query.idempotent = Empty,
        server.address = Empty,
        server.port = Empty,
        error.type = Empty,
    )
}

/// Only the kind and code: a server's message may quote a value.
#[cold]
pub(super) fn record_error(span: &Span, error: &Error) {
    span.record("otel.status_code", "ERROR");
    span.record("error.type", tracing::field::debug(error.kind()));
    span.record("db.response.status_code", error.server_error().map(|error| error.code.code()));
}

impl Execution<'_> {
    #[cold]
    pub(super) fn record_attempt(&self, connection: &Connection) {
        let (span, statement, config) = (self.span, &self.statements[0], &self.cluster.config);
        let marker =
            statement.prepared.as_ref().and_then(|prepared| prepared.markers.specs().first());
        span.record(
            "db.namespace",
            marker.map(|marker| &*marker.keyspace).or(config.keyspace.as_deref()),
        );
        if let Work::Batch(_, entries) = self.job.work {
            span.record("db.operation.name", "BATCH");
            span.record("db.operation.batch.size", BatchEntry::writes_in(entries));
        } else {
            span.record("db.operation.name", statement.effects.operation);
            span.record("db.collection.name", marker.map(|marker| &*marker.table));
            // Text without markers has its values written in, and may even hold a password.
            if marker.is_some() && statement.effects.is_parsed {
                span.record("db.query.text", &*statement.text);
            }
        }
        let consistency = self.job.options.consistency.unwrap_or(config.consistency);
        span.record("cassandra.consistency.level", consistency.name().to_ascii_lowercase());
        span.record("cassandra.coordinator.id", display(self.node));
        span.record("cassandra.query.idempotent", self.is_idempotent());
        span.record("server.address", display(connection.address.ip()));
        span.record("server.port", connection.address.port());
    }
}
