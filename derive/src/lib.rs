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
#[proc_macro_derive(Row, attributes(cql))]
pub fn derive_row(input: TokenStream) -> TokenStream {
    Derive::Row.run(&parse_macro_input!(input as DeriveInput)).into()
}

/// Stores a struct as a user-defined type, with fields matched by name.
#[proc_macro_derive(Udt, attributes(cql))]
pub fn derive_udt(input: TokenStream) -> TokenStream {
    Derive::Udt.run(&parse_macro_input!(input as DeriveInput)).into()
}

/// Makes a struct a table: a row with DDL, and statements by key.
#[proc_macro_derive(Table, attributes(cql))]
pub fn derive_table(input: TokenStream) -> TokenStream {
    Derive::Table.run(&parse_macro_input!(input as DeriveInput)).into()
}

/// Stores a newtype as the value inside it, or a unit enum as text or as its `#[repr]` integer.
#[proc_macro_derive(Value, attributes(cql))]
pub fn derive_value(input: TokenStream) -> TokenStream {
    Derive::Value.run(&parse_macro_input!(input as DeriveInput)).into()
}

/// A statement that is checked against `schema.cql` or `migrations/` while compiling.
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

/// Runs an async test against a test server of its own.
#[proc_macro_attribute]
pub fn test(arguments: TokenStream, function: TokenStream) -> TokenStream {
    test::expand(arguments.into(), function.into())
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
