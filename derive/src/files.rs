//! The files that macros read.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn manifest_dir() -> PathBuf {
    env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into()
}

/// A path that is relative to the manifest of the crate being compiled.
pub(crate) fn in_crate(path: &str) -> PathBuf {
    manifest_dir().join(path)
}

/// A path as short as the crate's author would write it.
pub(crate) fn shown(path: &Path) -> String {
    path.strip_prefix(manifest_dir()).unwrap_or(path).display().to_string()
}

pub(crate) fn read(path: &Path) -> Result<String, String> {
    fs::read_to_string(path).map_err(|cause| unreadable(path, &cause))
}

fn unreadable(path: &Path, cause: &std::io::Error) -> String {
    format!("cannot read `{}`: {cause}; paths start at the crate's Cargo.toml", shown(path))
}

/// The `NNNN_name.cql` files of a folder, in numeric order. Hidden and other files are passed over.
pub(crate) fn migrations(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let mut numbered = Vec::new();
    for entry in fs::read_dir(folder).map_err(|cause| unreadable(folder, &cause))? {
        let path = entry.map_err(|cause| unreadable(folder, &cause))?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if let Some(stem) = name.strip_suffix(".cql").filter(|_| !name.starts_with('.')) {
            let number = stem.split('_').next().and_then(|digits| digits.parse::<u64>().ok());
            let unnumbered =
                || format!("`{}` has no number; name it `0001_name.cql`", shown(&path));
            numbered.push((number.ok_or_else(unnumbered)?, path));
        }
    }
    numbered.sort();
    if let Some([(_, first), (_, second)]) = numbered.array_windows().find(|[a, b]| a.0 == b.0) {
        let (first, second) = (shown(first), shown(second));
        return Err(format!("`{first}` and `{second}` have the same number; renumber one"));
    }
    if numbered.is_empty() {
        return Err(format!("`{}` has no migrations; add `0001_name.cql`", shown(folder)));
    }
    Ok(numbered.into_iter().map(|(_, path)| path).collect())
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// A folder with these files.
    pub(crate) fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        folder
    }

    fn listed(names: &[&str]) -> Result<Vec<String>, String> {
        let files: Vec<_> = names.iter().map(|name| (*name, "")).collect();
        let name = |path: PathBuf| path.file_name().unwrap().to_string_lossy().into_owned();
        Ok(migrations(folder(&files).path())?.into_iter().map(name).collect())
    }

    #[test]
    fn migrations_are_in_numeric_order_without_other_files() {
        let names = ["10_b.cql", "9_a.CQL", "README.md", ".#9_a.cql", "0011.cql"];
        assert_eq!(listed(&names).unwrap(), ["9_a.CQL", "10_b.cql", "0011.cql"]);
    }

    #[test]
    fn an_order_that_is_not_plain_is_refused() {
        assert!(listed(&["1_a.cql", "01_b.cql"]).unwrap_err().contains("have the same number"));
        assert!(
            listed(&["1_a.cql", "users.cql"]).unwrap_err().contains("users.cql` has no number")
        );
        assert!(listed(&[]).unwrap_err().contains("has no migrations"));
    }
}
