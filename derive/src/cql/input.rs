//! The arguments of `cql!`.

use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, Ident, LitStr, Result, Token, Type};

/// `[schema = "path",] [Row,] "statement" [, name = value]*`
pub(crate) struct Input {
    pub(super) schema: Option<LitStr>,
    pub(super) row: Option<Type>,
    pub(super) text: LitStr,
    pub(super) arguments: Vec<Argument>,
}

/// `name = value`
pub(super) struct Argument {
    pub(super) name: Ident,
    pub(super) value: Expr,
}

mod keyword {
    syn::custom_keyword!(schema);
}

const NO_TEXT: &str = "`cql!` needs its statement as a string literal; for other text use `query`";

impl Parse for Input {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut schema = None;
        if input.peek(keyword::schema) && input.peek2(Token![=]) {
            input.parse::<keyword::schema>()?;
            input.parse::<Token![=]>()?;
            schema = Some(input.parse()?);
            input.parse::<Token![,]>()?;
        }
        let start = input.span();
        let mut row = None;
        if !input.peek(LitStr) {
            let typed = input.parse().and_then(|row| input.parse::<Token![,]>().map(|_| row));
            row = Some(typed.map_err(|_| Error::new(start, NO_TEXT))?);
        }
        let text = input.parse().map_err(|error| Error::new(error.span(), NO_TEXT))?;
        let mut arguments = Vec::new();
        while !input.is_empty() {
            input.parse::<Token![,]>()?;
            if !input.is_empty() {
                arguments.push(input.parse()?);
            }
        }
        Ok(Self { schema, row, text, arguments })
    }
}

impl Parse for Argument {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        if !(input.peek(Ident::peek_any) && input.peek2(Token![=])) {
            return Err(
                input.error("values go by name; write `name = value` for the marker `:name`")
            );
        }
        let name = Ident::parse_any(input)?.unraw();
        input.parse::<Token![=]>()?;
        Ok(Self { name, value: input.parse()? })
    }
}
