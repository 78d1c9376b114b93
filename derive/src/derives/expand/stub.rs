//! Impls that stand in for a derive that failed, so that uses of the type add no errors.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::DeriveInput;

use super::bounds::Head;
use super::{row, value};
use crate::derives::Derive;

pub(in crate::derives) fn stub(
    derive: Derive,
    input: &DeriveInput,
    error: &TokenStream,
) -> TokenStream {
    let head = Head::new(input);
    let reading = head.clone().reading();
    let body = quote!(::core::unreachable!());
    if matches!(derive, Derive::Udt | Derive::Value) {
        let value_type = value::value_type(&head, &quote!(::helenus::value::kind::Any));
        let (encode, decode) = (value::encode(&head, &body), value::decode(&reading, &body, None));
        return quote!(#error #value_type #encode #decode);
    }
    let binds = head.implement(&quote!(::helenus::Binds), &row::binds(&body));
    let items = row::from_row(&quote!(::helenus::__private::RowShape::Untyped), &body);
    let from_row = reading.implement(&quote!(::helenus::FromRow<'__r>), &items);
    let error = if derive == Derive::Table { &verbs(input, error) } else { error };
    quote!(#error #binds #from_row)
}

/// A table's methods, whose result has the error in its type: the compiler then accepts any use.
fn verbs(input: &DeriveInput, error: &TokenStream) -> TokenStream {
    let (ident, visibility) = (&input.ident, &input.vis);
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    let names =
        "create verify get update delete partition delete_partition update_partition statics";
    let names = names.split(' ').map(|name| format_ident!("{name}"));
    quote! {
        const _: () = {
            type Failed = [(); { #error }];
            impl #parameters #ident #arguments #bounds {
                #(#visibility fn #names(_: impl Sized) -> Failed { ::core::unreachable!() })*
                #visibility fn ddl() -> Failed { ::core::unreachable!() }
                #visibility fn insert(&self) -> Failed { ::core::unreachable!() }
            }
        };
    }
}
