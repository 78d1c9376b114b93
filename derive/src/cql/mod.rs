//! `cql!`: a statement judged against the schema while compiling.

mod binds;
mod input;
mod kinds;
mod schema;
mod statement;

use helenus_cql::analyse::Operation;
use helenus_protocol::ColumnSpec;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Result, Type};

pub(crate) use self::input::Input;
pub(crate) use self::kinds::field_hash;
use self::statement::Checked;

pub(crate) fn expand(input: &Input) -> Result<TokenStream> {
    let (catalog, tracking) = match schema::load(input.schema.as_ref()) {
        Ok(loaded) => loaded,
        Err(Some(message)) => return Err(Error::new(input.text.span(), message)),
        Err(None) => return Ok(stand_in(input)),
    };
    let statement = Checked::new(&input.text, &catalog)?;
    let (rows, row_check) = rows(input.row.as_ref(), &statement)?;
    let binds = binds::expand(input, &statement, &quote!(#tracking #row_check))?;
    let text = statement.positional();
    Ok(quote!(::helenus::__private::checked::<_, #rows>(#text, #binds)))
}

/// Stands for a statement whose schema has an error, which another use of the macro reports.
fn stand_in(input: &Input) -> TokenStream {
    let rows = input.row.as_ref().map_or(quote!(AnyRow), |row| quote!(Rows<#row>));
    quote!(::helenus::__private::checked::<_, ::helenus::row::#rows>("", ()))
}

/// What the statement yields, and the statement that checks the row type.
fn rows(row: Option<&Type>, statement: &Checked) -> Result<(TokenStream, Option<TokenStream>)> {
    match (row, &statement.plan.operation) {
        (Some(row), Operation::Select(select)) => {
            Ok((quote!(::helenus::row::Rows<#row>), Some(check_row(row, &select.columns))))
        }
        (None, Operation::Select(_)) => Ok((quote!(::helenus::row::AnyRow), None)),
        (None, _) => Ok((quote!(::helenus::row::NoRows), None)),
        (Some(row), _) => Err(Error::new_spanned(
            row,
            "a write returns no rows; remove the row type, and run it with `execute` or `lwt`",
        )),
    }
}

fn check_row(row: &Type, columns: &[ColumnSpec]) -> TokenStream {
    let columns = columns.iter().map(|column| kinds::column(&column.name, &column.ty));
    let erased = without_lifetimes(row.to_token_stream());
    let check =
        quote_spanned!(row.span()=> ::helenus::__private::check_row::<#erased>(&[#(#columns),*]));
    // A constant item is evaluated by `cargo check` too, but it cannot name `Self`.
    match row.to_token_stream().to_string().split(' ').any(|token| token == "Self") {
        true => quote!(const { #check };),
        false => quote!(const _: () = #check;),
    }
}

/// A constant item cannot name the lifetimes of the function around it.
fn without_lifetimes(tokens: TokenStream) -> TokenStream {
    let mut follows_tick = false;
    let erase = |token| {
        let is_tick = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '\'');
        match (token, std::mem::replace(&mut follows_tick, is_tick)) {
            (TokenTree::Ident(name), true) => Ident::new("_", name.span()).into(),
            (TokenTree::Group(group), _) => {
                let mut erased = Group::new(group.delimiter(), without_lifetimes(group.stream()));
                erased.set_span(group.span());
                erased.into()
            }
            (token, _) => token,
        }
    };
    tokens.into_iter().map(erase).collect::<TokenStream>()
}
