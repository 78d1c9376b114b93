//! The builder of a table's updates and deletes, with methods named after its fields.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Ident, Type};

use super::method_name;
use crate::derives::attributes::Role;
use crate::derives::column::Class;
use crate::derives::model::{Field, Struct};

pub(super) fn builder(model: &Struct<'_>, change: &Ident) -> TokenStream {
    let (ident, visibility) = (&model.input.ident, &model.input.vis);
    let p = quote!(::helenus::__private);
    let columns = model.stored().enumerate().filter(|(_, field)| !field.is_key());
    let columns: Vec<_> =
        columns.map(|(number, field)| Column { model, change, number, field }).collect();
    let setters =
        |role| columns.iter().filter(move |c| c.field.attributes.role == role).map(Column::setters);
    let (on_row, on_partition) = (setters(Role::Regular), setters(Role::Static));
    let conditions = columns.iter().filter(|_| !model.has_counters()).map(Column::condition);
    let doc = format!("An update or a delete of [`{ident}`].");
    quote! {
        #[doc = #doc]
        #[derive(::core::clone::Clone)]
        #[must_use = "a statement does nothing until it is run"]
        #visibility struct #change<__V, __S>(#p::TableQuery<#ident, __V, __S, ::helenus::row::NoRows>);

        #p::change_methods!(#visibility #change #ident);

        #[allow(dead_code, reason = "few programs change every column in every way")]
        const _: () = {
            impl<const __SETS: bool, __S: #p::Steps> #change<#p::Update<true, __SETS>, __S> { #(#on_row)* }
            impl<const __SETS: bool, __S: #p::Steps> #change<#p::Update<false, __SETS>, __S> { #(#on_partition)* }
            impl<__V: #p::Verb, __S: #p::Steps> #change<__V, __S> { #(#conditions)* }
        };
    }
}

struct Column<'a> {
    model: &'a Struct<'a>,
    change: &'a Ident,
    number: usize,
    field: &'a Field<'a>,
}

/// What a method takes, and the values that it binds.
#[derive(Default)]
struct Operand {
    generics: TokenStream,
    parameters: TokenStream,
    types: TokenStream,
    values: TokenStream,
}

impl Operand {
    /// A parameter of any type with this bound, bound as it is.
    fn generic(name: &str, bound: &TokenStream) -> Self {
        let (generic, name) = (format_ident!("__{}", name.to_uppercase()), format_ident!("{name}"));
        Self {
            generics: quote!(#generic: ::helenus::table::#bound,),
            parameters: quote!(#name: #generic,),
            types: quote!((#generic,)),
            values: quote!((#name,)),
        }
    }

    fn value(name: &str, ty: &Type) -> Self {
        Self::generic(name, &quote!(Argument<#ty>))
    }

    fn items(name: &str, ty: &Type) -> Self {
        Self::generic(name, &quote!(Items<#ty>))
    }

    fn nothing() -> Self {
        Self { types: quote!(()), values: quote!(()), ..Self::default() }
    }

    fn index() -> Self {
        Self {
            generics: quote!(),
            parameters: quote!(index: impl ::core::convert::TryInto<i32>,),
            types: quote!((::helenus::__private::Count,)),
            values: quote!((::helenus::__private::Count::new(index),)),
        }
    }

    fn amount() -> Self {
        Self {
            generics: quote!(),
            parameters: quote!(by: i64,),
            types: quote!((i64,)),
            values: quote!((by,)),
        }
    }

    /// The whole of a field, written as the field is.
    fn whole(field: &Field<'_>) -> Self {
        if !field.is_converted() {
            return Self::value("value", field.ty);
        }
        let (ty, kind, write) = (field.ty, field.kind(), field.write(0, &quote!(__value)));
        Self {
            generics: quote!(__VALUE: ::core::borrow::Borrow<#ty>,),
            parameters: quote!(value: __VALUE,),
            types: quote!((::helenus::__private::Via<#kind, #ty, __VALUE>,)),
            values: quote!((::helenus::__private::Via::new(value, |__value: &#ty, __ty, __out| #write),)),
        }
    }

    fn and(self, next: Self) -> Self {
        let Self { generics, parameters, types, values } = self;
        let Self { generics: g, parameters: p, types: t, values: v } = next;
        Self {
            generics: quote!(#generics #g),
            parameters: quote!(#parameters #p),
            types: quote!((#types, #t)),
            values: quote!((#values, #v)),
        }
    }
}

/// A method's name and documentation with `#` for the field, its clause, and what it takes.
type Setter = (&'static str, &'static str, &'static str, Operand);

impl Column<'_> {
    fn setters(&self) -> TokenStream {
        let class = self.field.class();
        let mut setters = vec![("set_#", "Sets `#`.", "Assign", Operand::whole(self.field))];
        // A null in any other column would make its row unreadable.
        if self.field.reads_null() && !matches!(class, Class::Counter) {
            setters.push(("clear_#", "Sets `#` to null.", "Clear", Operand::nothing()));
        }
        setters.extend(by_class(&class));
        setters.into_iter().map(|setter| self.setter(setter)).collect()
    }

    fn setter(&self, (name, doc, clause, operand): Setter) -> TokenStream {
        let Self { change, number, field, .. } = self;
        let (p, visibility) = (quote!(::helenus::__private), &self.model.input.vis);
        let Operand { mut generics, mut parameters, types, values } = operand;
        let mut never = None;
        if clause == "Assign" && matches!(field.class(), Class::Counter) {
            // Any value is taken, so that the one error is about setting a counter.
            (generics, parameters) = (quote!(__VALUE: ::helenus::Encode), quote!(value: __VALUE));
            never = Some(quote!(where __VALUE: #p::SetsCounter));
        }
        let (name, doc) = (method_name(name, field), doc.replace('#', &field.name.text));
        let (clause, on_row) = (format_ident!("{clause}"), field.attributes.role == Role::Regular);
        quote! {
            #[doc = #doc]
            #[inline]
            #visibility fn #name<#generics>(self, #parameters)
                -> #change<#p::Update<#on_row, true>, #p::Then<__S, #p::clause::#clause<#number>, #types>> #never
            {
                #change(self.0.then(#values).with_verb(|_| #p::Update))
            }
        }
    }

    fn condition(&self) -> TokenStream {
        let Self { change, number, field, .. } = self;
        let (p, visibility, ty) = (quote!(::helenus::__private), &self.model.input.vis, field.ty);
        let (clause, Operand { generics, parameters, types, values }) = match field.is_converted() {
            true => (quote!(#p::clause::IfEqual<#number>), Operand::whole(field)),
            false => (
                quote!(__Clause),
                Operand {
                    generics: quote! {
                        __Clause: #p::clause::Clause,
                        __Value: ::helenus::Encode,
                        __Test: ::helenus::table::Condition<#ty, #number, __Clause, __Value>,
                    },
                    parameters: quote!(value: __Test),
                    types: quote!((__Value,)),
                    values: quote!((value.into_value(),)),
                },
            ),
        };
        let on_row = (field.attributes.role == Role::Regular).then(|| quote!(where __V: #p::OnRow));
        let name = method_name("if_#", field);
        let name = if name == "if_exists" { format_ident!("if_exists_is") } else { name };
        let doc =
            format!("Applies only if `{}` has this value. Run it with `lwt`.", field.name.text);
        quote! {
            #[doc = #doc]
            #[inline]
            #visibility fn #name<#generics>(self, #parameters)
                -> #change<__V, #p::Then<__S, #clause, #types>> #on_row
            {
                #change(self.0.then(#values))
            }
        }
    }
}

#[rustfmt::skip]
fn by_class(class: &Class<'_>) -> Vec<Setter> {
    let (items, value, index) = (Operand::items, Operand::value, Operand::index);
    match *class {
        Class::Counter => vec![
            ("increment_#", "Adds to `#`.", "Add", Operand::amount()),
            ("decrement_#", "Subtracts from `#`.", "Subtract", Operand::amount()),
        ],
        Class::List(ty) => vec![
            ("append_#", "Adds elements at the end of `#`.", "Add", items("items", ty)),
            ("prepend_#", "Adds elements at the start of `#`.", "Prepend", items("items", ty)),
            ("remove_#", "Removes every element of `#` that equals one of these.", "Subtract", items("items", ty)),
            ("set_at_#", "Replaces an element of `#`.", "AssignElement", index().and(value("value", ty))),
            ("remove_at_#", "Removes an element of `#`.", "ClearElement", index()),
        ],
        Class::Set(ty) => vec![
            ("add_#", "Adds elements to `#`.", "Add", items("items", ty)),
            ("remove_#", "Removes elements from `#`.", "Subtract", items("items", ty)),
        ],
        Class::Map(key, ty) => vec![
            ("add_#", "Puts entries in `#`.", "Add", Operand::generic("entries", &quote!(Entries<#key, #ty>))),
            ("put_#", "Puts one entry in `#`.", "AssignElement", value("key", key).and(value("value", ty))),
            ("remove_#", "Removes keys from `#`.", "Subtract", items("keys", key)),
        ],
        Class::Embedding(_) | Class::Plain => Vec::new(),
    }
}
