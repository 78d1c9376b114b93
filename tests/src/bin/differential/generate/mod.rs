//! From a seed to a schema and its statements.
//!
//! Every choice leaves one right answer: nothing reads the clock, and no two writes tie on their time and their TTL.
//! It also steers around the faults of Cassandra that `docs/compatibility.md` lists; a comment marks each place.

mod condition;
mod read;
mod scalar;
mod schema;
mod selector;
mod value;
mod write;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use fastrand::Rng;
use helenus_protocol::CqlType;

use self::schema::{Column, Table};
use self::value::Sample;

/// One statement, as the requests of a script.
pub(crate) struct Statement {
    pub(crate) kind: &'static str,
    pub(crate) requests: Vec<String>,
    /// The types of the values and selectors in it.
    pub(crate) types: BTreeSet<&'static str>,
}

impl Statement {
    pub(crate) fn is_read(&self) -> bool {
        self.kind.starts_with("select")
    }

    pub(crate) fn is_schema(&self) -> bool {
        self.kind == "schema"
    }
}

pub(crate) struct Generator {
    rng: Rng,
    table: Rc<Table>,
    /// A few values of each type, which recur so that statements meet each other's rows.
    favourites: HashMap<CqlType, Vec<Sample>>,
    /// How many writes and TTLs have been made.
    writes: u32,
    ttls: u32,
    deletes_counters: bool,
    /// The values bound so far, if the statement under way is prepared.
    bound: Option<Vec<String>>,
    types: BTreeSet<&'static str>,
    /// Whether the statement under way may break rules.
    is_sloppy: bool,
    /// Whether it selects part of a collection. With two parts of one, Cassandra may drop values.
    has_brackets: bool,
}

impl Generator {
    pub(crate) fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let table = Rc::new(Table::new(&mut rng));
        let (favourites, types) = Default::default();
        Self {
            rng,
            table,
            favourites,
            writes: 0,
            ttls: 0,
            deletes_counters: false,
            bound: None,
            types,
            is_sloppy: false,
            has_brackets: false,
        }
    }

    pub(crate) fn schema(&mut self) -> Vec<Statement> {
        let statement = |cql| Statement {
            kind: "schema",
            requests: vec![format!("{cql};")],
            types: BTreeSet::new(),
        };
        self.table.definitions(&mut self.rng).into_iter().map(statement).collect()
    }

    /// Starts afresh, for a table that has been emptied.
    pub(crate) fn restart(&mut self) {
        self.favourites.clear();
        self.deletes_counters = false;
    }

    pub(crate) fn statement(&mut self) -> Statement {
        self.bound = self.chance(8).then(Vec::new);
        self.is_sloppy = self.chance(20);
        self.has_brackets = false;
        let mut requests = Vec::new();
        let (kind, cql) = if self.chance(50) {
            self.write()
        } else {
            let (kind, cql) = self.read();
            requests.push(format!("@page {}", self.page_size(kind)));
            (kind, cql)
        };
        match self.bound.take() {
            Some(values) => requests
                .extend([format!("@prepare {cql}"), format!("@execute {}", values.join(", "))]),
            None => requests.push(cql + ";"),
        }
        Statement { kind, requests, types: std::mem::take(&mut self.types) }
    }

    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    /// Whether to break a rule here.
    fn slips(&mut self) -> bool {
        self.is_sloppy && self.chance(10)
    }

    /// What `make` makes, with no rule broken.
    fn soundly<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let was_sloppy = std::mem::take(&mut self.is_sloppy);
        let made = make(self);
        self.is_sloppy = was_sloppy;
        made
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// `text` with this chance, or else nothing.
    fn maybe(&mut self, percent: u8, text: &'static str) -> &'static str {
        if self.chance(percent) { text } else { "" }
    }

    /// From one to `most` texts, with commas between them.
    fn several(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> String) -> String {
        (0..self.rng.usize(1..=most)).map(|_| make(self)).collect::<Vec<_>>().join(", ")
    }

    /// From one to `most` of the columns, each once.
    fn some_of<'a>(&mut self, columns: &'a [Column], most: usize) -> Vec<&'a Column> {
        let mut chosen: Vec<_> = columns.iter().collect();
        self.rng.shuffle(&mut chosen);
        chosen.truncate(self.rng.usize(1..=most));
        chosen
    }
}

fn names<'a>(columns: impl IntoIterator<Item = &'a Column>) -> String {
    columns.into_iter().map(|column| column.name.as_str()).collect::<Vec<_>>().join(", ")
}

/// `keyword` and the parts with AND between them, or nothing if there are none.
fn clause(keyword: &str, parts: &[String]) -> String {
    if parts.is_empty() { String::new() } else { format!(" {keyword} {}", parts.join(" AND ")) }
}
