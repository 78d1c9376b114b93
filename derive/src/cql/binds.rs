//! Finds a value for each marker, and has the compiler check its type.

use helenus_cql::syntax::Span;
use helenus_protocol::CqlType;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Expr, Ident, Result};

use super::input::Input;
use super::kinds::Kinds;
use super::statement::Checked;

/// The longest tuple that binds.
const TUPLE: usize = 16;

/// One named value, which may fill several markers.
struct Value<'a> {
    name: &'a str,
    expression: TokenStream,
    span: proc_macro2::Span,
    /// Whether the expression is a reference that we took.
    borrowed: bool,
    markers: Vec<usize>,
}

/// An expression for the statement's binds. `items` go inside it, where they end no temporary's life.
pub(super) fn expand(
    input: &Input,
    statement: &Checked,
    items: &TokenStream,
) -> Result<TokenStream> {
    let values = values(input, statement)?;
    let mut kinds = Kinds::default();
    let traits: Vec<_> = (statement.markers.iter().zip(&statement.plan.variables).enumerate())
        .map(|(index, (span, variable))| {
            marker_trait(index, *span, &variable.ty, statement, &mut kinds)
        })
        .collect();
    let check = check_function(&values, statement.markers.len());
    let expressions = values.iter().map(|value| &value.expression);
    let udts = kinds.into_items();
    // Each name has its value's span, which is where the compiler then puts an error.
    let name =
        |(index, value): (usize, &Value<'_>)| format_ident!("__value{index}", span = value.span);
    let names: Vec<_> = values.iter().enumerate().map(name).collect();
    Ok(quote! {
        match (#(#expressions,)*) {
            (#(#names,)*) => { #items #udts #(#traits)* #check __bind(#(#names),*) }
        }
    })
}

/// Explicit values come first, in the order written, which is the order that they are evaluated in.
fn values<'a>(input: &Input, statement: &'a Checked) -> Result<Vec<Value<'a>>> {
    let names = || statement.markers.iter().map(|span| statement.name(*span));
    let markers =
        |name| names().enumerate().filter(move |(_, n)| *n == name).map(|(i, _)| i).collect();
    let mut values: Vec<Value<'_>> = Vec::new();
    for argument in &input.arguments {
        let Some(name) = names().find(|name| argument.name == name) else {
            return Err(surplus(&argument.name, names()));
        };
        if values.iter().any(|value| value.name == name) {
            return Err(Error::new(
                argument.name.span(),
                format!("`{name}` is given twice; remove one"),
            ));
        }
        let value = &argument.value;
        let borrowed = matches!(value, Expr::Field(_) | Expr::Index(_));
        let reference = borrowed.then(|| quote_spanned!(value.span()=> &));
        values.push(Value {
            name,
            expression: quote!(#reference #value),
            span: value.span(),
            borrowed,
            markers: markers(name),
        });
    }
    for name in names() {
        if values.iter().all(|value| value.name != name) {
            let expression = capture(name, input.text.span())?;
            values.push(Value {
                name,
                expression,
                span: input.text.span(),
                borrowed: true,
                markers: markers(name),
            });
        }
    }
    Ok(values)
}

fn surplus<'a>(name: &Ident, markers: impl Iterator<Item = &'a str>) -> Error {
    let fix = match helenus_cql::nearest(&name.to_string(), markers) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => "remove this value".to_owned(),
    };
    Error::new(name.span(), format!("the statement has no marker `:{name}`; {fix}"))
}

/// Borrows the caller's variable, which the literal's span makes visible.
fn capture(name: &str, span: proc_macro2::Span) -> Result<TokenStream> {
    let variable = syn::parse_str::<Ident>(name).or_else(|_| syn::parse_str(&format!("r#{name}")));
    let mut variable = variable.map_err(|_| {
        Error::new(span, format!("the marker `:{name}` is no name for a Rust variable; rename it"))
    })?;
    variable.set_span(span);
    Ok(quote_spanned!(span=> &#variable))
}

/// A trait for the types that fit one marker. It exists to carry a message about that marker.
fn marker_trait(
    index: usize,
    span: Span,
    ty: &CqlType,
    statement: &Checked,
    kinds: &mut Kinds,
) -> TokenStream {
    let escape = |text: String| text.replace('{', "{{").replace('}', "}}");
    let message =
        escape(format!("`:{}` is {ty}", statement.name(span))) + ", which `{Self}` does not fit";
    let label = escape(format!("use `{}`", helenus_cql::rust::suggestion(ty)));
    let place = escape(statement.underline(span));
    let (name, kind) = (format_ident!("Marker{index}"), kinds.of(ty));
    quote! {
        #[diagnostic::on_unimplemented(message = #message, label = #label, note = #place)]
        trait #name {}
        #[diagnostic::do_not_recommend]
        impl<T: ?::core::marker::Sized + ::helenus::value::EncodeAs<#kind>> #name for T {}
    }
}

/// A function that takes each value once, demands its markers' traits, and returns the binds.
fn check_function(values: &[Value<'_>], markers: usize) -> TokenStream {
    let mut binds = vec![(TokenStream::new(), TokenStream::new()); markers];
    let (mut generics, mut parameters) = (Vec::new(), Vec::new());
    for (index, value) in values.iter().enumerate() {
        let (generic, name) = (format_ident!("T{index}"), format_ident!("__value{index}"));
        let traits = value.markers.iter().map(|marker| format_ident!("Marker{marker}"));
        let (ty, bound) = match (value.borrowed, value.markers.len()) {
            (true, _) => (quote!(&'a #generic), quote!(?::core::marker::Sized)),
            (false, 1) => (quote!(#generic), quote!()),
            (false, _) => (quote!(#generic), quote!(::core::clone::Clone)),
        };
        for marker in &value.markers {
            let is_last = value.markers.last() == Some(marker);
            let clone = quote!(::core::clone::Clone::clone(&#name));
            binds[*marker] =
                (ty.clone(), if is_last || value.borrowed { quote!(#name) } else { clone });
        }
        generics.push(quote!(#generic: #(#traits +)* #bound));
        parameters.push(quote!(#name: #ty));
    }
    let (types, expressions): (Vec<_>, Vec<_>) = binds.into_iter().unzip();
    let (result, body) = if markers <= TUPLE {
        (quote!((#(#types,)*)), quote!((#(#expressions,)*)))
    } else {
        let (types, expressions) = (pairs(&types), pairs(&expressions));
        (
            quote!(::helenus::__private::Parts<#types>),
            quote!(::helenus::__private::Parts(#expressions)),
        )
    };
    let result = (markers > 0).then(|| quote!(-> #result));
    let body = (markers > 0).then_some(body);
    quote! {
        #[inline(always)]
        #[allow(clippy::too_many_arguments, clippy::type_complexity, reason = "one per marker")]
        fn __bind<'a, #(#generics),*>(#(#parameters),*) #result { #body }
    }
}

/// Nested pairs of 1-tuples, as types or as values. Halving keeps the nesting shallow.
fn pairs(leaves: &[TokenStream]) -> TokenStream {
    if let [leaf] = leaves {
        return quote!((#leaf,));
    }
    let (left, right) = leaves.split_at(leaves.len() / 2);
    let (left, right) = (pairs(left), pairs(right));
    quote!((#left, #right))
}
