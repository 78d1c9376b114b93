//! The methods that start a table's statements.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

use super::method_name;
use crate::derives::attributes::Role;
use crate::derives::column::Class;
use crate::derives::model::{Field, Struct};

/// The module that generated code calls into.
fn private() -> TokenStream {
    quote!(::helenus::__private)
}

pub(super) fn verbs(model: &Struct<'_>, change: &Ident) -> TokenStream {
    let (ident, visibility) = (&model.input.ident, &model.input.vis);
    let mut methods = schema();
    methods.push(insert(model));
    methods.extend(by_primary_key(model, change));
    methods.extend(by_partition_key(model, change));
    methods.extend(model.stored().enumerate().filter_map(nearest));
    let (docs, methods): (Vec<_>, Vec<_>) = methods.into_iter().unzip();
    quote! {
        #[allow(dead_code, reason = "few programs use every statement of a table")]
        impl #ident {
            #(#[doc = #docs] #[inline] #visibility #methods)*
        }
    }
}

/// A method's documentation, and the rest of it from `fn` on.
type Method = (&'static str, TokenStream);

fn schema() -> Vec<Method> {
    let model = quote!(<Self as ::helenus::table::Model>);
    let run = |name: TokenStream| quote!(async fn #name(db: &::helenus::Session) -> ::helenus::Result<()> { #model::#name(db).await });
    vec![
        (
            "The statements that create the table, its types and its indexes.",
            quote!(fn ddl() -> ::std::vec::Vec<::std::string::String> { #model::ddl() }),
        ),
        ("Creates the table, its types and its indexes, unless they exist.", run(quote!(create))),
        ("Checks this struct against the live schema.", run(quote!(verify))),
    ]
}

fn insert(model: &Struct<'_>) -> Method {
    let p = private();
    let never = model.has_counters().then(|| quote!(for<'a> &'a Self: #p::SetsCounter));
    let method = quote! {
        fn insert(&self) -> #p::InsertQuery<'_, Self>
        where
            for<'a> Self: #p::WriteFields<#p::AsRow>,
            #never
        {
            #p::insert(self)
        }
    };
    ("Writes this row.", method)
}

/// The generic parameters of a method that takes a key of these columns.
fn key_parameters<'a>(columns: impl Iterator<Item = &'a Field<'a>>) -> TokenStream {
    let types = columns.map(|field| field.ty);
    quote!(__Values: ::helenus::__private::Part, __Key: ::helenus::table::Key<(#(#types,)*), __Values>)
}

fn partition_key<'a>(model: &'a Struct<'a>) -> impl Iterator<Item = &'a Field<'a>> {
    model.stored().filter(|field| field.attributes.role == Role::Partition)
}

fn by_primary_key(model: &Struct<'_>, change: &Ident) -> Vec<Method> {
    let p = private();
    let clustering = model.stored().filter(|field| field.is_clustering());
    let key = key_parameters(partition_key(model).chain(clustering));
    let steps = quote!(#p::Then<(), #p::clause::PrimaryKey, __Values>);
    let changes = |name: TokenStream, verb: TokenStream| {
        quote! {
            fn #name<#key>(key: __Key) -> #change<#p::#verb, #steps> {
                #change(#p::start(#p::#verb).then(key.into_values()))
            }
        }
    };
    let get = quote! {
        fn get<#key>(key: __Key) -> #p::SelectQuery<Self, Self, (), #steps> { #p::get(key.into_values()) }
    };
    vec![
        ("Reads the row with this primary key.", get),
        (
            "Changes columns of the row with this primary key.",
            changes(quote!(update), quote!(Update::<true, false>)),
        ),
        ("Deletes the row with this primary key.", changes(quote!(delete), quote!(Delete))),
    ]
}

fn by_partition_key(model: &Struct<'_>, change: &Ident) -> Vec<Method> {
    let p = private();
    let clustering: Vec<_> =
        model.stored().enumerate().filter(|(_, field)| field.is_clustering()).collect();
    if clustering.is_empty() {
        return Vec::new();
    }
    let rest = (clustering.iter().rev())
        .fold(quote!(()), |rest, (column, Field { ty, .. })| quote!(#p::Next<#column, #ty, #rest>));
    let key = key_parameters(partition_key(model));
    let steps = quote!(#p::Then<(), #p::clause::PartitionKey, __Values>);
    let read = quote! {
        fn partition<#key>(key: __Key) -> #p::SelectQuery<Self, Self, #rest, #steps> {
            #p::partition(key.into_values())
        }
    };
    let delete = quote! {
        fn delete_partition<#key>(key: __Key) -> #p::DeleteQuery<Self, #rest, #steps> {
            #p::delete_partition(key.into_values())
        }
    };
    let mut methods = vec![
        ("Reads the rows of the partition with this key.", read),
        ("Deletes the partition with this key, or a range of its rows.", delete),
    ];
    if model.stored().any(|field| field.attributes.role == Role::Static) {
        methods.extend(statics(&key, &steps, change));
    }
    methods
}

fn statics(key: &TokenStream, steps: &TokenStream, change: &Ident) -> [Method; 2] {
    let p = private();
    let update = quote! {
        fn update_partition<#key>(key: __Key) -> #change<#p::Update<false, false>, #steps> {
            #change(#p::start(#p::Update).then(key.into_values()))
        }
    };
    let read = quote! {
        fn statics<__Row: #p::Fields<#p::AsRow>, #key>(key: __Key) -> #p::StaticsQuery<Self, __Row, #steps> {
            #p::statics(key.into_values())
        }
    };
    [
        ("Changes static columns of the partition with this key.", update),
        ("Reads a partition's static columns into a `Row` struct, even if it has no rows.", read),
    ]
}

fn nearest((column, field): (usize, &Field<'_>)) -> Option<Method> {
    let Class::Embedding(ty) = field.class() else { return None };
    let (p, name) = (private(), method_name("nearest_#", field));
    let method = quote! {
        fn #name<__Vector: ::helenus::table::Argument<#ty>>(
            vector: __Vector,
            rows: impl ::core::convert::TryInto<i32>,
        ) -> #p::SelectQuery<Self, Self, (), #p::Neighbours<#column, __Vector>> {
            #p::nearest(vector, #p::Count::new(rows))
        }
    };
    Some((
        "Reads the rows whose vectors are nearest to this one. The column needs an index.",
        method,
    ))
}
