//! `derive(Udt)`.

use proc_macro2::TokenStream;
use quote::quote;

use super::record::Record;
use super::value::{decode, encode, value_type};
use crate::derives::model::Struct;

pub(in crate::derives) fn udt(model: &Struct<'_>) -> TokenStream {
    let record = Record::new(model, &quote!(AsUdt));
    let (describe, write) = (record.describe(), record.write());
    let value_type = value_type(&record.head, &quote!(::helenus::value::kind::Udt<Self>));
    let encode =
        encode(&record.writing(), &quote!(::helenus::__private::write_udt(self, __ty, __out)));

    let cells = quote!(::helenus::__private::udt_cells::<Self, _>(__ty, __bytes));
    let inner = quote!(::helenus::Decode<'__r>);
    let read = record.read(&cells, |_, field| {
        let ty = field.ty;
        quote!(<#ty as #inner>::decode(__ty, __bytes))
    });
    let decode = decode(&record.reading(&inner), &read, None);
    quote!(#describe #write #value_type #encode #decode)
}
