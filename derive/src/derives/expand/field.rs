//! How one field is described, written and read.
//!
//! The bounds for writing and reading hold lazily: a struct whose fields go one way only still
//! derives, and is refused where it is used the other way.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use crate::derives::model::Field;

impl Field<'_> {
    /// The Rust type whose kind the stored value has.
    pub(super) fn stored_type(&self) -> TokenStream {
        match (&self.attributes.json, &self.attributes.with) {
            (Some(_), _) => quote!(::std::string::String),
            (_, Some(module)) => quote_spanned!(module.span()=> #module::Stored),
            _ => self.ty.to_token_stream(),
        }
    }

    pub(super) fn kind(&self) -> TokenStream {
        let stored = self.stored_type();
        quote_spanned!(stored.span()=> <#stored as ::helenus::value::ValueType>::Kind)
    }

    pub(super) fn write_bound(&self, index: usize) -> TokenStream {
        let (ty, stored) = (self.ty, self.stored_type());
        match self.attributes.json {
            Some(_) => quote!(for<'__w> #ty: ::helenus::__private::Serialize),
            None => quote!(for<'__w> #stored: ::helenus::__private::Writes<#index>),
        }
    }

    pub(super) fn read_bound(&self, index: usize) -> TokenStream {
        let (ty, stored) = (self.ty, self.stored_type());
        match self.attributes.json {
            Some(_) => quote!(#ty: ::helenus::__private::Deserialize<'__r>),
            None => quote!(#stored: ::helenus::__private::Reads<'__r, #index>),
        }
    }

    /// Encodes `value`, a reference to the field, as `__ty` into `__out`.
    pub(super) fn write(&self, index: usize, value: &TokenStream) -> TokenStream {
        let stored = self.stored_type();
        let write = quote!(<#stored as ::helenus::__private::Writes<#index>>::write);
        match (&self.attributes.json, &self.attributes.with) {
            (Some(_), _) => quote!(::helenus::__private::write_json(#value, __ty, __out)),
            (_, Some(module)) => {
                let encode = quote_spanned!(module.span()=> #module::encode(#value));
                quote!(#write(&#encode.map_err(::helenus::ValueError::custom)?, __ty, __out))
            }
            _ => quote!(#write(#value, __ty, __out)),
        }
    }

    /// A function from a CQL type and bytes or null to the field's value.
    pub(super) fn reader(&self, index: usize) -> TokenStream {
        let stored = self.stored_type();
        let read = quote!(<#stored as ::helenus::__private::Reads<'__r, #index>>::read);
        match (&self.attributes.json, &self.attributes.with) {
            (Some(_), _) => quote!(::helenus::__private::read_json),
            (_, Some(module)) => {
                let decode = quote_spanned!(module.span()=> #module::decode);
                quote!(::helenus::__private::read_with(#read, #decode))
            }
            _ => read,
        }
    }
}
