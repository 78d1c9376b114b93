//! What is measured, and the ratio that each row should reach.

use super::client::Driver::{self, Cdrs, Gocql, Helenus, Java, Scylla};
use super::fixture::{self, KEYSPACE, Table};
use super::server::ServerKind::{self, Cassandra, Local, SameCore};

const BATCH_SIZE: u32 = 50;
const SMALL_PAGE: u32 = 100;

#[derive(Clone, Copy)]
pub(super) struct Workload {
    pub(super) name: &'static str,
    pub(super) verb: &'static str,
    /// How Helenus makes the statement. Peers prepare it; for `stream`, `scylla` uses its stream too.
    pub(super) interface: &'static str,
    pub(super) table: Table,
    pub(super) concurrency: u32,
    pub(super) setup: Setup,
    pub(super) drivers: &'static [Driver],
    pub(super) target: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Setup {
    pub(super) server: ServerKind,
    /// Words for the client: `v4`, `lz4`, `threads`.
    pub(super) options: &'static str,
}

const CANNED: ServerKind = Local("--canned");
const OURS: ServerKind = Local("");
const RUST: &[Driver] = &[Helenus, Scylla, Cdrs];
const ALL: &[Driver] = &[Helenus, Scylla, Cdrs, Java, Gocql];

pub(super) fn all() -> Vec<(&'static str, Vec<Workload>)> {
    let on = |server, rows: Vec<Workload>| rows.into_iter().map(move |row| row.on(server));
    vec![
        ("Client CPU, canned replies", on(CANNED, plain(ALL)).chain(headline()).collect()),
        (
            "Client CPU, our server",
            on(OURS, plain(&[Helenus, Scylla])).chain(routed(Local)).collect(),
        ),
        ("Client CPU, our server on the same core", same_core()),
        ("Client CPU by interface", interfaces()),
        ("Client CPU by type", types()),
        ("Client CPU by transport", transports()),
        ("Real Cassandra", real()),
    ]
}

fn plain(drivers: &'static [Driver]) -> Vec<Workload> {
    vec![
        row("INSERT, 1 in flight", "write").at(1).beside(drivers).target(1.4),
        row("SELECT, 1 in flight", "read").at(1).beside(drivers).target(1.4),
        row("INSERT, 64 in flight", "write").beside(drivers).target(4.0),
        row("SELECT, 64 in flight", "read").beside(drivers).target(4.0),
        row("INSERT, 1,024 in flight", "write").at(1024).beside(drivers).target(6.0),
        row("SELECT, 1,024 in flight", "read").at(1024).beside(drivers).target(6.0),
        row("INSERT, 1,024 in flight, two threads", "write").at(1024).with("threads").target(3.0),
        row("Scan into owned structs", "stream").at(1).beside(drivers).target(3.0),
        row("The same, beside scylla's stream", "stream").at(1).by("stream").target(3.0),
        row("Scan into borrowed structs", "borrow").at(1).target(4.0),
        row("SELECT list, map and UDT", "read").of(fixture::NESTED).target(3.0),
        row("SELECT those and 1,536 floats", "read").of(fixture::EMBEDDED).target(5.0),
        row("INSERT those and 1,536 floats", "write").of(fixture::EMBEDDED).target(5.0),
        row("Batch of 50", "batch").beside(&drivers[..drivers.len().min(3)]).target(4.0),
    ]
}

fn same_core() -> Vec<Workload> {
    let rows = plain(&[Helenus, Scylla]).into_iter();
    let rows = rows.filter(|row| row.setup.options.is_empty());
    rows.map(|row| row.on(SameCore(""))).chain(routed(SameCore)).collect()
}

fn headline() -> [Workload; 4] {
    let (eight, one) = ("--canned --replies-per-write 8", "--canned --replies-per-write 1");
    [
        row("INSERT, 8 replies a write", "write").on(Local(eight)).target(2.0),
        row("INSERT, 1 reply a write", "write").on(Local(one)).target(1.3),
        row("INSERT, three nodes", "write").on(Local("--canned --nodes 3")).target(3.0),
        row("SELECT, three nodes", "read").on(Local("--canned --nodes 3")).target(3.0),
    ]
}

fn routed(place: fn(&'static str) -> ServerKind) -> [Workload; 3] {
    [
        row("INSERT, three nodes", "write").target(3.0),
        row("SELECT, three nodes", "read").target(3.0),
        row("Scan, three nodes, beside scylla's stream", "stream").at(1).by("stream").target(2.0),
    ]
    .map(|row| row.on(place("--nodes 3")))
}

fn interfaces() -> Vec<Workload> {
    vec![
        row("INSERT by `query`", "write"),
        row("INSERT by `cql!`", "write").by("cql"),
        row("INSERT by `Table`", "write").by("table"),
        row("SELECT by `query`", "read"),
        row("SELECT by `cql!`", "read").by("cql"),
        row("SELECT by `Table`", "read").by("table"),
        row("Batch of 50 by `push`", "batch").by("push"),
        row("SELECT without markers", "text"),
        row("Conditional INSERT", "lwt"),
        row("`execute_all`", "bulk"),
        row("`all`", "all").at(1),
        row("`page`, two of 100 rows", "page"),
        row("Untyped rows", "untyped").at(1),
        row("`scan`, 4 ranges at a time", "scan").at(1).on(OURS),
    ]
}

fn types() -> Vec<Workload> {
    let both = |read, write, table| [row(read, "read").of(table), row(write, "write").of(table)];
    [
        both("SELECT 11 scalar types", "INSERT 11 scalar types", fixture::SCALARS),
        both("SELECT decimal and varint", "INSERT decimal and varint", fixture::NUMBERS),
        both(
            "SELECT set, tuple, map of lists",
            "INSERT set, tuple, map of lists",
            fixture::CONTAINERS,
        ),
        both("SELECT 1,000 bigints", "INSERT 1,000 bigints", fixture::LONG_LIST),
        both("SELECT mostly nulls", "INSERT mostly nulls", fixture::SPARSE),
        both("SELECT 16 KiB of text", "INSERT 16 KiB of text", fixture::DOCUMENT),
        both("SELECT a 256 KiB blob", "INSERT a 256 KiB blob", fixture::BLOB).map(|row| row.at(8)),
    ]
    .concat()
}

fn transports() -> Vec<Workload> {
    vec![
        row("INSERT, v4", "write").with("v4"),
        row("SELECT, v4", "read").with("v4"),
        row("SELECT a 256 KiB blob, v4", "read").of(fixture::BLOB).at(8).with("v4"),
        row("INSERT, LZ4", "write").with("lz4"),
        row("INSERT, LZ4, v4", "write").with("lz4 v4"),
        row("Scan, LZ4", "stream").at(1).with("lz4"),
        row("INSERT, TLS, our server", "write").on(Local("--tls")),
        row("Scan, TLS, our server", "stream").at(1).on(Local("--tls")),
        row("SELECT, 1 in flight, two threads", "read").at(1).with("threads"),
        row("SELECT, 8 in flight, two threads", "read").at(8).with("threads"),
        row("SELECT, 64 in flight, two threads", "read").with("threads"),
        row("SELECT, 4,096 in flight", "read").at(4096),
    ]
}

fn real() -> Vec<Workload> {
    let rows = [
        row("INSERT, 64 in flight", "write").beside(ALL),
        row("SELECT, 64 in flight", "read").beside(ALL),
        row("SELECT, 1 in flight", "read").at(1).beside(RUST),
        row("Scan", "stream").at(1).by("stream").beside(RUST),
    ];
    rows.map(|row| row.on(Cassandra)).into()
}

/// By default: the plain table, 64 in flight, canned replies, and no worse than `scylla`.
fn row(name: &'static str, verb: &'static str) -> Workload {
    Workload {
        name,
        verb,
        interface: "query",
        table: fixture::PLAIN,
        concurrency: 64,
        setup: Setup { server: CANNED, options: "" },
        drivers: &[Helenus, Scylla],
        target: 1.0,
    }
}

impl Workload {
    fn at(self, concurrency: u32) -> Self {
        Self { concurrency, ..self }
    }

    fn by(self, interface: &'static str) -> Self {
        Self { interface, ..self }
    }

    fn of(self, table: Table) -> Self {
        Self { table, ..self }
    }

    fn on(self, server: ServerKind) -> Self {
        Self { setup: Setup { server, ..self.setup }, ..self }
    }

    fn with(self, options: &'static str) -> Self {
        Self { setup: Setup { options, ..self.setup }, ..self }
    }

    fn beside(self, drivers: &'static [Driver]) -> Self {
        Self { drivers, ..self }
    }

    fn target(self, target: f64) -> Self {
        Self { target, ..self }
    }

    pub(super) fn statement(&self) -> String {
        let select = format!("SELECT * FROM {KEYSPACE}.{}", self.table.name);
        match self.verb {
            "write" | "batch" | "bulk" => self.table.insert(),
            "lwt" => format!("{} IF NOT EXISTS", self.table.insert()),
            "read" => format!("{select} WHERE id = ?"),
            "text" => format!("{select} WHERE id = {}", helenus::uuid::Uuid::nil()),
            _ => select,
        }
    }

    /// The rows that one operation reads or writes.
    pub(super) fn rows(&self) -> u32 {
        match self.verb {
            "batch" => BATCH_SIZE,
            "page" => 2 * SMALL_PAGE,
            _ if self.is_scan() => self.table.rows,
            _ => 1,
        }
    }

    pub(super) fn is_scan(&self) -> bool {
        matches!(self.verb, "stream" | "borrow" | "all" | "untyped" | "scan")
    }

    pub(super) fn unit(&self) -> &'static str {
        if self.is_scan() { "µs a row" } else { "µs" }
    }
}
