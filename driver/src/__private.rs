//! What generated code refers to. It is no part of the public API, and may change in any release.

pub use serde::{Deserialize, Serialize};

pub use crate::__change_methods as change_methods;
pub use crate::bind::bind_by_name;
pub use crate::bind::parts::{Part, Parts};
pub use crate::checked::checked;
pub use crate::checked::row::check_row;
pub use crate::checked::udt::{FitsCount, FitsField, FitsFields, HasField, UdtColumn};
pub use crate::row::layout::RowShape;
pub use crate::table::change::{Complete, Delete, OnRow, SetsCounter, Update};
pub use crate::table::definition::{ColumnDefinition, Definition, Role};
pub use crate::table::insert::{InsertQuery, insert};
pub use crate::table::operand::{Count, Seconds, Via};
pub use crate::table::select::{
    Neighbours, SelectQuery, StaticsQuery, get, nearest, partition, statics,
};
pub use crate::table::statement::{Statement, Steps, TableQuery, Then, Verb, start};
pub use crate::table::within::{DeleteQuery, Next, delete_partition};
#[cfg(feature = "testserver")]
pub use crate::test_runner::run_test;
pub use crate::value::cell::{Reads, Writes, read_with, unknown_variant};
pub use crate::value::json::{read_json, write_json};
pub use crate::value::kind::Native;
pub use crate::value::shape::{
    AsRow, AsUdt, Column, Field, Fields, Record, Shape, WriteFields, skip_fields,
};
pub use crate::value::udt::{read_null_udt, udt_cells, write_udt};

/// The clauses of a table's statements.
pub mod clause {
    pub use crate::table::clause::*;
}
