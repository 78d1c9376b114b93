//! A reader for the small grammars of dates, durations and shapes.

use std::ops::RangeInclusive;

/// The text that is still to be read.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a>(pub(crate) &'a str);

impl<'a> Cursor<'a> {
    /// Skips `prefix` if it comes next.
    pub(crate) fn eat(&mut self, prefix: &str) -> bool {
        self.expect(prefix).is_some()
    }

    pub(crate) fn expect(&mut self, prefix: &str) -> Option<()> {
        self.0 = self.0.strip_prefix(prefix)?;
        Some(())
    }

    pub(crate) fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.0.split_at(self.0.find(|c| !keep(c)).unwrap_or(self.0.len()));
        self.0 = rest;
        taken
    }

    pub(crate) fn digits(&mut self) -> &'a str {
        self.take_while(|c| c.is_ascii_digit())
    }

    /// A run of digits of a length within `widths`.
    pub(crate) fn number(&mut self, widths: RangeInclusive<usize>) -> Option<i64> {
        Some(self.digits()).filter(|digits| widths.contains(&digits.len()))?.parse().ok()
    }

    /// `separator`, then a number.
    pub(crate) fn field(&mut self, separator: &str, widths: RangeInclusive<usize>) -> Option<i64> {
        self.expect(separator)?;
        self.number(widths)
    }

    /// Up to nine digits behind a point, as billionths.
    pub(crate) fn billionths(&mut self) -> Option<i64> {
        Some(self.digits())
            .filter(|digits| digits.len() <= 9)
            .and_then(|digits| format!("{digits:0<9}").parse().ok())
    }

    pub(crate) fn end(self) -> Option<()> {
        self.0.is_empty().then_some(())
    }
}

/// Whether `text` is digits with an optional minus sign.
pub(crate) fn is_integer(text: &str) -> bool {
    let mut cursor = Cursor(text);
    cursor.eat("-");
    !cursor.digits().is_empty() && cursor.0.is_empty()
}
