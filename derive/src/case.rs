//! The cases of `rename_all`.

/// Turns a Rust name into a stored one.
pub(crate) type Case = fn(&str) -> String;

/// Each case under the name that serde has for it.
pub(crate) const CASES: [(&str, Case); 8] = [
    ("lowercase", str::to_lowercase),
    ("UPPERCASE", str::to_uppercase),
    ("PascalCase", pascal),
    ("camelCase", |name| with_first(&pascal(name), str::to_lowercase)),
    ("snake_case", snake),
    ("SCREAMING_SNAKE_CASE", |name| snake(name).to_uppercase()),
    ("kebab-case", |name| snake(name).replace('_', "-")),
    ("SCREAMING-KEBAB-CASE", |name| snake(name).replace('_', "-").to_uppercase()),
];

/// A run of capitals is one word: `APIKey` becomes `api_key`.
pub(crate) fn snake(name: &str) -> String {
    let letters: Vec<_> = format!("_{name}_").chars().collect();
    let mut snake = String::new();
    for [before, letter, after] in letters.array_windows() {
        if letter.is_uppercase()
            && *before != '_'
            && (!before.is_uppercase() || after.is_lowercase())
        {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}

pub(crate) fn pascal(name: &str) -> String {
    snake(name).split('_').map(|word| with_first(word, str::to_uppercase)).collect()
}

fn with_first(word: &str, change: Case) -> String {
    let (first, rest) = word.split_at(word.ceil_char_boundary(1));
    change(first) + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_and_variants_take_every_case() {
        let all = |name| CASES.map(|(_, case)| case(name)).join(" ");
        let worded = "ApiKey2 apiKey2 api_key2 API_KEY2 api-key2 API-KEY2";
        assert_eq!(all("api_key2"), format!("api_key2 API_KEY2 {worded}"));
        assert_eq!(all("APIKey2"), format!("apikey2 APIKEY2 {worded}"));
        assert_eq!((snake("ÉtéV2Api"), pascal("_été")), ("été_v2_api".into(), "Été".into()));
    }
}
