//! Options whose value is a map, checked against a table of rules.

use std::collections::BTreeMap;

use crate::{excerpt, nearest};

/// The value of an option that is a map, such as `compaction`.
pub type Settings = BTreeMap<String, String>;

/// The cause of a configuration error, without the option and the place.
pub(super) type Reason = String;

/// What a setting's value may be.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    Any,
    /// `true` or `false`, in any case.
    Boolean,
    /// A whole number between two bounds, which are included.
    Integer(i64, i64),
    /// One of these words, exactly.
    Word(&'static [&'static str]),
    /// One of these words, in any case.
    WordInAnyCase(&'static [&'static str]),
    /// What is wanted, and its test.
    Other(&'static str, fn(&str) -> bool),
}

/// The settings that something understands.
pub(super) type Rules = &'static [(&'static str, Rule)];

pub(super) const INT_MAX: i64 = i32::MAX as i64;

impl Rule {
    /// What the rule wants, if `value` breaks it.
    fn broken_by(self, value: &str) -> Option<String> {
        let is = |word: &&str| word.eq_ignore_ascii_case(value);
        match self {
            Self::Any => None,
            Self::Boolean => Self::WordInAnyCase(&["true", "false"]).broken_by(value),
            Self::Integer(least, most)
                if value.parse().is_ok_and(|number| (least..=most).contains(&number)) =>
            {
                None
            }
            Self::Integer(least, most) => Some(format!("a whole number from {least} to {most}")),
            Self::Word(words) if words.contains(&value) => None,
            Self::WordInAnyCase(words) if words.iter().any(is) => None,
            Self::Word(words) | Self::WordInAnyCase(words) => Some(words.join(" or ")),
            Self::Other(wanted, accepts) => (!accepts(value)).then(|| wanted.to_owned()),
        }
    }
}

/// Checks that every setting is in one of the tables, and keeps its rule.
pub(super) fn check(settings: &Settings, tables: &[Rules]) -> Result<(), Reason> {
    let rules = || tables.iter().copied().flatten();
    for (key, value) in settings {
        let Some((_, rule)) = rules().find(|(name, _)| name == key) else {
            return Err(unknown("setting", key, rules().map(|(name, _)| *name)));
        };
        if let Some(wanted) = rule.broken_by(value) {
            return Err(format!("'{key}' must be {wanted}, not '{}'", excerpt(value)));
        }
    }
    Ok(())
}

/// Finds the `'class'` of an option, whose `package` may be left out. Returns its short name and what is kept for it.
pub(super) fn find_class<'a, T>(
    settings: &Settings,
    package: &str,
    classes: &'a [(&'static str, T)],
) -> Result<&'a (&'static str, T), Reason> {
    let class = settings
        .get("class")
        .ok_or_else(|| format!("a 'class' is needed, such as '{}'", classes[0].0))?;
    let short = class.strip_prefix(package).unwrap_or(class);
    let found = classes.iter().find(|(name, _)| *name == short);
    found.ok_or_else(|| unknown("class", short, classes.iter().map(|(name, _)| *name)))
}

pub(super) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Reason {
    let known: Vec<_> = known.collect();
    match nearest(name, &known) {
        Some(nearest) => format!("unknown {what} '{}'; did you mean '{nearest}'?", excerpt(name)),
        None => format!("unknown {what} '{}'; the choices are {}", excerpt(name), known.join(", ")),
    }
}

pub(super) fn settings<const N: usize>(pairs: [(&str, &str); N]) -> Settings {
    pairs.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
}

/// A setting that has passed its rule, or else its default.
pub(super) fn number<T: std::str::FromStr>(settings: &Settings, key: &str, default: T) -> T {
    settings.get(key).and_then(|value| value.parse().ok()).unwrap_or(default)
}
