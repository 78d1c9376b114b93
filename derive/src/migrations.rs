//! `migrations!`.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, LitStr, Result};

use crate::files;

pub(crate) fn expand(folder: Option<LitStr>) -> Result<TokenStream> {
    let folder = folder.unwrap_or_else(|| LitStr::new("migrations", Span::call_site()));
    let paths = files::migrations(&files::in_crate(&folder.value()));
    let paths = paths.map_err(|message| Error::new(folder.span(), message))?;
    let names = paths.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy());
    let paths = paths.iter().map(|path| path.to_string_lossy());
    Ok(quote! {
        ::helenus::migrate::Migrator::new(const {
            &[#(::helenus::migrate::Migration::new(#names, ::core::include_str!(#paths))),*]
        })
    })
}
