//! `SELECT`.

use super::Parser;
use crate::Result;
use crate::syntax::{Order, OrderBy, Select, Selector};

pub(super) const ORDERS: [(&str, Order); 2] =
    [("ASC", Order::Ascending), ("DESC", Order::Descending)];

impl Parser<'_> {
    pub(super) fn select(&mut self) -> Result<Select> {
        let start = self.span();
        self.expect("SELECT")?;
        let json = self.selection_keyword("JSON");
        let distinct = self.selection_keyword("DISTINCT");
        let query = self.query()?;
        Ok(Select {
            json,
            distinct,
            group_by: self
                .after(&["GROUP", "BY"], |parser| parser.separated(",", Self::selector))?
                .unwrap_or_default(),
            order_by: self
                .after(&["ORDER", "BY"], |parser| parser.separated(",", Self::order_by))?
                .unwrap_or_default(),
            per_partition_limit: self.after(&["PER", "PARTITION", "LIMIT"], Self::integer_term)?,
            limit: self.after(&["LIMIT"], Self::integer_term)?,
            allow_filtering: self.eat_phrase(&["ALLOW", "FILTERING"])?,
            span: self.since(start),
            ..query
        })
    }

    /// `selectors FROM table [WHERE ..]`, which is all that a view may have.
    pub(super) fn query(&mut self) -> Result<Select> {
        let start = self.span();
        let selectors =
            if self.eat("*") { Vec::new() } else { self.separated(",", Self::aliased_selector)? };
        self.expect("FROM")?;
        Ok(Select {
            json: false,
            distinct: false,
            selectors,
            table: self.qualified_name("a table")?,
            relations: self.after(&["WHERE"], Self::relations)?.unwrap_or_default(),
            group_by: Vec::new(),
            order_by: Vec::new(),
            per_partition_limit: None,
            limit: None,
            allow_filtering: false,
            span: self.since(start),
        })
    }

    /// Takes `JSON` or `DISTINCT`, unless the word is a column's name because no selection follows it.
    fn selection_keyword(&mut self, keyword: &str) -> bool {
        self.at(keyword)
            && (self.is(1, "*") || self.is(1, "-") || self.is_simple_selector(1))
            && self.eat(keyword)
    }

    fn aliased_selector(&mut self) -> Result<Selector> {
        Ok(Selector {
            term: self.selector()?,
            alias: self.after(&["AS"], |parser| parser.name("an alias"))?,
        })
    }

    fn order_by(&mut self) -> Result<OrderBy> {
        Ok(OrderBy {
            column: self.column()?,
            ann_of: self.after(&["ANN", "OF"], Self::term)?,
            order: self.eat_one_of(&ORDERS).unwrap_or_default(),
        })
    }
}
