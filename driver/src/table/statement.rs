//! A statement whose shape is its type, so that its text is made once and a call only moves values.

use std::marker::PhantomData;

use super::Model;
use super::clause::{Clause, Section};
use super::definition::Definition;
use crate::bind::parts::{Markers, Part, bind_all};
use crate::checked::checked;
use crate::row::Columns;
use crate::row::cache::Cache;
use crate::value::shape::Field;
use crate::{Binds, Query, ValueError};

/// The values of a statement on the table `T`, with the verb `V` and the clauses `S`.
pub struct Statement<T, V, S> {
    pub(super) verb: V,
    steps: S,
    table: PhantomData<fn() -> T>,
}

/// A table's statement with its options; `R` is what it yields.
pub type TableQuery<T, V, S, R> = Query<'static, Statement<T, V, S>, R>;

/// How a statement starts.
pub trait Verb {
    /// The text before the first clause.
    fn head(table: &Definition) -> String;

    /// Describes the values for the markers in that text.
    fn fields(_fields: &mut Vec<Field>) {}

    /// Appends those values.
    #[inline(always)]
    fn put(&self, _markers: &mut Markers<'_>, _out: &mut Vec<u8>) -> Result<(), ValueError> {
        Ok(())
    }
}

/// Clauses with their values, in the order that they were added.
pub trait Steps {
    /// A bit for each section that has a clause.
    const SECTIONS: u8;

    /// The text of each clause in a section.
    fn clauses(section: Section, table: &Definition) -> Vec<String>;

    /// Describes the values in a section.
    fn fields(section: Section, fields: &mut Vec<Field>);

    /// Appends the values in a section.
    fn put(
        &self,
        section: Section,
        markers: &mut Markers<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), ValueError>;
}

impl Steps for () {
    const SECTIONS: u8 = 0;

    fn clauses(_: Section, _: &Definition) -> Vec<String> {
        Vec::new()
    }

    fn fields(_: Section, _: &mut Vec<Field>) {}

    #[inline(always)]
    fn put(&self, _: Section, _: &mut Markers<'_>, _: &mut Vec<u8>) -> Result<(), ValueError> {
        Ok(())
    }
}

/// The steps `S`, then the clause `C` with its values `P`.
pub struct Then<S, C, P>(S, P, PhantomData<fn() -> C>);

impl<S: Steps, C: Clause, P: Part> Steps for Then<S, C, P> {
    const SECTIONS: u8 = S::SECTIONS | 1 << C::SECTION as u8;

    fn clauses(section: Section, table: &Definition) -> Vec<String> {
        let mut clauses = S::clauses(section, table);
        clauses.extend((section == C::SECTION).then(|| C::text(table)));
        clauses
    }

    fn fields(section: Section, fields: &mut Vec<Field>) {
        S::fields(section, fields);
        if section == C::SECTION {
            P::fields(fields);
        }
    }

    #[inline(always)]
    fn put(
        &self,
        section: Section,
        markers: &mut Markers<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), ValueError> {
        self.0.put(section, markers, out)?;
        if section == C::SECTION { self.1.put(markers, out) } else { Ok(()) }
    }
}

impl<S: Clone, C, P: Clone> Clone for Then<S, C, P> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1.clone(), PhantomData)
    }
}

impl<T, V: Clone, S: Clone> Clone for Statement<T, V, S> {
    fn clone(&self) -> Self {
        Self { verb: self.verb.clone(), steps: self.steps.clone(), table: PhantomData }
    }
}

impl<T, V: Verb, S: Steps> Part for Statement<T, V, S> {
    fn fields(fields: &mut Vec<Field>) {
        V::fields(fields);
        Section::ALL.into_iter().for_each(|section| S::fields(section, fields));
    }

    #[inline(always)]
    fn put(&self, markers: &mut Markers<'_>, out: &mut Vec<u8>) -> Result<(), ValueError> {
        self.verb.put(markers, out)?;
        // Not a loop, so that each section is a constant and the tests for it fold away.
        let [a, b, c, d, e, f, g] = Section::ALL;
        self.steps.put(a, markers, out)?;
        self.steps.put(b, markers, out)?;
        self.steps.put(c, markers, out)?;
        self.steps.put(d, markers, out)?;
        self.steps.put(e, markers, out)?;
        self.steps.put(f, markers, out)?;
        self.steps.put(g, markers, out)
    }
}

impl<T, V: Verb, S: Steps> Binds for Statement<T, V, S> {
    #[inline]
    fn bind(&self, markers: &Columns, out: &mut Vec<u8>) -> Result<(), ValueError> {
        bind_all(self, markers, out)
    }
}

impl<T: Model, V: Verb, S: Steps> Statement<T, V, S> {
    fn compose() -> String {
        let mut text = V::head(T::DEFINITION);
        for section in Section::ALL {
            let (clauses, (opening, separator)) =
                (S::clauses(section, T::DEFINITION), section.words());
            if !clauses.is_empty() {
                text = text + opening + &clauses.join(separator);
            }
        }
        text
    }

    #[inline]
    fn with_text(verb: V, steps: S) -> (&'static str, Self) {
        (cached(Self::compose), Self { verb, steps, table: PhantomData })
    }
}

/// What `compose` returns, which is worked out once. A generic function cannot have a static of its
/// own, so all share this table, keyed by their addresses.
#[inline]
fn cached(compose: fn() -> String) -> &'static str {
    static TEXTS: [Cache<usize, String>; 251] = [const { Cache::empty() }; _];

    let address = compose as usize;
    let texts = &TEXTS[address % TEXTS.len()];
    texts.get(address).unwrap_or_else(|| texts.insert(address, compose()))
}

/// A statement with no clauses yet.
#[inline]
pub fn start<T: Model, V: Verb, R>(verb: V) -> TableQuery<T, V, (), R> {
    let (text, statement) = Statement::with_text(verb, ());
    checked(text, statement)
}

impl<T: Model, V: Verb, S: Steps, R> TableQuery<T, V, S, R> {
    /// Adds a clause.
    #[doc(hidden)]
    #[inline]
    pub fn then<C: Clause, P: Part>(self, values: P) -> TableQuery<T, V, Then<S, C, P>, R> {
        const {
            let may_repeat = matches!(C::SECTION, Section::Set | Section::Where | Section::If);
            let is_new = S::SECTIONS != Then::<S, C, P>::SECTIONS;
            assert!(
                may_repeat || is_new,
                "the statement has this limit, order, TTL or condition already"
            );
        }
        self.remake(|Statement { verb, steps, .. }| {
            Statement::with_text(verb, Then(steps, values, PhantomData))
        })
    }

    /// Changes the verb and what the statement yields.
    #[doc(hidden)]
    #[inline]
    pub fn with_verb<W: Verb, Q>(self, verb: impl FnOnce(V) -> W) -> TableQuery<T, W, S, Q> {
        self.remake(|statement| Statement::with_text(verb(statement.verb), statement.steps))
    }

    #[inline]
    fn remake<B, Q>(
        self,
        make: impl FnOnce(Statement<T, V, S>) -> (&'static str, B),
    ) -> Query<'static, B, Q> {
        let (text, binds) = make(self.binds);
        Query::new(text.into(), binds, self.options)
    }

    /// Names the column that is null in a row which holds only static columns, to skip that row.
    #[inline]
    pub(super) fn row_key(mut self, column: Option<u16>) -> Self {
        self.options.row_key = column;
        self
    }
}
