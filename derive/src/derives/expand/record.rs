//! What rows and UDTs share: a description of the fields, and writing and reading them.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::bounds::Head;
use crate::derives::model::{Field, Struct};

/// A struct seen as a row or as a UDT.
pub(super) struct Record<'a> {
    model: &'a Struct<'a>,
    /// `AsRow` or `AsUdt`, which lets one struct derive both.
    role: TokenStream,
    /// Bounded so that every field has a kind.
    pub(super) head: Head<'a>,
}

impl<'a> Record<'a> {
    pub(super) fn new(model: &'a Struct<'a>, role: &TokenStream) -> Self {
        let role = quote!(::helenus::__private::#role);
        let head = Head::new(model.input);
        let generic = |field: &&Field<'_>| head.is_generic(field.ty);
        let stored = model.stored().filter(generic).map(Field::stored_type);
        let flattened = model.flattened().filter(generic).map(|field| field.ty);
        let bounds: Vec<_> = stored
            .map(|ty| quote!(#ty: ::helenus::value::ValueType))
            .chain(flattened.map(|ty| quote!(#ty: ::helenus::__private::Fields<#role>)))
            .collect();
        Self { model, head: head.bounded(bounds), role }
    }

    /// The impl of `Fields`.
    pub(super) fn describe(&self) -> TokenStream {
        let role = &self.role;
        let (name, rust) = (self.model.name(), self.model.input.ident.to_string());
        let partial = self.model.attributes.partial.is_some();
        let fields = self.model.stored().map(|field| {
            let (name, ty, kind) = (&field.name.text, field.ty, field.kind());
            let default = field.attributes.default.is_some();
            let frozen = field.attributes.frozen.is_some();
            quote!(::helenus::__private::Field {
                name: #name,
                shape: <#kind as ::helenus::value::kind::Kind>::SHAPE,
                rust: ::core::any::type_name::<#ty>,
                default: #default,
                frozen: #frozen,
            })
        });
        let flattened = self.model.flattened().map(|field| self.record_of(field));
        let is_table = self.model.stored().any(|field| field.is_key());
        let items = quote! {
            const RECORD: &'static ::helenus::__private::Record = &::helenus::__private::Record {
                name: #name,
                rust: #rust,
                partial: #partial,
                is_table: #is_table,
                fields: &[#(#fields),*],
                flattened: &[#(#flattened),*],
            };
        };
        self.head.implement(&quote!(::helenus::__private::Fields<#role>), &items)
    }

    fn record_of(&self, field: &Field<'_>) -> TokenStream {
        let (ty, role) = (field.ty, &self.role);
        quote_spanned!(ty.span()=> <#ty as ::helenus::__private::Fields<#role>>::RECORD)
    }

    /// The head of impls that need every field to be writable.
    pub(super) fn writing(&self) -> Head<'a> {
        let role = &self.role;
        let stored = self.model.stored().enumerate().map(|(index, field)| field.write_bound(index));
        let flattened = self.model.flattened().map(
            |Field { ty, .. }| quote!(for<'__w> #ty: ::helenus::__private::WriteFields<#role>),
        );
        self.head.clone().bounded(stored.chain(flattened))
    }

    /// The impl of `WriteFields`.
    pub(super) fn write(&self) -> TokenStream {
        let role = &self.role;
        let arms = self.model.stored().enumerate().map(|(index, field)| {
            let member = &field.member;
            let write = field.write(index, &quote!(&self.#member));
            quote!(#index => #write,)
        });
        let own = self.model.stored().count();
        let flattened = self.model.flattened().map(|Field { member, ty, .. }| {
            quote! {
                let __index = match ::helenus::__private::skip_fields::<#role, #ty>(__index) {
                    ::core::option::Option::Some(later) => later,
                    ::core::option::Option::None => {
                        return ::helenus::__private::WriteFields::<#role>::write_field(
                            &self.#member, __index, __ty, __out,
                        );
                    }
                };
            }
        });
        let items = quote! {
            #[inline(always)]
            fn write_field(
                &self,
                __index: usize,
                __ty: &::helenus::value::CqlType,
                __out: &mut ::std::vec::Vec<u8>,
            ) -> ::core::result::Result<::helenus::value::Written, ::helenus::ValueError> {
                match __index {
                    #(#arms)*
                    _ => {
                        let __index = __index - #own;
                        #(#flattened)*
                        ::core::unreachable!("an index past the last field")
                    }
                }
            }
        };
        self.writing().implement(&quote!(::helenus::__private::WriteFields<#role>), &items)
    }

    /// The head of an impl that reads; `inner` is the trait through which flattened fields are read.
    pub(super) fn reading(&self, inner: &TokenStream) -> Head<'a> {
        let stored = self.model.stored().enumerate().map(|(index, field)| field.read_bound(index));
        let flattened = self.model.flattened().map(|Field { ty, .. }| quote!(#ty: #inner));
        let defaults = self.model.fields.iter().filter(|field| {
            self.head.is_generic(field.ty) && field.default().is_some_and(|path| is_default(&path))
        });
        let defaults = defaults.map(|Field { ty, .. }| quote!(#ty: ::core::default::Default));
        self.head.clone().reading().bounded(stored.chain(flattened).chain(defaults))
    }

    /// Builds `Self` from `cells`, an array with a cell for each stored field. `flattened` reads
    /// the flattened field at a position.
    pub(super) fn read(
        &self,
        cells: &TokenStream,
        flattened: impl Fn(usize, &Field<'_>) -> TokenStream,
    ) -> TokenStream {
        let names: Vec<_> =
            (0..self.model.stored().count()).map(|index| format_ident!("__cell{index}")).collect();
        let stored = self.model.stored().zip(&names).enumerate().map(|(index, (field, cell))| {
            let (member, reader) = (&field.member, field.reader(index));
            // A function that is passed by name is called through a shim, which may not be inlined.
            let reader = quote!(#[inline(always)] |__ty, __bytes| #reader(__ty, __bytes));
            match field.default() {
                Some(default) => quote!(#member: #cell.read_or(#reader, #default)?),
                None => quote!(#member: #cell.read(#reader)?),
            }
        });
        let flattened = self.model.flattened().enumerate().map(|(position, field)| {
            let (member, read) = (&field.member, flattened(position, field));
            quote!(#member: #read?)
        });
        let skipped = self.model.fields.iter().filter(|field| field.attributes.skip.is_some());
        let skipped = skipped.map(|field| {
            let (member, default) = (&field.member, field.default());
            quote!(#member: #default())
        });
        quote! {
            let [#(#names),*] = #cells?;
            ::core::result::Result::Ok(Self { #(#stored,)* #(#flattened,)* #(#skipped,)* })
        }
    }
}

fn is_default(path: &syn::Path) -> bool {
    path.segments.iter().any(|segment| segment.ident == "Default")
}

impl Field<'_> {
    /// The function that fills the field when the database does not.
    fn default(&self) -> Option<syn::Path> {
        let standard = |span| syn::parse_quote_spanned!(span=> ::core::default::Default::default);
        self.attributes.default.clone().or_else(|| self.attributes.skip.map(standard))
    }
}
