//! The options by which a storage-attached index treats different texts as equal.

use std::borrow::Cow;

use helenus_cql::schema::SaiOptions;
use unicode_normalization::UnicodeNormalization;

/// The text as the index sees it.
pub(super) fn analyse(text: &str, options: SaiOptions) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    if !options.case_sensitive {
        text = text.to_lowercase().into();
    }
    if options.normalize {
        text = text.nfc().collect();
    }
    if options.ascii {
        text = text.chars().fold(String::new(), fold_to_ascii).into();
    }
    text
}

fn fold_to_ascii(mut folded: String, letter: char) -> String {
    match deunicode::deunicode_char(letter).filter(|ascii| is_latin(letter) && !ascii.is_empty()) {
        Some(ascii) => folded.push_str(ascii),
        None => folded.push(letter),
    }
    folded
}

/// Whether it is a variant of a Latin letter, a digit or a punctuation mark. Other scripts are not transliterated.
fn is_latin(letter: char) -> bool {
    matches!(letter,
        '«' | '»' | '²' | '³' | '¹' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='\u{2AF}'
        | '\u{1D00}'..='\u{1D9A}' | '\u{1E00}'..='\u{1EFF}' | '\u{2010}'..='\u{2014}' | '\u{2018}'..='\u{201E}'
        | '\u{2070}'..='\u{2094}' | '\u{2460}'..='\u{24FF}' | '\u{FB00}'..='\u{FB06}' | '\u{FF01}'..='\u{FF5E}')
}
