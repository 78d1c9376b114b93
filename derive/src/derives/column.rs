//! What sort of column a table's field is, as far as its tokens tell.

use syn::{GenericArgument, PathArguments, Type};

use super::attributes::Role;
use super::model::{Field, Struct};

/// Decides which updates a column has. Any other type, an alias included, is only set whole.
pub(super) enum Class<'a> {
    Counter,
    List(&'a Type),
    Set(&'a Type),
    Map(&'a Type, &'a Type),
    /// A vector of floats, with its Rust type.
    Embedding(&'a Type),
    Plain,
}

impl<'a> Field<'a> {
    pub(super) fn is_clustering(&self) -> bool {
        matches!(self.attributes.role, Role::Ascending | Role::Descending)
    }

    pub(super) fn is_key(&self) -> bool {
        self.attributes.role == Role::Partition || self.is_clustering()
    }

    pub(super) fn is_optional(&self) -> bool {
        split(self.ty).0 == "Option"
    }

    /// Whether it is written by a function of its own rather than by its type.
    pub(super) fn is_converted(&self) -> bool {
        self.attributes.json.is_some() || self.attributes.with.is_some()
    }

    /// Whether a null can be read into it. A collection, frozen or not, reads one as empty.
    pub(super) fn reads_null(&self) -> bool {
        let is_collection = match split(self.ty) {
            (name, inner) if name == "Vec" => !inner.iter().any(|element| is(element, "u8")),
            (name, _) => matches!(&*name, "HashSet" | "BTreeSet" | "HashMap" | "BTreeMap"),
        };
        self.is_optional()
            || self.attributes.default.is_some()
            || match self.class() {
                Class::List(_) | Class::Set(_) | Class::Map(..) => true,
                Class::Plain => is_collection && !self.is_converted() && !self.is_vector(),
                Class::Counter | Class::Embedding(_) => false,
            }
    }

    fn is_vector(&self) -> bool {
        self.cql_head().as_deref() == Some("vector")
    }

    /// The first word of its `cql_type`.
    fn cql_head(&self) -> Option<String> {
        let cql = self.attributes.cql_type.as_ref()?.value();
        Some(cql.split('<').next()?.trim().to_lowercase())
    }

    pub(super) fn class(&self) -> Class<'a> {
        let ty = match split(self.ty) {
            (name, inner) if name == "Option" && inner.len() == 1 => inner[0],
            _ => self.ty,
        };
        let (name, arguments) = split(ty);
        match (name.as_str(), &arguments[..], self.cql_head().as_deref()) {
            ("Counter", [], _) | (_, _, Some("counter")) => Class::Counter,
            _ if self.is_converted() || self.attributes.frozen.is_some() => Class::Plain,
            ("[]", [element], None) | (_, [element], Some("vector")) if is(element, "f32") => {
                Class::Embedding(ty)
            }
            ("Vec", [element], None | Some("list")) if !is(element, "u8") => Class::List(element),
            ("HashSet" | "BTreeSet", [element, ..], None) | (_, [element, ..], Some("set")) => {
                Class::Set(element)
            }
            ("HashMap" | "BTreeMap", [key, value, ..], None | Some("map")) => {
                Class::Map(key, value)
            }
            _ => Class::Plain,
        }
    }
}

impl Struct<'_> {
    pub(super) fn has_counters(&self) -> bool {
        self.stored().any(|field| !field.is_key() && matches!(field.class(), Class::Counter))
    }
}

fn is(ty: &Type, name: &str) -> bool {
    split(ty).0 == name
}

/// The last name in a type's path, or `[]` for an array, and the types inside it.
fn split(ty: &Type) -> (String, Vec<&Type>) {
    let last = match ty {
        Type::Group(group) => return split(&group.elem),
        Type::Array(array) => return ("[]".to_owned(), vec![&array.elem]),
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    };
    let Some(last) = last else { return Default::default() };
    let arguments = match &last.arguments {
        PathArguments::AngleBracketed(arguments) => Some(&arguments.args),
        _ => None,
    };
    let types = arguments.into_iter().flatten().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    });
    (last.ident.to_string(), types.collect())
}
