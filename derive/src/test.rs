//! `#[helenus::testing::test]`.

use std::path::PathBuf;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::meta::ParseNestedMeta;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Error, FnArg, ItemFn, LitInt, LitStr, Result, Token, Type};

use crate::files;

#[derive(Default)]
struct Options {
    schema: Vec<PathBuf>,
    migrations: Vec<PathBuf>,
    fixtures: Vec<PathBuf>,
    nodes: Option<usize>,
    keyspace: Option<LitStr>,
    given: Vec<syn::Path>,
}

pub(crate) fn expand(arguments: TokenStream, function: TokenStream) -> Result<TokenStream> {
    let mut options = Options::default();
    syn::meta::parser(|meta| options.add(&meta)).parse2(arguments)?;
    let mut function: ItemFn = syn::parse2(function)?;
    if function.sig.asyncness.is_none() {
        return Err(Error::new(function.sig.fn_token.span, "this test must be an `async fn`"));
    }
    let arguments = function.sig.inputs.iter().map(argument).collect::<Result<Vec<_>>>()?;
    let attributes = std::mem::take(&mut function.attrs);
    let (name, output) = (&function.sig.ident, &function.sig.output);

    let scripts = [options.schema, options.migrations, options.fixtures].concat();
    let scripts = scripts.iter().map(|path| path.to_string_lossy());
    let nodes = options.nodes.into_iter();
    let keyspace = options.keyspace.into_iter();
    Ok(quote! {
        #[::core::prelude::v1::test]
        #(#attributes)*
        fn #name() #output {
            #function
            let builder = ::helenus::testing::TestServer::builder() #(.nodes(#nodes))* #(.keyspace(#keyspace))* #(.schema_file(#scripts))*;
            ::helenus::__private::run_test(builder, async |__db, __server| {
                #name(#(#arguments),*).await
            })
        }
    })
}

impl Options {
    fn add(&mut self, meta: &ParseNestedMeta<'_>) -> Result<()> {
        let name = meta.path.get_ident().map(ToString::to_string).unwrap_or_default();
        if self.given.iter().any(|earlier| earlier.is_ident(&name)) {
            return Err(meta.error(format!("`{name}` is given twice; remove one")));
        }
        self.given.push(meta.path.clone());
        match name.as_str() {
            "schema" => self.schema = scripts(meta)?,
            "fixtures" => self.fixtures = scripts(meta)?,
            "migrations" => {
                let folder: LitStr = meta.value()?.parse()?;
                let listed = files::migrations(&files::in_crate(&folder.value()));
                self.migrations = listed.map_err(|message| Error::new(folder.span(), message))?;
            }
            "nodes" => self.nodes = Some(meta.value()?.parse::<LitInt>()?.base10_parse()?),
            "keyspace" => self.keyspace = Some(meta.value()?.parse()?),
            _ => {
                let known = "`schema`, `migrations`, `fixtures`, `nodes` or `keyspace`";
                return Err(meta.error(format!("unknown option `{name}`; use {known}")));
            }
        }
        Ok(())
    }
}

/// One path, or several in brackets.
fn scripts(meta: &ParseNestedMeta<'_>) -> Result<Vec<PathBuf>> {
    let value = meta.value()?;
    let literals: Vec<LitStr> = if value.peek(syn::token::Bracket) {
        let list;
        syn::bracketed!(list in value);
        Punctuated::<_, Token![,]>::parse_terminated(&list)?.into_iter().collect()
    } else {
        vec![value.parse()?]
    };
    let readable = |literal: &LitStr| {
        let path = files::in_crate(&literal.value());
        files::read(&path).map(|_| path).map_err(|message| Error::new(literal.span(), message))
    };
    literals.iter().map(readable).collect()
}

/// What to pass for a parameter.
fn argument(parameter: &FnArg) -> Result<TokenStream> {
    let unknown =
        || Error::new_spanned(parameter, "a test takes a `Session`, a `TestServer` or both");
    let FnArg::Typed(typed) = parameter else { return Err(unknown()) };
    let (reference, ty) = match &*typed.ty {
        Type::Reference(reference) => (Some(quote!(&)), &*reference.elem),
        ty => (None, ty),
    };
    let Type::Path(path) = ty else { return Err(unknown()) };
    let value = match path.path.segments.last() {
        Some(last) if last.ident == "Session" => quote!(__db),
        Some(last) if last.ident == "TestServer" => quote!(__server),
        _ => return Err(unknown()),
    };
    Ok(quote_spanned!(ty.span()=> #reference #value))
}
