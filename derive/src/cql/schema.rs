//! Finds the schema's files and applies them, once per compilation.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;
use std::{env, fs};

use helenus_cql::schema::{DdlContext, Schema};
use helenus_cql::syntax::{self, DdlKind, StatementKind};
use helenus_protocol::quote_identifier;
use proc_macro2::TokenStream;
use quote::quote;
use syn::LitStr;

use crate::files;

/// Names the schema for a whole crate, in place of the default.
const VARIABLE: &str = "HELENUS_SCHEMA";

/// A schema as its files leave it.
pub(super) struct Catalog {
    pub(super) schema: Schema,
    /// The keyspace in use at the end.
    pub(super) in_use: String,
    /// Every keyspace in which the files create a table or a type.
    pub(super) keyspaces: Vec<String>,
}

/// What tells whether a file has changed, since an editor keeps macros loaded across edits.
type Stamp = (PathBuf, Option<(SystemTime, u64)>);

/// No catalog means that its error has been reported.
type Loaded = (Vec<Stamp>, Option<Arc<Catalog>>);

static LOADED: Mutex<BTreeMap<PathBuf, Loaded>> = Mutex::new(BTreeMap::new());

/// The schema, and for its first user the items that make the compiler watch its files. An error in
/// the files is given to the first user only.
pub(super) fn load(chosen: Option<&LitStr>) -> Result<(Arc<Catalog>, TokenStream), Option<String>> {
    let source = locate(chosen)?;
    let paths = if source.is_dir() { files::migrations(&source)? } else { vec![source.clone()] };
    let stamps: Vec<_> = paths.iter().map(|path| stamp(path)).collect();
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, catalog)) = loaded.get(&source).filter(|(known, _)| *known == stamps) {
        return Ok((catalog.clone().ok_or(None)?, TokenStream::new()));
    }
    let catalog = Catalog::read(&paths).map(Arc::new);
    loaded.insert(source, (stamps, catalog.clone().ok()));
    let paths = paths.iter().map(|path| path.to_string_lossy());
    let tracking = quote! {
        const _: ::core::option::Option<&str> = ::core::option_env!(#VARIABLE);
        #(const _: &[u8] = ::core::include_bytes!(#paths);)*
    };
    Ok((catalog?, tracking))
}

fn locate(chosen: Option<&LitStr>) -> Result<PathBuf, String> {
    if let Some(path) = chosen.map(LitStr::value).or_else(|| env::var(VARIABLE).ok()) {
        return Ok(files::in_crate(&path));
    }
    let found = ["schema.cql", "migrations"].map(files::in_crate).into_iter().find(|p| p.exists());
    found.ok_or_else(|| {
        format!(
            "`cql!` found no schema; put `schema.cql` or `migrations/` beside Cargo.toml, \
             or name another path in {VARIABLE}"
        )
    })
}

fn stamp(path: &Path) -> Stamp {
    let facts = fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len())));
    (path.to_owned(), facts.ok())
}

impl Catalog {
    fn read(paths: &[PathBuf]) -> Result<Self, String> {
        // The test server starts scripts in a keyspace of this name too.
        let in_use = "test".to_owned();
        let mut catalog = Self { schema: Schema::new(), in_use, keyspaces: Vec::new() };
        for path in paths {
            let script = files::read(path)?;
            for statement in syntax::split(&script) {
                catalog.run(statement.text).map_err(|refusal| {
                    format!("{}, {}: {refusal}", files::shown(path), statement.locate(&refusal))
                })?;
            }
        }
        Ok(catalog)
    }

    /// Statements that change only data are parsed and passed over.
    fn run(&mut self, text: &str) -> helenus_cql::Result<()> {
        match syntax::parse(text)?.kind {
            StatementKind::Use(keyspace) => self.in_use = keyspace.text,
            StatementKind::Ddl(ddl) => {
                if let DdlKind::CreateType(name, _)
                | DdlKind::CreateTable(syntax::CreateTable { name, .. }) = &ddl.kind
                {
                    let keyspace = name.keyspace.as_ref().map_or(&self.in_use, |name| &name.text);
                    self.adopt(keyspace.clone())?;
                }
                let context = DdlContext { keyspace: Some(&self.in_use), ..DdlContext::default() };
                self.schema = self.schema.apply(&ddl, &context)?.schema;
            }
            _ => {}
        }
        Ok(())
    }

    /// Keyspaces are often created outside the files, with a replication for each site.
    fn adopt(&mut self, keyspace: String) -> helenus_cql::Result<()> {
        if self.schema.keyspace(&keyspace).is_none() {
            self.run(&format!(
                "CREATE KEYSPACE {} WITH replication = \
                 {{'class': 'SimpleStrategy', 'replication_factor': 1}}",
                quote_identifier(&keyspace)
            ))?;
        }
        if !self.keyspaces.contains(&keyspace) {
            self.keyspaces.push(keyspace);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cql::statement::Checked;
    use crate::files::tests::folder;

    fn literal(text: &str) -> LitStr {
        LitStr::new(text, proc_macro2::Span::call_site())
    }

    #[test]
    fn files_are_read_again_only_when_they_change_and_an_error_is_given_once() {
        let folder = folder(&[("1_a.cql", "CREATE TABLE a (k int PRIMARY KEY)")]);
        let load = || load(Some(&literal(&folder.path().to_string_lossy())));
        let (first, tracking) = load().unwrap();
        assert!(tracking.to_string().contains("1_a.cql"));
        assert!(Arc::ptr_eq(&first, &load().unwrap().0));

        fs::write(folder.path().join("2_b.cql"), "-- b\r\nALTER TABLE a ADD v txet").unwrap();
        let message = load().err().flatten().unwrap();
        assert!(message.contains("2_b.cql, line 2, column 21: "), "{message}");
        assert_eq!(load().err(), Some(None));
    }

    #[test]
    fn a_bare_table_is_found_in_the_one_keyspace_that_has_it() {
        let script = "CREATE TABLE a.x (k int PRIMARY KEY); CREATE TABLE a.y (k int PRIMARY KEY);
                      CREATE TABLE b.y (k int PRIMARY KEY); CREATE TABLE b.z (k int PRIMARY KEY);
                      USE c; CREATE TABLE z (c int PRIMARY KEY)";
        let catalog = Catalog::read(&[folder(&[("s", script)]).path().join("s")]).unwrap();
        let check =
            |text| Checked::new(&literal(text), &catalog).map(drop).map_err(|e| e.to_string());
        assert_eq!(check("SELECT k FROM x"), Ok(()));
        assert_eq!(check("SELECT k FROM b.y"), Ok(()));
        assert_eq!(check("SELECT c FROM z"), Ok(()));
        assert_eq!(check("SELECT key FROM system.local"), Ok(()));
        assert!(check("SELECT k FROM y").unwrap_err().contains("write a.y"));
    }
}
