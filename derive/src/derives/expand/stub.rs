//! Impls that stand in for a derive that failed, so that uses of the type add no errors.

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use super::bounds::Head;
use super::{row, value};
use crate::derives::Derive;

pub(in crate::derives) fn stub(derive: Derive, input: &DeriveInput) -> TokenStream {
    let head = Head::new(input);
    let reading = head.clone().reading();
    let body = quote!(::core::unreachable!());
    if matches!(derive, Derive::Udt | Derive::Value) {
        let value_type = value::value_type(&head, &quote!(::helenus::value::kind::Any));
        let (encode, decode) = (value::encode(&head, &body), value::decode(&reading, &body, None));
        return quote!(#value_type #encode #decode);
    }
    let binds = head.implement(&quote!(::helenus::Binds), &row::binds(&body));
    let items = row::from_row(&quote!(::helenus::__private::RowShape::Untyped), &body);
    let from_row = reading.implement(&quote!(::helenus::FromRow<'__r>), &items);
    quote!(#binds #from_row)
}
