//! The generics and where-clauses of generated impls.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{DeriveInput, Generics, Type, parse_quote};

/// The head of an impl for the derived type, to which parameters and bounds can be added.
#[derive(Clone)]
pub(super) struct Head<'a> {
    input: &'a DeriveInput,
    generics: Generics,
}

impl<'a> Head<'a> {
    pub(super) fn new(input: &'a DeriveInput) -> Self {
        Self { input, generics: input.generics.clone() }
    }

    /// Adds `'__r`, the lifetime of the bytes being read.
    pub(super) fn reading(mut self) -> Self {
        self.generics.params.insert(0, parse_quote!('__r));
        self
    }

    /// Adds a type or const parameter.
    pub(super) fn parameter(mut self, parameter: &TokenStream) -> Self {
        self.generics.params.push(parse_quote!(#parameter));
        self
    }

    pub(super) fn bounded(mut self, bounds: impl IntoIterator<Item = TokenStream>) -> Self {
        let predicates = &mut self.generics.make_where_clause().predicates;
        for bound in bounds {
            predicates.push(parse_quote!(#bound));
        }
        self
    }

    /// Whether the type mentions a type parameter. Only such types get ordinary bounds: any other
    /// is checked where it is written, so that an error lands on it.
    pub(super) fn is_generic(&self, ty: &Type) -> bool {
        self.mentions_parameter(ty.to_token_stream())
    }

    fn mentions_parameter(&self, tokens: TokenStream) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Ident(ident) => self.input.generics.type_params().any(|p| p.ident == ident),
            TokenTree::Group(group) => self.mentions_parameter(group.stream()),
            _ => false,
        })
    }

    /// `impl Trait for Type where .. { items }`.
    pub(super) fn implement(&self, name: &TokenStream, items: &TokenStream) -> TokenStream {
        let ident = &self.input.ident;
        let (_, arguments, _) = self.input.generics.split_for_impl();
        let (parameters, _, bounds) = self.generics.split_for_impl();
        quote! {
            #[automatically_derived]
            impl #parameters #name for #ident #arguments #bounds { #items }
        }
    }
}
