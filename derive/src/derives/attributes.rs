//! Parses `#[cql(..)]`.

use heck::{
    ToKebabCase, ToLowerCamelCase, ToShoutyKebabCase, ToShoutySnakeCase, ToSnakeCase,
    ToUpperCamelCase,
};
use proc_macro2::Span;
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::{Attribute, Error, LitStr, Path, Result, Token, parse_quote_spanned};

use super::Derive;

/// What the attributes are written on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Struct,
    Field,
    Newtype,
    Enum,
    Variant,
}

/// The attributes of one item. A flag is kept as the span on which to report its misuse.
#[derive(Default)]
pub(super) struct Attributes {
    pub(super) rename: Option<LitStr>,
    pub(super) rename_all: Option<Case>,
    pub(super) partial: Option<Span>,
    pub(super) skip: Option<Span>,
    /// The function that makes the default.
    pub(super) default: Option<Path>,
    pub(super) flatten: Option<Span>,
    pub(super) json: Option<Span>,
    pub(super) with: Option<Path>,
    pub(super) frozen: Option<Span>,
    pub(super) keyspace: Option<LitStr>,
    pub(super) options: Option<LitStr>,
    pub(super) role: Role,
    pub(super) cql_type: Option<LitStr>,
    pub(super) index: Option<Span>,
    pub(super) similarity: Option<LitStr>,
    /// Every attribute's name, in the order written.
    pub(super) written: Vec<(&'static str, Span)>,
}

/// A column's part in its table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    Partition,
    Ascending,
    Descending,
    Static,
    #[default]
    Regular,
}

/// Turns a Rust name into a stored one.
pub(super) type Case = fn(&str) -> String;

const CASES: [(&str, Case); 8] = [
    ("lowercase", str::to_lowercase),
    ("UPPERCASE", str::to_uppercase),
    ("PascalCase", str::to_upper_camel_case),
    ("camelCase", str::to_lower_camel_case),
    ("snake_case", str::to_snake_case),
    ("SCREAMING_SNAKE_CASE", str::to_shouty_snake_case),
    ("kebab-case", str::to_kebab_case),
    ("SCREAMING-KEBAB-CASE", str::to_shouty_kebab_case),
];

/// The attributes of any struct's fields, then those of a table's.
#[rustfmt::skip]
const FIELD: &[&str] = &[
    "rename", "skip", "default", "flatten", "json", "with", "frozen",
    "partition_key", "clustering_key", "static_column", "cql_type", "index",
];

/// The attributes that a derive takes in a place.
fn allowed(derive: Derive, place: Place) -> &'static [&'static str] {
    match (derive, place) {
        (Derive::Udt, Place::Struct) => &["rename", "rename_all", "partial"],
        (Derive::Table, Place::Struct) => &["table", "keyspace", "options", "rename_all"],
        (Derive::Table, Place::Field) => FIELD,
        (Derive::Value, Place::Field) => &["json", "with"],
        (_, Place::Struct | Place::Enum) => &["rename_all"],
        (_, Place::Field) => &FIELD[..7],
        (_, Place::Newtype) => &[],
        (_, Place::Variant) => &["rename"],
    }
}

impl Attributes {
    pub(super) fn parse(attributes: &[Attribute], derive: Derive, place: Place) -> Result<Self> {
        let mut parsed = Self::default();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("cql")) {
            attribute.parse_nested_meta(|meta| {
                let known = allowed(derive, place).iter().find(|name| meta.path.is_ident(name));
                let name = known.ok_or_else(|| unknown(&meta.path, derive, place))?;
                parsed.add(name, &meta)
            })?;
        }
        Ok(parsed)
    }

    fn add(&mut self, name: &'static str, meta: &ParseNestedMeta<'_>) -> Result<()> {
        let span = meta.path.span();
        if self.written.iter().any(|(earlier, _)| *earlier == name) {
            return Err(Error::new(span, format!("`{name}` is given twice; remove one")));
        }
        self.written.push((name, span));
        match name {
            "keyspace" => self.keyspace = Some(text(name, meta)?),
            "options" => self.options = Some(text(name, meta)?),
            "cql_type" => self.cql_type = Some(text(name, meta)?),
            "partition_key" => self.role = flag(name, meta).map(|_| Role::Partition)?,
            "static_column" => self.role = flag(name, meta).map(|_| Role::Static)?,
            "clustering_key" => self.role = order(meta)?,
            "index" => (self.index, self.similarity) = (Some(span), similarity(meta)?),
            "rename" | "table" => self.rename = Some(text(name, meta)?),
            "rename_all" => self.rename_all = Some(case(&text(name, meta)?)?),
            "default" if meta.input.peek(Token![=]) => self.default = Some(path(name, meta)?),
            "default" => {
                self.default = Some(parse_quote_spanned!(span=> ::core::default::Default::default));
            }
            "with" => self.with = Some(path(name, meta)?),
            _ => *self.flag(name) = Some(flag(name, meta)?),
        }
        Ok(())
    }

    fn flag(&mut self, name: &str) -> &mut Option<Span> {
        match name {
            "partial" => &mut self.partial,
            "skip" => &mut self.skip,
            "flatten" => &mut self.flatten,
            "json" => &mut self.json,
            "frozen" => &mut self.frozen,
            _ => unreachable!("`{name}` is allowed but not parsed"),
        }
    }
}

fn flag(name: &str, meta: &ParseNestedMeta<'_>) -> Result<Span> {
    if meta.input.is_empty() || meta.input.peek(Token![,]) {
        return Ok(meta.path.span());
    }
    Err(meta.error(format!("`{name}` takes no value; write `#[cql({name})]`")))
}

fn order(meta: &ParseNestedMeta<'_>) -> Result<Role> {
    let mut role = Role::Ascending;
    let misuse = "write `clustering_key`, `clustering_key(asc)` or `clustering_key(desc)`";
    options(meta, misuse, |option| {
        if option.path.is_ident("desc") {
            role = Role::Descending;
        } else if !option.path.is_ident("asc") {
            return Err(option.error(misuse));
        }
        Ok(())
    })?;
    Ok(role)
}

fn similarity(meta: &ParseNestedMeta<'_>) -> Result<Option<LitStr>> {
    let mut function = None;
    let misuse =
        "write `index`, or `index(similarity = \"..\")` with cosine, dot_product or euclidean";
    options(meta, misuse, |option| {
        let given = text("similarity", &option).ok().filter(|_| option.path.is_ident("similarity"));
        function =
            given.filter(|name| matches!(&*name.value(), "cosine" | "dot_product" | "euclidean"));
        function.as_ref().map(drop).ok_or_else(|| option.error(misuse))
    })?;
    Ok(function)
}

/// Passes on whatever is in parentheses after an attribute, if there are any.
fn options(
    meta: &ParseNestedMeta<'_>,
    misuse: &str,
    each: impl FnMut(ParseNestedMeta<'_>) -> Result<()>,
) -> Result<()> {
    match meta.input.peek(syn::token::Paren) {
        true => meta.parse_nested_meta(each),
        false => flag("", meta).map(drop).map_err(|_| meta.error(misuse)),
    }
}

fn text(name: &str, meta: &ParseNestedMeta<'_>) -> Result<LitStr> {
    let literal = meta.value().and_then(|value| value.parse::<LitStr>());
    let literal = literal
        .map_err(|_| meta.error(format!("`{name}` needs a string; write `{name} = \"..\"`")))?;
    if literal.value().is_empty() {
        return Err(Error::new(literal.span(), format!("`{name}` cannot be empty")));
    }
    Ok(literal)
}

/// A path, bare or in quotes as serde has it.
fn path(name: &str, meta: &ParseNestedMeta<'_>) -> Result<Path> {
    let path = meta.value().and_then(|value| match value.parse::<Option<LitStr>>()? {
        Some(literal) => literal.parse(),
        None => value.parse(),
    });
    path.map_err(|_| meta.error(format!("`{name}` needs a path; write `{name} = some::path`")))
}

fn case(literal: &LitStr) -> Result<Case> {
    let written = literal.value();
    CASES.iter().find(|(name, _)| *name == written).map(|(_, case)| *case).ok_or_else(|| {
        let names = CASES.map(|(name, _)| name).join(", ");
        Error::new(literal.span(), format!("unknown case `{written}`; use one of {names}"))
    })
}

fn unknown(path: &Path, derive: Derive, place: Place) -> Error {
    let written = path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
    let on = match place {
        Place::Struct => "a struct",
        Place::Field => "a field",
        Place::Newtype => "a newtype",
        Place::Enum => "an enum",
        Place::Variant => "a variant",
    };
    let names = allowed(derive, place);
    let fix = match helenus_cql::nearest(&written, names) {
        _ if allowed(Derive::Table, place).contains(&&*written) && derive == Derive::Row => {
            "use `derive(Table)`, which includes `Row`".to_owned()
        }
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if names.is_empty() => "it takes none there".to_owned(),
        None => format!("it takes `{}`", names.join("`, `")),
    };
    let message =
        format!("`derive({})` has no attribute `{written}` on {on}; {fix}", derive.name());
    Error::new_spanned(path, message)
}
