//! Cuts the history of a difference down to the statements that it needs.

use std::fmt::Write;
use std::io;

use helenus_tests::golden::without_wording;

use crate::duel::{Duel, Exchange, Verdict};
use crate::generate::Statement;

/// Each trial empties Cassandra's table, which is slow.
const MAX_TRIALS: usize = 60;

/// A golden script that ends in `last`. The test server's answers are comments where they differ.
pub(crate) fn shrink(
    duel: &mut Duel,
    history: &[Statement],
    last: &Statement,
    seen: Vec<Exchange>,
) -> io::Result<String> {
    if last.is_schema() {
        return Ok(script(duel, "a schema", &seen));
    } else if let Some(alone) = trial(duel, &[], last)? {
        return Ok(script(duel, last.kind, &alone));
    }
    let mut kept: Vec<&Statement> =
        history.iter().filter(|statement| !statement.is_read()).collect();
    let mut repeated = trial(duel, &kept, last)?;
    if repeated.is_none() {
        // Reading an index can change it.
        kept = history.iter().collect();
        repeated = trial(duel, &kept, last)?;
    }
    let Some(mut shortest) = repeated else {
        return Ok(script(duel, "a difference that did not come again", &seen));
    };
    let (mut size, mut start) = (kept.len().div_ceil(2), 0);
    for _ in 0..MAX_TRIALS {
        if start >= kept.len() && size == 1 {
            break;
        } else if start >= kept.len() {
            (size, start) = (size.div_ceil(2), 0);
        }
        let rest = [&kept[..start], &kept[kept.len().min(start + size)..]].concat();
        match trial(duel, &rest, last)? {
            Some(exchanges) => (kept, shortest) = (rest, exchanges),
            None => start += size,
        }
    }
    Ok(script(duel, last.kind, &shortest))
}

/// What was played, if `last` still differs after these statements.
fn trial(
    duel: &mut Duel,
    before: &[&Statement],
    last: &Statement,
) -> io::Result<Option<Vec<Exchange>>> {
    duel.empty_table()?;
    let mut played = Vec::new();
    for statement in before.iter().copied().chain([last]) {
        let (verdict, exchanges) = duel.play(statement)?;
        played.extend(exchanges);
        match verdict {
            Verdict::Differs => return Ok(Some(played)),
            Verdict::Unanswered if !statement.is_read() => break,
            _ => {}
        }
    }
    Ok(None)
}

fn script(duel: &Duel, name: &str, played: &[Exchange]) -> String {
    let mut text = format!("== {name}\n");
    for (step, ours) in duel.schema.iter().chain(played) {
        let answer = without_wording(&step.answer);
        if answer != without_wording(ours) {
            step.answer
                .iter()
                .filter(|line| line.starts_with("error"))
                .for_each(|line| _ = writeln!(text, "# {line}"));
            _ = writeln!(text, "# The test server answers:");
            ours.iter().for_each(|line| _ = writeln!(text, "# {line}"));
        }
        _ = writeln!(text, "{}", step.request);
        answer.iter().for_each(|line| _ = writeln!(text, "> {line}"));
    }
    // A golden script runs in a keyspace named after its file.
    text.replace(duel.keyspace(), "differential")
}
