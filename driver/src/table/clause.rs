//! The clauses that a table's statements are made of, as types.

use helenus_protocol::quote_identifier;

use super::definition::{Definition, Role};

/// A part of a statement that holds clauses of one sort.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    /// `IF NOT EXISTS`.
    Absent,
    /// `USING`.
    Using,
    /// `SET`.
    Set,
    /// `WHERE`.
    Where,
    /// `IF`.
    If,
    /// `ORDER BY`.
    Order,
    /// `LIMIT`.
    Limit,
}

impl Section {
    /// In the order that every kind of statement has them in.
    pub(super) const ALL: [Self; 7] =
        [Self::Absent, Self::Using, Self::Set, Self::Where, Self::If, Self::Order, Self::Limit];

    /// What comes before the first clause, and between two.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Absent | Self::If => (" IF ", " AND "),
            Self::Using => (" USING ", " AND "),
            Self::Set => (" SET ", ", "),
            Self::Where => (" WHERE ", " AND "),
            Self::Order => (" ORDER BY ", ", "),
            Self::Limit => (" LIMIT ", ", "),
        }
    }
}

/// A piece of CQL, with a `?` for each value that goes with it.
pub trait Clause {
    /// Where it goes.
    const SECTION: Section;

    /// Its text.
    fn text(table: &Definition) -> String;
}

macro_rules! clauses {
    ($($name:ident $section:ident |$table:pat_param| $text:expr;)*) => {$(
        #[doc = concat!("A clause in the section `", stringify!($section), "`.")]
        pub enum $name {}

        impl Clause for $name {
            const SECTION: Section = Section::$section;

            fn text($table: &Definition) -> String {
                $text.into()
            }
        }
    )*};
}

clauses! {
    NotExists Absent |_| "NOT EXISTS";
    Exists If |_| "EXISTS";
    Ttl Using |_| "TTL ?";
    Limit Limit |_| "?";
    PartitionKey Where |table| equal(table, |role| role == Role::Partition);
    PrimaryKey Where |table| {
        let clustering = equal(table, Role::is_clustering);
        let and = if clustering.is_empty() { "" } else { " AND " };
        PartitionKey::text(table) + and + &clustering
    };
    Reversed Order |table| {
        let first = table.first_clustering().unwrap_or_default();
        let order = if table.column(first).role == Role::Descending { "ASC" } else { "DESC" };
        format!("{} {order}", quote_identifier(table.record.field(first).name))
    };
}

fn equal(table: &Definition, test: fn(Role) -> bool) -> String {
    table.names(test).iter().map(|name| format!("{name} = ?")).collect::<Vec<_>>().join(" AND ")
}

/// Clauses about the column with a number, whose name takes the place of `#`.
macro_rules! column_clauses {
    ($($name:ident $section:ident $template:literal;)*) => {$(
        #[doc = concat!("`", $template, "`")]
        pub enum $name<const COLUMN: usize> {}

        impl<const COLUMN: usize> Clause for $name<COLUMN> {
            const SECTION: Section = Section::$section;

            fn text(table: &Definition) -> String {
                $template.replace('#', &quote_identifier(table.record.field(COLUMN).name))
            }
        }
    )*};
}

column_clauses! {
    Assign Set "# = ?";
    Clear Set "# = null";
    Add Set "# = # + ?";
    Prepend Set "# = ? + #";
    Subtract Set "# = # - ?";
    AssignElement Set "#[?] = ?";
    ClearElement Set "#[?] = null";
    At Where "# = ?";
    After Where "# > ?";
    From Where "# >= ?";
    Before Where "# < ?";
    Through Where "# <= ?";
    HalfOpen Where "# >= ? AND # < ?";
    Closed Where "# >= ? AND # <= ?";
    IfEqual If "# = ?";
    IfDifferent If "# != ?";
    IfLess If "# < ?";
    IfAtMost If "# <= ?";
    IfGreater If "# > ?";
    IfAtLeast If "# >= ?";
    Nearest Order "# ANN OF ?";
}
