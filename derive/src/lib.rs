//! The derives and macros of the Helenus driver. Use them through the `helenus` crate, which
//! documents them.

mod derives;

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

/// Stores a newtype as the value inside it, or a unit enum as text or as its `#[repr]` integer.
#[proc_macro_derive(Value, attributes(cql))]
pub fn derive_value(input: TokenStream) -> TokenStream {
    Derive::Value.run(&parse_macro_input!(input as DeriveInput)).into()
}
