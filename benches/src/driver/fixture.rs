//! The tables that clients read and write.

use helenus::{Session, query};

use crate::Outcome;

pub(super) const KEYSPACE: &str = "helenus_bench";
/// Clients ask for the ids below this, and write the rows that they find there.
const KEYS: u32 = 64;

/// Besides its columns it has the key `id uuid`.
#[derive(Clone, Copy)]
pub(super) struct Table {
    pub(super) name: &'static str,
    pub(super) rows: u32,
    /// In the order of their names, as `SELECT *` gives them.
    columns: &'static [Column],
}

/// A name, a type and the value in every row.
type Column = (&'static str, &'static str, fn() -> String);

macro_rules! table {
    ($name:literal, $rows:expr, $($column:ident: $ty:literal = $value:expr),* $(,)?) => {
        Table { name: $name, rows: $rows, columns: &[$((stringify!($column), $ty, || $value.to_string())),*] }
    };
}

pub(super) const PLAIN: Table = table!("plain", 20_000,
    amount: "bigint" = 1_234_567,
    name: "text" = "'thirty-two bytes of English text'",
    seen: "timestamp" = "'2026-01-02 03:04:05Z'",
    weight: "double" = 0.5,
);

const LIST: &str = "[1, 2, 3, 4, 5, 6, 7, 8]";
const MAP: &str = "{'red': 1, 'green': 2, 'blue': 3}";
const ADDRESS: &str = "{street: '1 Scaean Gate', zip: 1184}";

pub(super) const NESTED: Table = table!("nested", KEYS,
    a: "list<int>" = LIST, b: "map<text, bigint>" = MAP, c: "frozen<address>" = ADDRESS,
);
pub(super) const EMBEDDED: Table = table!("embedded", KEYS,
    a: "list<int>" = LIST, b: "map<text, bigint>" = MAP, c: "frozen<address>" = ADDRESS,
    d: "vector<float, 1536>" = format!("{:?}", [0.25; 1536]),
);
pub(super) const SCALARS: Table = table!("scalars", KEYS,
    a: "boolean" = true, b: "tinyint" = 1, c: "smallint" = 2, d: "int" = 3, e: "float" = 4.5,
    f: "ascii" = "'plain'", g: "inet" = "'127.0.0.1'", h: "date" = "'2026-01-02'",
    i: "time" = "'03:04:05'", j: "duration" = "1mo2d3h", k: "timeuuid" = "now()",
);
pub(super) const NUMBERS: Table = table!("numbers", KEYS,
    a: "decimal" = "1234567.89", b: "varint" = "123456789012345678901234567890",
);
pub(super) const CONTAINERS: Table = table!("containers", KEYS,
    a: "set<text>" = "{'ash', 'elm', 'oak', 'yew'}",
    b: "tuple<int, text>" = "(1, 'one')",
    c: "map<int, frozen<list<bigint>>>" = format!("{{1: {LIST}, 2: {LIST}}}"),
);
pub(super) const LONG_LIST: Table = table!("long_list", KEYS,
    a: "frozen<list<bigint>>" = format!("{:?}", [7; 1000]),
);
pub(super) const SPARSE: Table = table!("sparse", KEYS,
    a: "text" = "null", b: "int" = 1, c: "text" = "'c'", d: "int" = "null", e: "text" = "null",
    f: "int" = "null", g: "text" = "'g'", h: "int" = 2, i: "text" = "null", j: "int" = "null",
);
pub(super) const DOCUMENT: Table = table!("document", KEYS,
    a: "text" = format!("'{}'", "Ἕλενος, a son of Priam. ".repeat(529)),
);
pub(super) const BLOB: Table = table!("picture", KEYS,
    a: "blob" = format!("0x{}", "c0ffee00".repeat(1 << 16)),
);

pub(super) const TABLES: &[Table] =
    &[PLAIN, NESTED, EMBEDDED, SCALARS, NUMBERS, CONTAINERS, LONG_LIST, SPARSE, DOCUMENT, BLOB];

impl Table {
    /// With markers for the id and each column.
    pub(super) fn insert(&self) -> String {
        self.insert_of(|_| "?".into())
    }

    fn insert_of(&self, value: fn(&Column) -> String) -> String {
        let (name, columns) = (self.name, self.list(|column| column.0.into()));
        format!("INSERT INTO {KEYSPACE}.{name} (id, {columns}) VALUES (?, {})", self.list(value))
    }

    fn create(&self) -> String {
        let (name, columns) = (self.name, self.list(|(name, ty, _)| format!("{name} {ty}")));
        format!("CREATE TABLE {KEYSPACE}.{name} (id uuid PRIMARY KEY, {columns})")
    }

    fn list(&self, part: fn(&Column) -> String) -> String {
        self.columns.iter().map(part).collect::<Vec<_>>().join(", ")
    }
}

pub(super) fn load(url: &str, replicas: usize, tables: &[Table]) -> Outcome {
    let replication =
        format!("{{'class': 'NetworkTopologyStrategy', 'replication_factor': {replicas}}}");
    let mut schema = vec![
        format!("DROP KEYSPACE IF EXISTS {KEYSPACE}"),
        format!("CREATE KEYSPACE {KEYSPACE} WITH replication = {replication}"),
        format!("CREATE TYPE {KEYSPACE}.address (street text, zip int)"),
    ];
    schema.extend(tables.iter().map(Table::create));
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let db = Session::connect(url).await?;
        db.execute_all(schema.iter().map(|statement| query(statement, ())), 1).await?;
        for table in tables {
            let insert = table.insert_of(|(.., value)| value());
            let ids = (0..table.rows).map(|id| helenus::uuid::Uuid::from_u128(id.into()));
            db.execute_all(ids.map(|id| query(&insert, (id,))), 64).await?;
        }
        Ok(())
    })
}
