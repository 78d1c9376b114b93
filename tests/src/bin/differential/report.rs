//! Counts of what was played.

use std::collections::BTreeMap;
use std::fmt;

use crate::duel::Verdict;
use crate::generate::Statement;

const HEADINGS: [&str; 6] =
    ["played", "succeeded", "with rows", "refused", "unanswered", "different"];
const PLAYED: usize = 0;
const SUCCEEDED: usize = 1;
const WITH_ROWS: usize = 2;
const REFUSED: usize = 3;
const UNANSWERED: usize = 4;
const DIFFERENT: usize = 5;

const ALL: (Section, &str) = (Section::Total, "all statements");
const READS: (Section, &str) = (Section::Total, "all reads");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Kind,
    Type,
    Total,
}

#[derive(Default)]
pub(crate) struct Report(BTreeMap<(Section, &'static str), [u64; HEADINGS.len()]>);

impl Report {
    pub(crate) fn count(&mut self, statement: &Statement, verdict: Verdict) {
        let columns: &[usize] = match verdict {
            Verdict::Succeeded { has_rows: true } => &[PLAYED, SUCCEEDED, WITH_ROWS],
            Verdict::Succeeded { has_rows: false } => &[PLAYED, SUCCEEDED],
            Verdict::Refused => &[PLAYED, REFUSED],
            Verdict::Unanswered => &[PLAYED, UNANSWERED],
            Verdict::Differs => &[PLAYED, DIFFERENT],
        };
        let types = statement.types.iter().map(|ty| (Section::Type, *ty));
        for row in types
            .chain([(Section::Kind, statement.kind), ALL])
            .chain(statement.is_read().then_some(READS))
        {
            let counts = self.0.entry(row).or_default();
            columns.iter().for_each(|column| counts[*column] += 1);
        }
    }

    pub(crate) fn merge(mut self, other: Self) -> Self {
        for (row, counts) in other.0 {
            self.0
                .entry(row)
                .or_default()
                .iter_mut()
                .zip(counts)
                .for_each(|(sum, count)| *sum += count);
        }
        self
    }

    /// Agreement proves little unless half of the statements succeed and a third of the reads find rows.
    pub(crate) fn passes(&self) -> bool {
        let [all, reads] = [ALL, READS].map(|row| self.0.get(&row).copied().unwrap_or_default());
        all[DIFFERENT] == 0
            && all[SUCCEEDED] * 2 >= all[PLAYED]
            && reads[WITH_ROWS] * 3 >= reads[PLAYED]
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut current = None;
        for ((section, name), counts) in &self.0 {
            if current.replace(section) != Some(section) {
                writeln!(
                    f,
                    "\n{:24}{}",
                    format!("{section:?}"),
                    HEADINGS.map(|heading| format!("{heading:>11}")).concat()
                )?;
            }
            writeln!(f, "{name:24}{}", counts.map(|count| format!("{count:11}")).concat())?;
        }
        writeln!(f, "\n{}", if self.passes() { "passed" } else { "FAILED" })
    }
}
