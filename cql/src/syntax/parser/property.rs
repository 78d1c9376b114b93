//! The `WITH` clauses of DDL.

use std::collections::{BTreeMap, HashSet};

use super::Parser;
use super::select::ORDERS;
use crate::syntax::lexer::TokenKind;
use crate::syntax::{Constant, Name, Order, Property, PropertyValue, TableProperties};
use crate::{Diagnostic, Result};

impl Parser<'_> {
    /// `WITH name = value AND ..`.
    pub(super) fn properties(&mut self) -> Result<Vec<Property>> {
        self.expect("WITH")?;
        refuse_repeats(self.separated("AND", Self::property)?)
    }

    /// The `WITH` clause of a new table or view, if there is one.
    pub(super) fn table_properties(&mut self) -> Result<TableProperties> {
        let mut with = TableProperties::default();
        let mut joint = "WITH";
        while self.eat(joint) {
            self.refuse_compact_storage()?;
            if !self.is(1, "=") && self.eat_phrase(&["CLUSTERING", "ORDER", "BY"])? {
                with.clustering_order.extend(self.parenthesized(Self::clustering_order)?);
            } else {
                with.properties.push(self.property()?);
            }
            joint = "AND";
        }
        Ok(TableProperties { properties: refuse_repeats(with.properties)?, ..with })
    }

    pub(super) fn refuse_compact_storage(&self) -> Result<()> {
        if self.at("COMPACT") && self.is(1, "STORAGE") {
            return Err(Diagnostic::unsupported(
                self.span().to(self.token_at(1).span),
                "COMPACT STORAGE",
            ));
        }
        Ok(())
    }

    fn clustering_order(&mut self) -> Result<(Name, Order)> {
        Ok((
            self.new_column()?,
            self.eat_one_of(&ORDERS).ok_or_else(|| self.unexpected("ASC or DESC"))?,
        ))
    }

    fn property(&mut self) -> Result<Property> {
        let name = self.name("an option")?;
        self.expect("=")?;
        let (value, span) = self.spanned(Self::property_value)?;
        Ok(Property { name, value, span })
    }

    fn property_value(&mut self) -> Result<PropertyValue> {
        if self.kind_at(0) == TokenKind::Word && self.at_unreserved_keyword() {
            return Ok(PropertyValue::Text(self.advance().to_owned()));
        }
        if !self.at("{") {
            return Ok(PropertyValue::Text(self.property_constant()?.text));
        }
        let mut entries = BTreeMap::new();
        self.bracketed("{", "}", |parser| {
            let (key, span) = parser.spanned(Self::property_constant)?;
            if entries.contains_key(&key.text) {
                return Err(Diagnostic::syntax(
                    span,
                    format!("The key '{}' is given twice", key.text),
                ));
            }
            parser.expect(":")?;
            entries.insert(key.text, parser.property_constant()?.text);
            Ok(())
        })?;
        Ok(PropertyValue::Map(entries))
    }

    fn property_constant(&mut self) -> Result<Constant> {
        self.constant().ok_or_else(|| self.unexpected("a constant such as 'text' or 10"))
    }

    /// An option's value may be a bare word only if the word is a keyword, as in `memtable = default`.
    fn at_unreserved_keyword(&self) -> bool {
        const KEYWORDS: &str = "access aggregate aggregates all ann as called cast cidrs cluster clustering \
            columnfamilies compact contains count custom datacenters default distinct exists filtering finalfunc \
            frozen function functions group hashed identity initcond input internals json key keys keyspaces language \
            like list login map masked maxwritetime mbean mbeans nologin nosuperuser only options partition password \
            per permission permissions replace returns role roles select_masked sfunc static storage stype superuser \
            tables trigger ttl tuple type types unmask unset user users values vector writetime";
        self.at_native_type() || KEYWORDS.split(' ').any(|keyword| self.at(keyword))
    }
}

fn refuse_repeats(properties: Vec<Property>) -> Result<Vec<Property>> {
    let mut names = HashSet::new();
    match properties.iter().find(|property| !names.insert(&property.name.text)) {
        Some(Property { name, .. }) => {
            Err(Diagnostic::syntax(name.span, format!("The option {name} is given twice")))
        }
        None => Ok(properties),
    }
}
