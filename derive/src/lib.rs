//! The derives and macros of the Helenus driver. Use them through the `helenus` crate, which
//! documents them.

mod cql;
mod derives;
mod files;
mod migrations;
mod test;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

use crate::derives::Derive;

/// Reads a struct from a row and binds it to markers, both by name.
///
/// On the struct, `#[cql(..)]` takes `rename_all = "case"`. On a field it takes:
///
/// | Attribute | Effect |
/// |---|---|
/// | `rename = "name"` | The name in the database, with its exact case. |
/// | `skip` | Neither read nor written; it gets its default. |
/// | `default`, `default = path` | Used when the column is null or missing. |
/// | `flatten` | Its struct's fields count as this one's. |
/// | `json` | Stored as JSON text through serde. |
/// | `with = module` | Stored as `module::Stored`, through the fallible `module::encode(&T)` and `module::decode(Stored)`. |
/// | `frozen` | Frozen in a table's DDL. |
#[proc_macro_derive(Row, attributes(cql))]
pub fn derive_row(input: TokenStream) -> TokenStream {
    Derive::Row.run(&parse_macro_input!(input as DeriveInput)).into()
}

/// Stores a struct as a user-defined type, with fields matched by name.
///
/// It takes the attributes of [`Row`](macro@Row), and on the struct also `rename = "type"` and
/// `partial`, which allows writing it to a type that has more fields; those become null.
#[proc_macro_derive(Udt, attributes(cql))]
pub fn derive_udt(input: TokenStream) -> TokenStream {
    Derive::Udt.run(&parse_macro_input!(input as DeriveInput)).into()
}

/// Makes a struct a table: a row with DDL, and statements by key.
///
/// It takes the attributes of [`Row`](macro@Row). On the struct it also takes `table`, `keyspace`
/// and `options`, each `= "text"`. On a field it also takes `partition_key`, `clustering_key` or
/// `clustering_key(desc)`, `static_column`, `cql_type = "type"`, and `index` or
/// `index(similarity = "function")`.
///
/// The struct gets `insert`, `get`, `update`, `delete`, `ddl`, `create` and `verify`; with a
/// clustering key, `partition` and `delete_partition`; with static columns, `update_partition` and
/// `statics`; and `nearest_f` for a float vector `f`. Updates and deletes are built by a generated
/// type, named after the struct with `Change` added, whose methods are named after the fields.
#[proc_macro_derive(Table, attributes(cql))]
pub fn derive_table(input: TokenStream) -> TokenStream {
    Derive::Table.run(&parse_macro_input!(input as DeriveInput)).into()
}

/// Stores a newtype as the value inside it, or a unit enum as text or as its `#[repr]` integer.
///
/// A newtype's field takes `#[cql(json)]` or `#[cql(with = module)]`. An enum that is stored as text
/// takes `#[cql(rename_all = "case")]`, and its variants `#[cql(rename = "name")]`.
#[proc_macro_derive(Value, attributes(cql))]
pub fn derive_value(input: TokenStream) -> TokenStream {
    Derive::Value.run(&parse_macro_input!(input as DeriveInput)).into()
}

/// A statement that is checked against `schema.cql` or `migrations/` while compiling.
///
/// Its form is `cql!([schema = "path",] [RowType,] "statement" [, name = value]*)`. A marker `:name`
/// takes the value of that name, or else borrows the variable `name`.
#[proc_macro]
pub fn cql(input: TokenStream) -> TokenStream {
    let expanded = syn::parse(input).and_then(|input| cql::expand(&input));
    expanded.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Embeds the numbered `.cql` files of a folder, by default `migrations`, as a `Migrator`.
///
/// Cargo notices an edit to a file. For it to notice a new one, `build.rs` needs
/// `println!("cargo::rerun-if-changed=migrations")`.
#[proc_macro]
pub fn migrations(input: TokenStream) -> TokenStream {
    let expanded = syn::parse(input).and_then(migrations::expand);
    expanded.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Runs an async test against a test server of its own, and prints its requests if it fails.
///
/// The function takes a `Session`, a `TestServer` or both. The options are `schema` and `fixtures`
/// (a file, or several in brackets), `migrations` (a folder), `nodes` and `keyspace`. Paths are
/// relative to the crate's manifest.
#[proc_macro_attribute]
pub fn test(arguments: TokenStream, function: TokenStream) -> TokenStream {
    test::expand(arguments.into(), function.into())
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
