//! What generated code refers to. It is no part of the public API, and may change in any release.

pub use serde::{Deserialize, Serialize};

pub use crate::bind::bind_by_name;
pub use crate::row::layout::RowShape;
pub use crate::value::cell::{Reads, Writes, read_with, unknown_variant};
pub use crate::value::json::{read_json, write_json};
pub use crate::value::shape::{AsRow, AsUdt, Field, Fields, Record, WriteFields, skip_fields};
pub use crate::value::udt::{udt_cells, write_udt};
