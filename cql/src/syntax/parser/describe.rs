//! `DESCRIBE`.

use super::Parser;
use crate::Result;
use crate::syntax::{Describe, Described};

const LISTINGS: [(&str, Described); 8] = [
    ("CLUSTER", Described::Cluster),
    ("SCHEMA", Described::Schema { full: false }),
    ("KEYSPACES", Described::Keyspaces),
    ("TABLES", Described::Tables),
    ("COLUMNFAMILIES", Described::Tables),
    ("TYPES", Described::Types),
    ("FUNCTIONS", Described::Functions),
    ("AGGREGATES", Described::Functions),
];

impl Parser<'_> {
    pub(super) fn describe(&mut self) -> Result<Describe> {
        Ok(Describe {
            subject: self.described()?,
            internals: self.eat_phrase(&["WITH", "INTERNALS"])?,
        })
    }

    fn described(&mut self) -> Result<Described> {
        // Unreserved keywords are names where the rest of their rule does not follow.
        let is_named = self.is_name(1);
        Ok(
            if !self.is(1, ".")
                && let Some(listing) = self.eat_one_of(&LISTINGS)
            {
                listing
            } else if self.eat_phrase(&["FULL", "SCHEMA"])? {
                Described::Schema { full: true }
            } else if self.at("KEYSPACE") || (self.at("ONLY") && self.is(1, "KEYSPACE")) {
                let only = self.eat("ONLY");
                self.advance();
                Described::Keyspace {
                    name: self.is_name(0).then(|| self.name("a keyspace")).transpose()?,
                    only,
                }
            } else if self.eat_table_keyword() {
                Described::Table(self.qualified_name("a table")?)
            } else if self.eat("INDEX") {
                Described::Index(self.qualified_name("an index")?)
            } else if self.eat_phrase(&["MATERIALIZED", "VIEW"])? {
                Described::View(self.qualified_name("a view")?)
            } else if is_named && self.eat("TYPE") {
                Described::Type(self.udt_name()?)
            } else if is_named && (self.eat("FUNCTION") || self.eat("AGGREGATE")) {
                Described::Function(self.function_name()?)
            } else {
                Described::Any(self.qualified_name("something to describe")?)
            },
        )
    }
}
