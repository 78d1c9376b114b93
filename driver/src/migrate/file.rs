//! Migration files, and how they compare with what has been applied.

use helenus_cql::syntax::{self, ScriptStatement};

use super::ledger::Progress;
use super::{Migration, failure};
use crate::Result;
use crate::checksum::CHECKSUM;

pub(super) struct File {
    pub(super) number: i64,
    pub(super) name: &'static str,
    pub(super) statements: Vec<ScriptStatement<'static>>,
    /// The checksum of the first `n` statements, for each `n`.
    checksums: Vec<String>,
}

impl File {
    /// The files in the order of their numbers.
    #[inline]
    pub(super) fn parse_all(migrations: &[Migration]) -> Result<Vec<Self>> {
        let mut files = migrations.iter().map(Self::parse).collect::<Result<Vec<_>>>()?;
        files.sort_unstable_by_key(|file| file.number);
        match files.array_windows().find(|[one, next]| one.number == next.number) {
            Some([one, next]) => Err(failure(format_args!(
                "`{}` and `{}` have the same number; renumber one",
                one.name, next.name
            ))),
            None => Ok(files),
        }
    }

    #[inline]
    fn parse(&Migration { file_name: name, text }: &Migration) -> Result<Self> {
        let number = name.split(['_', '.']).next().and_then(|digits| digits.parse().ok());
        let number = number.ok_or_else(|| {
            failure(format_args!("`{name}` has no number; name it `0001_name.cql`"))
        })?;
        let statements: Vec<_> = syntax::split(text).collect();
        // Line ends, and all that is between statements, may change with an editor or a checkout.
        let mut digest = CHECKSUM.digest();
        let mut checksums = vec![format!("{:016x}", digest.clone().finalize())];
        for statement in &statements {
            digest.update(
                (statement.text.replace("\r\n", "\n").replace('\r', "\n") + "\0").as_bytes(),
            );
            checksums.push(format!("{:016x}", digest.clone().finalize()));
        }
        Ok(Self { number, name, statements, checksums })
    }

    /// Covers the statements that are done or started. Later ones may still be edited.
    pub(super) fn checksum(&self, done: usize, is_started: bool) -> Option<&str> {
        self.checksums.get(done + usize::from(is_started)).map(String::as_str)
    }

    fn matches(&self, progress: &Progress) -> bool {
        self.checksum(progress.done, progress.started.is_some()) == Some(&progress.checksum)
            && (!progress.finished || progress.done == self.statements.len())
    }
}

/// The files that are not finished, with how far each has come, if all agree with the ledger.
#[inline]
pub(super) fn pending(
    files: &[File],
    mut ledger: Vec<(i64, Progress)>,
) -> Result<Vec<(&File, Progress)>> {
    // A file whose first statement failed has left no mark, and may be removed or renumbered.
    ledger.retain(|(_, progress)| {
        progress.finished || progress.done > 0 || progress.started.is_some()
    });
    let latest = ledger.last().map(|(number, progress)| (*number, progress.name.clone()));
    let mut pending = Vec::new();
    for file in files {
        let name = file.name;
        let place = ledger.binary_search_by_key(&file.number, |(number, _)| *number);
        match (place.ok().map(|place| ledger.remove(place).1), &latest) {
            (Some(progress), _) if !file.matches(&progress) => {
                return Err(failure(format_args!(
                    "`{name}` was edited after it was applied; restore it, and put the change in a new file"
                )));
            }
            (Some(progress), _) if progress.finished => {}
            (None, Some((number, latest))) if *number > file.number => {
                return Err(failure(format_args!(
                    "`{name}` is new, but the later `{latest}` has been applied; renumber it"
                )));
            }
            (progress, _) => pending.push((file, progress.unwrap_or_default())),
        }
    }
    match ledger.first() {
        Some((_, Progress { name, .. })) => Err(failure(format_args!(
            "`{name}` has been applied, but its file is missing; restore it"
        ))),
        None => Ok(pending),
    }
}
