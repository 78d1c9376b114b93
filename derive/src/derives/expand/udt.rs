//! `derive(Udt)`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::record::Record;
use super::value::{decode, encode, value_type};
use crate::cql::field_hash;
use crate::derives::model::{Field, Struct};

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
    let null = quote!(::helenus::__private::read_null_udt(__ty));
    let decode = decode(&record.reading(&inner), &read, Some(&null));
    let fits = fits(model, &record);
    quote!(#describe #write #value_type #encode #decode #fits)
}

/// The impl by which `cql!` checks the struct against a UDT `__U` of the schema.
fn fits(model: &Struct<'_>, record: &Record<'_>) -> TokenStream {
    let mut head = record.head.clone();
    let is_whole = model.attributes.partial.is_none() && model.flattened().next().is_none();
    let count = if is_whole {
        model.stored().count().to_token_stream()
    } else {
        head = head.parameter(&quote!(const __N: usize));
        quote!(__N)
    };
    let stored = model.stored().map(|field| {
        let (hash, stored) = (field_hash(&field.name.text), field.stored_type());
        quote!(#stored: ::helenus::__private::FitsField<__U, #hash>)
    });
    // A flattened struct holds only some of the fields, so their number is checked at run time.
    let flattened = model
        .flattened()
        .map(|Field { ty, .. }| quote!(#ty: ::helenus::__private::FitsFields<__U>));
    let bounds: Vec<_> = stored.chain(flattened).collect();
    let fields = (record.head.clone().parameter(&quote!(__U)).bounded(bounds))
        .implement(&quote!(::helenus::__private::FitsFields<__U>), &quote!());
    let counted = head.implement(&quote!(::helenus::__private::FitsCount<#count>), &quote!());
    quote!(#fields #counted)
}
