//! A typed async driver for Apache Cassandra, with a Cassandra of its own for tests.
//!
//! Connect a [`Session`], make a statement with [`query`], and run it with a verb:
//! [`execute`](Query::execute), [`all`](Query::all), [`one`](Query::one),
//! [`optional`](Query::optional), [`stream`](Query::stream), [`page`](Query::page) or
//! [`lwt`](Query::lwt).

#[doc(hidden)]
pub mod __private;
pub mod bind;
mod buffer;
mod checked;
mod checksum;
mod cluster;
mod config;
mod connection;
mod deadline;
mod error;
pub mod migrate;
pub mod policy;
mod query;
mod request;
pub mod row;
mod session;
mod statement;
mod sync;
pub mod table;
mod tasks;
#[cfg(feature = "testserver")]
mod test_runner;
pub mod value;

pub use helenus_derive::{Row, Table, Udt, Value, cql, migrations};
pub use helenus_protocol::frame::Compression;
pub use helenus_protocol::{
    ColumnSpec, Consistency, ErrorCode, ErrorDetail, Failures, ServerError, Version, WriteType,
};
#[cfg(feature = "rustls")]
pub use rustls;
pub use {bigdecimal, bytes, chrono, num_bigint, uuid};

pub use crate::bind::Binds;
pub use crate::config::SessionBuilder;
#[cfg(feature = "rustls")]
pub use crate::connection::tls::Tls;
pub use crate::error::{BoxError, Error, ErrorKind, Result};
pub use crate::query::{
    Batch, Current, Cursor, IntoQuery, Lwt, Page, Pages, Query, RawPage, Report, RowStream, query,
};
pub use crate::row::{FromRow, OwnedRow, RawRow, UntypedRow};
pub use crate::session::Session;
pub use crate::value::{
    Counter, CqlType, CqlValue, Date, Decode, Duration, Encode, Json, MaybeEmpty, MaybeUnset, Time,
    TimeUuid, Timestamp, ValueError,
};

/// What a [`Session`] can tell about its cluster: nodes, events, schema and traces.
pub mod metadata {
    pub use helenus_protocol::message::{Change, SchemaChange, SchemaTarget};

    pub use crate::cluster::{ClusterEvent, ClusterEvents, Metrics, Node};
    pub use crate::session::{
        ColumnKind, ColumnSchema, IndexSchema, KeyspaceSchema, TableSchema, Trace, TraceEvent,
        TypeSchema,
    };
}

/// The test server: an Apache Cassandra that starts inside a test.
#[cfg(feature = "testserver")]
pub mod testing {
    pub use helenus_derive::test;
    pub use helenus_testserver::*;
}
