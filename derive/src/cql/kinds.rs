//! CQL types as the driver's kinds (for binds) and shapes (for rows).

use std::hash::{DefaultHasher, Hash, Hasher};

use heck::ToUpperCamelCase;
use helenus_cql::rust::{geometry, suggestion};
use helenus_protocol::{CqlType, UdtType};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// A field's name as a const argument, which cannot be a string.
pub(crate) fn field_hash(name: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    hasher.finish()
}

/// Collects a type for each UDT met, whose impls list its fields.
#[derive(Default)]
pub(super) struct Kinds {
    udts: Vec<TokenStream>,
}

impl Kinds {
    pub(super) fn of(&mut self, ty: &CqlType) -> TokenStream {
        let parts: Vec<_> = ty.children().map(|part| self.of(part)).collect();
        let kind = kind_name(ty);
        match ty {
            CqlType::Tuple(_) => quote!((#(#parts,)*)),
            CqlType::Udt { udt, .. } => self.udt(udt, &parts),
            CqlType::Vector { dimensions, .. } => {
                let dimensions = *dimensions as usize;
                quote!(::helenus::value::kind::#kind<#(#parts,)* #dimensions>)
            }
            _ => quote!(::helenus::value::kind::#kind<#(#parts),*>),
        }
    }

    fn udt(&mut self, udt: &UdtType, kinds: &[TokenStream]) -> TokenStream {
        let (name, count) = (format_ident!("Udt{}", self.udts.len()), kinds.len());
        let hashes = udt.fields.iter().map(|field| field_hash(&field.name));
        self.udts.push(quote! {
            enum #name {}
            #(impl ::helenus::__private::HasField<#hashes> for #name { type Kind = #kinds; })*
        });
        quote!(::helenus::__private::UdtColumn<#name, #count>)
    }

    pub(super) fn into_items(self) -> TokenStream {
        self.udts.into_iter().collect()
    }
}

/// The name that a type's kind and shape have in the driver.
fn kind_name(ty: &CqlType) -> Ident {
    let name = match ty {
        CqlType::List { .. } => "list",
        CqlType::Set { .. } => "set",
        CqlType::Map { .. } => "map",
        CqlType::Vector { .. } => "vector",
        _ => ty.native_name().or_else(|| geometry(ty)).unwrap_or("custom"),
    };
    format_ident!("{}", name.to_upper_camel_case())
}

/// A constant that describes a column or a field of a UDT.
pub(super) fn column(name: &str, ty: &CqlType) -> TokenStream {
    let (cql, rust, shape) = (ty.to_string(), suggestion(ty), shape(ty));
    quote!(::helenus::__private::Column(#name, #cql, #rust, #shape))
}

fn shape(ty: &CqlType) -> TokenStream {
    let (parts, kind) = (ty.children().map(shape), kind_name(ty));
    match ty {
        CqlType::Tuple(_) => quote!(&::helenus::__private::Shape::Tuple(&[#(#parts),*])),
        CqlType::Udt { udt, .. } => {
            let fields = udt.fields.iter().map(|field| column(&field.name, &field.ty));
            quote!(&::helenus::__private::Shape::UdtColumn(&[#(#fields),*]))
        }
        CqlType::Vector { dimensions, .. } => {
            let dimensions = *dimensions as usize;
            quote!(&::helenus::__private::Shape::Vector(#(#parts,)* #dimensions))
        }
        _ if ty.is_collection() => quote!(&::helenus::__private::Shape::#kind(#(#parts),*)),
        _ => quote!(&::helenus::__private::Shape::Native(::helenus::__private::Native::#kind)),
    }
}
