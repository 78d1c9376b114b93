//! Reads and writes the text of a script.

use std::fmt;

/// The cell of an expected answer that matches any value.
const ANY_CELL: &str = "*";

/// Requests that are played in order, on one connection, in an empty keyspace.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Case {
    /// What the case shows.
    pub name: String,
    /// Its requests.
    pub steps: Vec<Step>,
}

/// One request, and Cassandra's answer to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// The line of the script on which the request ends, counted from 1.
    pub line: usize,
    /// CQL, or a line that starts with `@`.
    pub request: String,
    /// The answer's lines; none for a void result.
    pub answer: Vec<String>,
}

/// The cases of a script.
///
/// # Panics
/// If a request comes before the first case, or an answer before its case's first request.
pub fn read_script(text: &str) -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        if text.trim().is_empty() || text.starts_with('#') {
            continue;
        }
        if let Some(name) = text.strip_prefix("== ") {
            cases.push(Case { name: name.to_owned(), steps: Vec::new() });
            continue;
        }
        let case = cases.last_mut().unwrap_or_else(|| panic!("line {line} is in no `== case`"));
        match (text.strip_prefix("> "), case.steps.last_mut()) {
            (Some(answer), Some(step)) => step.answer.push(answer.to_owned()),
            (Some(_), None) => panic!("line {line} answers no request"),
            (None, Some(step)) if step.goes_on_with(text) => {
                step.line = line;
                step.request.push('\n');
                step.request.push_str(text.trim_end());
            }
            (None, _) => {
                case.steps.push(Step { line, request: text.trim().to_owned(), answer: Vec::new() });
            }
        }
    }
    cases
}

impl Step {
    /// Whether `got` is this step's answer. The wording of an error does not count.
    pub fn accepts(&self, got: &[String]) -> bool {
        let got = without_wording(got);
        self.answer.len() == got.len()
            && self.answer.iter().zip(&got).all(|(want, got)| {
                let cells = |line| str::split(line, " | ").collect::<Vec<_>>();
                cells_match(&cells(want), &cells(got))
            })
    }

    fn goes_on_with(&self, line: &str) -> bool {
        let has_ended = self.request.starts_with('@') || self.request.ends_with(';');
        !has_ended || line.starts_with(' ') || line.to_uppercase().starts_with("APPLY")
    }
}

/// An answer as scripts hold it: an error keeps its code and loses its message.
pub fn without_wording(answer: &[String]) -> Vec<String> {
    let shorten = |line: &String| match line.split_once(" -- ") {
        Some((code, _)) if line.starts_with("error ") => code.to_owned(),
        _ => line.clone(),
    };
    answer.iter().map(shorten).collect()
}

/// A text cell may itself hold the separator, so a wildcard may stand for several pieces.
fn cells_match(want: &[&str], got: &[&str]) -> bool {
    match want.split_first() {
        None => got.is_empty(),
        Some((&ANY_CELL, rest)) => (1..=got.len()).any(|taken| cells_match(rest, &got[taken..])),
        Some((cell, rest)) => got.first() == Some(cell) && cells_match(rest, &got[1..]),
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "== {}", self.name)?;
        for step in &self.steps {
            writeln!(f, "{}", step.request)?;
            step.answer.iter().try_for_each(|line| writeln!(f, "> {line}"))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCRIPT: &str = "== one\nBEGIN BATCH\n  DELETE FROM t WHERE k = 1;\nAPPLY BATCH;\n\
                          @page 2\nSELECT k, now() FROM t;\n> 1 | *\n";

    #[test]
    fn a_script_reads_back_as_it_was_written() {
        let cases = read_script(SCRIPT);
        let lines: Vec<_> = cases[0].steps.iter().map(|step| step.line).collect();
        assert_eq!(lines, [4, 5, 6]);
        assert_eq!(cases[0].to_string(), SCRIPT);
    }

    #[test]
    fn only_a_wildcard_matches_another_cell() {
        let step = &read_script(SCRIPT)[0].steps[2];
        let accepts = |line: &str| step.accepts(&[line.to_owned()]);
        assert!(accepts("1 | 7") && accepts("1 | 'a | b'"));
        assert!(!accepts("2 | 7") && !accepts("1") && !step.accepts(&[]));
    }
}
