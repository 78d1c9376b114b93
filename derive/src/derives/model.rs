//! What a derive is applied to, with names and attributes resolved.

use heck::ToSnakeCase;
use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DataEnum, DeriveInput, Error, Fields, Ident, Member, Result, Type};

use super::Derive;
use super::attributes::{Attributes, Place};

/// A struct with named fields.
pub(super) struct Struct<'a> {
    pub(super) input: &'a DeriveInput,
    pub(super) attributes: Attributes,
    pub(super) fields: Vec<Field<'a>>,
}

/// A field of a struct or of a newtype.
pub(super) struct Field<'a> {
    pub(super) member: Member,
    pub(super) ty: &'a Type,
    pub(super) name: Name,
    pub(super) attributes: Attributes,
}

/// A name as the database has it, and the token that it came from.
pub(super) struct Name {
    pub(super) text: String,
    pub(super) span: Span,
}

/// What `derive(Value)` is applied to.
pub(super) enum Scalar<'a> {
    Newtype(Box<Field<'a>>),
    Text(Vec<(&'a Ident, Name)>),
    Integer { repr: Ident, variants: Vec<&'a Ident> },
}

impl<'a> Struct<'a> {
    pub(super) fn new(input: &'a DeriveInput, derive: Derive) -> Result<Self> {
        let Data::Struct(syn::DataStruct { fields: Fields::Named(named), .. }) = &input.data else {
            let message = format!(
                "`derive({})` needs a struct with named fields; \
                 for a newtype or an enum use `derive(Value)`",
                derive.name()
            );
            return Err(Error::new(input.ident.span(), message));
        };
        let attributes = Attributes::parse(&input.attrs, derive, Place::Struct)?;
        let fields = named.named.iter().map(|field| Field::new(field, derive, &attributes));
        Ok(Self { input, fields: fields.collect::<Result<_>>()?, attributes })
    }

    /// The name of the struct's type in the database.
    pub(super) fn name(&self) -> String {
        let default = || self.input.ident.unraw().to_string().to_snake_case();
        self.attributes.rename.as_ref().map_or_else(default, syn::LitStr::value)
    }

    /// The fields that each hold one column or one field of a UDT.
    pub(super) fn stored(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| field.is_stored())
    }

    /// The fields whose own fields count as this struct's.
    pub(super) fn flattened(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| field.attributes.flatten.is_some())
    }
}

impl<'a> Field<'a> {
    fn new(field: &'a syn::Field, derive: Derive, outer: &Attributes) -> Result<Self> {
        let attributes = Attributes::parse(&field.attrs, derive, Place::Field)?;
        let (member, name) = match &field.ident {
            Some(ident) => (ident.clone().into(), Name::new(ident, &attributes, outer)),
            None => (0.into(), Name { text: String::new(), span: field.span() }),
        };
        Ok(Self { member, ty: &field.ty, name, attributes })
    }

    pub(super) fn is_stored(&self) -> bool {
        self.attributes.skip.is_none() && self.attributes.flatten.is_none()
    }
}

impl Name {
    fn new(ident: &Ident, own: &Attributes, outer: &Attributes) -> Self {
        let rust = ident.unraw().to_string();
        match (&own.rename, outer.rename_all) {
            (Some(name), _) => Self { text: name.value(), span: name.span() },
            (None, Some(case)) => Self { text: case(&rust), span: ident.span() },
            (None, None) => Self { text: rust, span: ident.span() },
        }
    }
}

impl<'a> Scalar<'a> {
    pub(super) fn new(input: &'a DeriveInput) -> Result<Self> {
        let fields = match &input.data {
            Data::Enum(data) => return Self::enumeration(input, data),
            Data::Struct(data) => data.fields.iter().collect(),
            Data::Union(_) => Vec::new(),
        };
        let [field] = fields[..] else {
            let message = "`derive(Value)` needs a struct with one field, or an enum; \
                           for several fields use `derive(Udt)`";
            return Err(Error::new(input.ident.span(), message));
        };
        let outer = Attributes::parse(&input.attrs, Derive::Value, Place::Newtype)?;
        Ok(Self::Newtype(Box::new(Field::new(field, Derive::Value, &outer)?)))
    }

    fn enumeration(input: &'a DeriveInput, data: &'a DataEnum) -> Result<Self> {
        if data.variants.is_empty() {
            return Err(Error::new(input.ident.span(), "`derive(Value)` needs a variant to store"));
        }
        let outer = Attributes::parse(&input.attrs, Derive::Value, Place::Enum)?;
        let mut renamed = outer.written.first().copied();
        let mut variants = Vec::new();
        for variant in &data.variants {
            if !matches!(variant.fields, Fields::Unit) {
                let message = "`derive(Value)` stores only variants without data; \
                               store this enum as JSON, with `#[cql(json)]` or `Json<T>`";
                return Err(Error::new_spanned(&variant.fields, message));
            }
            let own = Attributes::parse(&variant.attrs, Derive::Value, Place::Variant)?;
            renamed = renamed.or(own.written.first().copied());
            variants.push((&variant.ident, Name::new(&variant.ident, &own, &outer)));
        }
        match (integer_repr(input)?, renamed) {
            (None, _) => Ok(Self::Text(variants)),
            (Some(repr), Some((name, span))) => Err(Error::new(
                span,
                format!(
                    "`{name}` has no effect on an enum stored as `{repr}`; remove it or `repr`"
                ),
            )),
            (Some(repr), None) => {
                let variants = variants.into_iter().map(|(ident, _)| ident).collect();
                Ok(Self::Integer { repr, variants })
            }
        }
    }
}

/// The integer type in `#[repr(..)]`, if there is one.
fn integer_repr(input: &DeriveInput) -> Result<Option<Ident>> {
    let mut found = None;
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("repr")) {
        let tokens = attribute.meta.require_list()?.tokens.clone();
        let mut idents = tokens.into_iter().filter_map(|token| match token {
            proc_macro2::TokenTree::Ident(ident) => Some(ident),
            _ => None,
        });
        found = found.or(idents.find(|ident| ident.to_string().starts_with(['i', 'u'])));
    }
    Ok(found)
}
