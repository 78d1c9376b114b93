//! `derive(Table)`.

mod change;
mod verbs;

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::LitStr;

use super::row::row;
use crate::derives::model::{Field, Struct};

pub(in crate::derives) fn table(model: &Struct<'_>) -> TokenStream {
    let ident = &model.input.ident;
    let change = format_ident!("{ident}Change");
    let (row, definition) = (row(model), definition(model));
    let (verbs, builder) = (verbs::verbs(model, &change), change::builder(model, &change));
    let check =
        quote_spanned!(ident.span()=> <#ident as ::helenus::table::Model>::DEFINITION.check());
    quote! {
        #row
        #[automatically_derived]
        impl ::helenus::table::Model for #ident {
            const DEFINITION: &'static ::helenus::__private::Definition = &#definition;
        }
        const _: () = #check;
        #verbs
        #builder
    }
}

fn definition(model: &Struct<'_>) -> TokenStream {
    let name = model.name();
    let keyspace = optional(model.attributes.keyspace.as_ref());
    let options = optional(model.attributes.options.as_ref());
    let columns = model.stored().map(|Field { attributes, .. }| {
        let (role, indexed) =
            (format_ident!("{}", format!("{:?}", attributes.role)), attributes.index.is_some());
        let cql = optional(attributes.cql_type.as_ref());
        let similarity = optional(attributes.similarity.as_ref());
        quote!(::helenus::__private::ColumnDefinition {
            role: ::helenus::__private::Role::#role,
            cql: #cql,
            indexed: #indexed,
            similarity: #similarity,
        })
    });
    quote!(::helenus::__private::Definition {
        keyspace: #keyspace,
        name: #name,
        options: #options,
        record: <Self as ::helenus::__private::Fields<::helenus::__private::AsRow>>::RECORD,
        columns: &[#(#columns),*],
    })
}

fn optional(text: Option<&LitStr>) -> TokenStream {
    match text {
        Some(text) => quote!(::core::option::Option::Some(#text)),
        None => quote!(::core::option::Option::None),
    }
}

/// The name of a method about a field: `pattern` with the field's name in place of `#`.
fn method_name(pattern: &str, field: &Field<'_>) -> syn::Ident {
    let member = quote::ToTokens::to_token_stream(&field.member).to_string();
    format_ident!("{}", pattern.replace('#', member.trim_start_matches("r#")))
}
