//! The rules of storage-attached indexes.

use helenus_protocol::CqlType;

use super::Edit;
use crate::schema::options::Settings;
use crate::schema::{Column, Index, IndexKind, SaiOptions, Similarity, Table};
use crate::syntax::{IndexTarget, Span};
use crate::{Diagnostic, Result};

const VECTOR_OPTIONS: [&str; 2] = ["similarity_function", "optimize_for"];
/// These tune the graph of a vector index.
const GRAPH_OPTIONS: [&str; 2] = ["maximum_node_connections", "construction_beam_width"];

/// Checks a new index that names a class, and reads its options.
pub(super) fn check(
    edit: &mut Edit<'_>,
    table: &Table,
    column: &Column,
    index: &Index,
    (class, span): (&str, Span),
) -> Result<SaiOptions> {
    let is_alias =
        ["sai", "StorageAttachedIndex"].iter().any(|alias| alias.eq_ignore_ascii_case(class));
    if !is_alias && class != "org.apache.cassandra.index.sai.StorageAttachedIndex" {
        return Err(Diagnostic::config(
            span,
            format!("Unknown index class '{class}': write USING 'sai'"),
        ));
    }
    let known = || SaiOptions::FOR_TEXT.iter().chain(&VECTOR_OPTIONS).chain(&GRAPH_OPTIONS);
    if let Some(key) = index.options.keys().find(|key| !known().any(|known| known == key)) {
        return Err(
            Diagnostic::config(span, format!("Unknown index option '{key}'")).suggest(key, known())
        );
    }
    let refuse = |reason: String| {
        Diagnostic::invalid(span, format!("Cannot index column {}: {reason}", column.name))
    };
    if table
        .indexes_on(column.id)
        .any(|other| other.target == index.target && other.kind != IndexKind::Secondary)
    {
        return Err(refuse("it already has a storage-attached index".to_owned()));
    }
    let options = read_options(column, index).map_err(refuse)?;
    check_type(column, index.target, options).map_err(refuse)?;
    if holds_vectors(column, index.target) {
        edit.warnings.push("Cassandra treats vector indexes as experimental, and does not advise them for production".to_owned());
    }
    Ok(options)
}

/// The types of what the index holds.
fn indexed_types(ty: &CqlType, target: IndexTarget) -> Vec<&CqlType> {
    match target {
        IndexTarget::Simple | IndexTarget::Full => vec![ty],
        IndexTarget::Keys => ty.children().take(1).collect(),
        IndexTarget::Values => ty.children().last().into_iter().collect(),
        IndexTarget::Entries => ty.children().collect(),
    }
}

/// Whether it is an index of vectors, be they a column or the elements of one.
fn holds_vectors(column: &Column, target: IndexTarget) -> bool {
    matches!(indexed_types(&column.ty, target)[..], [CqlType::Vector { .. }])
}

fn check_type(column: &Column, target: IndexTarget, options: SaiOptions) -> Result<(), String> {
    let is_indexable =
        |ty: &&CqlType| !matches!(ty, CqlType::Blob | CqlType::Counter | CqlType::Custom(_));
    if let Some(ty) = indexed_types(&column.ty, target).into_iter().find(|ty| !is_indexable(ty)) {
        return Err(format!("a storage-attached index cannot hold the type {ty}"));
    }
    match indexed_types(&column.ty, target)[..] {
        [CqlType::Vector { element, .. }] if **element != CqlType::Float => {
            Err("only vectors of floats can be indexed".to_owned())
        }
        [CqlType::Vector { dimensions: 1, .. }] if options.similarity == Similarity::Cosine => {
            Err("cosine similarity needs two dimensions; choose another 'similarity_function'"
                .to_owned())
        }
        _ => Ok(()),
    }
}

fn read_options(
    column: &Column,
    Index { options: given, target, .. }: &Index,
) -> Result<SaiOptions, String> {
    let first_of =
        |keys: &[&'static str]| keys.iter().copied().find(|key| given.contains_key(*key));
    let is_text =
        matches!(indexed_types(&column.ty, *target)[..], [CqlType::Text | CqlType::Ascii]);
    if let Some(key) =
        first_of(&SaiOptions::FOR_TEXT).filter(|_| column.is_primary_key() || !is_text)
    {
        return Err(format!("'{key}' is only for text outside the PRIMARY KEY"));
    }
    if let Some(key) = first_of(&VECTOR_OPTIONS)
        .or_else(|| first_of(&GRAPH_OPTIONS))
        .filter(|_| !holds_vectors(column, *target))
    {
        return Err(format!("'{key}' is only for vectors"));
    }
    if let Some(key) = first_of(&GRAPH_OPTIONS) {
        return Err(format!("Cassandra takes '{key}' only when it is started with a special flag"));
    }
    let flag = |key, default| {
        choice(given, key, &[("true", true), ("false", false)]).map(|flag| flag.unwrap_or(default))
    };
    let similarities = [
        ("cosine", Similarity::Cosine),
        ("dot_product", Similarity::DotProduct),
        ("euclidean", Similarity::Euclidean),
    ];
    choice(given, "optimize_for", &[("latency", ()), ("recall", ())])?;
    Ok(SaiOptions {
        case_sensitive: flag("case_sensitive", true)?,
        normalize: flag("normalize", false)?,
        ascii: flag("ascii", false)?,
        similarity: choice(given, "similarity_function", &similarities)?
            .unwrap_or(Similarity::Cosine),
    })
}

fn choice<T: Copy>(
    given: &Settings,
    key: &str,
    choices: &[(&str, T)],
) -> Result<Option<T>, String> {
    let Some(value) = given.get(key) else { return Ok(None) };
    let found = choices
        .iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(value))
        .map(|(_, meaning)| Some(*meaning));
    found.ok_or_else(|| {
        format!(
            "'{key}' must be {}",
            choices.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(" or ")
        )
    })
}
