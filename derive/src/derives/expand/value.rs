//! `derive(Value)`, and the impls that make any type a value.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Ident};

use super::bounds::Head;
use crate::derives::model::{Field, Scalar};

pub(in crate::derives) fn value(input: &DeriveInput, scalar: &Scalar<'_>) -> TokenStream {
    let head = Head::new(input);
    match scalar {
        Scalar::Newtype(field) => newtype(head, field),
        Scalar::Text(variants) => {
            let stored = variants.iter().map(|(ident, name)| {
                let text = &name.text;
                (*ident, quote!(#text))
            });
            enumeration(&head, &quote!(&str), stored)
        }
        Scalar::Integer { repr, variants } => {
            let stored = variants.iter().map(|ident| (*ident, quote!((Self::#ident as #repr))));
            enumeration(&head, &quote!(#repr), stored)
        }
    }
}

fn newtype(head: Head<'_>, field: &Field<'_>) -> TokenStream {
    let (member, stored) = (&field.member, field.stored_type());
    let bound = head.is_generic(field.ty).then(|| quote!(#stored: ::helenus::value::ValueType));
    let head = head.bounded(bound);
    let value_type = value_type(&head, &field.kind());
    let write = field.write(0, &quote!(&self.#member));
    let encode = encode(&head.clone().bounded([field.write_bound(0)]), &write);

    let reader = field.reader(0);
    let read = |bytes| quote!(#reader(__ty, #bytes).map(|value| Self { #member: value }));
    let decode = decode(
        &head.reading().bounded([field.read_bound(0)]),
        &read(quote!(::core::option::Option::Some(__bytes))),
        Some(&read(quote!(::core::option::Option::None))),
    );
    quote!(#value_type #encode #decode)
}

fn enumeration<'a>(
    head: &Head<'_>,
    stored: &TokenStream,
    variants: impl Iterator<Item = (&'a Ident, TokenStream)>,
) -> TokenStream {
    let (idents, values): (Vec<_>, Vec<_>) = variants.unzip();
    let owned = if stored.to_string().contains("str") { &quote!(str) } else { stored };
    let value_type = value_type(head, &quote!(<#owned as ::helenus::value::ValueType>::Kind));
    let write = quote! {
        let stored: #stored = match self { #(Self::#idents => #values,)* };
        ::helenus::Encode::encode(&stored, __ty, __out)
    };
    let read = quote! {
        match <#stored as ::helenus::Decode<'_>>::decode(__ty, __bytes)? {
            #(stored if stored == #values => ::core::result::Result::Ok(Self::#idents),)*
            _ => ::core::result::Result::Err(::helenus::__private::unknown_variant(&[#(#values),*])),
        }
    };
    let (encode, decode) = (encode(head, &write), decode(&head.clone().reading(), &read, None));
    quote!(#value_type #encode #decode)
}

pub(super) fn value_type(head: &Head<'_>, kind: &TokenStream) -> TokenStream {
    head.implement(&quote!(::helenus::value::ValueType), &quote!(type Kind = #kind;))
}

pub(super) fn encode(head: &Head<'_>, body: &TokenStream) -> TokenStream {
    let items = quote! {
        #[inline]
        fn encode(
            &self,
            __ty: &::helenus::value::CqlType,
            __out: &mut ::std::vec::Vec<u8>,
        ) -> ::core::result::Result<::helenus::value::Written, ::helenus::ValueError> {
            #body
        }
    };
    head.implement(&quote!(::helenus::Encode), &items)
}

pub(super) fn decode(
    head: &Head<'_>,
    body: &TokenStream,
    null: Option<&TokenStream>,
) -> TokenStream {
    let result = quote!(::core::result::Result<Self, ::helenus::ValueError>);
    let null = null.map(|body| {
        quote! {
            #[inline]
            fn decode_null(__ty: &::helenus::value::CqlType) -> #result { #body }
        }
    });
    let items = quote! {
        #[inline]
        fn decode(__ty: &::helenus::value::CqlType, __bytes: &'__r [u8]) -> #result { #body }
        #null
    };
    head.implement(&quote!(::helenus::Decode<'__r>), &items)
}
