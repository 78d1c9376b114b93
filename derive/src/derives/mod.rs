//! The derives, in stages: attributes, model, validation, expansion.

mod attributes;
mod column;
mod expand;
mod model;
mod validate;

use proc_macro2::TokenStream;
use syn::DeriveInput;

use self::model::{Scalar, Struct};

/// Which derive is running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Derive {
    Row,
    Udt,
    Value,
    Table,
}

impl Derive {
    /// Expands the derive. An error comes with stub impls, so that it is the only one shown.
    pub(crate) fn run(self, input: &DeriveInput) -> TokenStream {
        self.expand(input)
            .unwrap_or_else(|error| expand::stub(self, input, &error.into_compile_error()))
    }

    fn expand(self, input: &DeriveInput) -> syn::Result<TokenStream> {
        if self == Self::Value {
            let scalar = Scalar::new(input)?;
            validate::scalar(&scalar)?;
            return Ok(expand::value(input, &scalar));
        }
        let model = Struct::new(input, self)?;
        validate::fields(&model)?;
        match self {
            Self::Udt => Ok(expand::udt(&model)),
            Self::Table => validate::table(&model).map(|()| expand::table(&model)),
            _ => Ok(expand::row(&model)),
        }
    }

    /// The derive as users write it.
    fn name(self) -> &'static str {
        match self {
            Self::Row => "Row",
            Self::Udt => "Udt",
            Self::Value => "Value",
            Self::Table => "Table",
        }
    }
}
