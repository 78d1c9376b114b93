//! `derive(Row)`.

use proc_macro2::TokenStream;
use quote::quote;

use super::record::Record;
use crate::derives::model::Struct;

pub(in crate::derives) fn row(model: &Struct<'_>) -> TokenStream {
    let record = Record::new(model, &quote!(AsRow));
    let (describe, write) = (record.describe(), record.write());
    let binds = binds(&quote!(::helenus::__private::bind_by_name(self, __markers, __out)));
    let binds = record.writing().implement(&quote!(::helenus::Binds), &binds);

    let read = record
        .read(&quote!(__row.cells::<Self, _>()), |position, _| quote!(__row.flattened(#position)));
    let shape = quote! {
        ::helenus::__private::RowShape::Named(
            <Self as ::helenus::__private::Fields<::helenus::__private::AsRow>>::RECORD,
        )
    };
    let name = quote!(::helenus::FromRow<'__r>);
    let from_row = record.reading(&name).implement(&name, &from_row(&shape, &read));
    quote!(#describe #write #binds #from_row)
}

/// The items of `Binds`.
pub(super) fn binds(body: &TokenStream) -> TokenStream {
    quote! {
        #[inline]
        fn bind(
            &self,
            __markers: &::helenus::row::Columns,
            __out: &mut ::std::vec::Vec<u8>,
        ) -> ::core::result::Result<(), ::helenus::ValueError> {
            #body
        }
    }
}

/// The items of `FromRow`.
pub(super) fn from_row(shape: &TokenStream, body: &TokenStream) -> TokenStream {
    quote! {
        const SHAPE: ::helenus::__private::RowShape = #shape;

        #[inline(always)]
        fn from_row(
            __row: &mut ::helenus::row::RowReader<'__r>,
        ) -> ::core::result::Result<Self, ::helenus::ValueError> {
            #body
        }
    }
}
