//! Reads the values of an `@execute` line, which are written as in Python.

/// A value that does not know its CQL type yet.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Literal {
    Null,
    Unset,
    /// A number as written; `True` is 1 and `False` is 0.
    Number(String),
    Text(String),
    Bytes(Vec<u8>),
    /// A list, a set or a tuple; or a map's keys and values in turn.
    Items(Vec<Literal>),
}

/// The values of a comma-separated list, or what is wrong with it.
pub(super) fn read_literals(text: &str) -> Result<Vec<Literal>, String> {
    let text = format!("{text}]");
    let mut reader = Reader { rest: &text };
    let items = reader.items(']').filter(|_| reader.rest.is_empty());
    items.ok_or_else(|| format!("cannot read the values at `{}`", reader.rest))
}

struct Reader<'a> {
    rest: &'a str,
}

impl Reader<'_> {
    fn items(&mut self, close: char) -> Option<Vec<Literal>> {
        let mut items = Vec::new();
        loop {
            self.rest = self.rest.trim_start_matches([' ', ',', ':']);
            if let Some(rest) = self.rest.strip_prefix(close) {
                self.rest = rest;
                return Some(items);
            }
            items.push(self.literal()?);
        }
    }

    fn literal(&mut self) -> Option<Literal> {
        let start = self.rest;
        Some(match self.next()? {
            '[' => Literal::Items(self.items(']')?),
            '(' => Literal::Items(self.items(')')?),
            '{' => Literal::Items(self.items('}')?),
            quote @ ('\'' | '"') => Literal::Text(self.quoted(quote)?),
            'b' => {
                let quote = self.next()?;
                let text = self.quoted(quote)?;
                Literal::Bytes(text.chars().map(|c| u8::try_from(c).ok()).collect::<Option<_>>()?)
            }
            _ => {
                let (word, rest) = start.split_at(start.find([' ', ',', ':', ']', ')', '}'])?);
                self.rest = rest;
                match word {
                    "None" => Literal::Null,
                    "..." => Literal::Unset,
                    "True" => Literal::Number("1".to_owned()),
                    "False" => Literal::Number("0".to_owned()),
                    _ => word.parse::<f64>().ok().map(|_| Literal::Number(word.to_owned()))?,
                }
            }
        })
    }

    fn quoted(&mut self, quote: char) -> Option<String> {
        let mut text = String::new();
        loop {
            match self.next()? {
                '\\' => text.push(self.escape()?),
                end if end == quote => return Some(text),
                other => text.push(other),
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        let octal = self.rest.chars().take(3).take_while(|digit| digit.is_digit(8)).count();
        if octal > 0 {
            return self.code_point(octal, 8);
        }
        let length = match self.next()? {
            'n' => return Some('\n'),
            'r' => return Some('\r'),
            't' => return Some('\t'),
            'a' => return Some('\x07'),
            'b' => return Some('\x08'),
            'f' => return Some('\x0c'),
            'v' => return Some('\x0b'),
            plain @ ('\\' | '\'' | '"') => return Some(plain),
            'x' => 2,
            'u' => 4,
            'U' => 8,
            _ => return None,
        };
        self.code_point(length, 16)
    }

    fn code_point(&mut self, length: usize, radix: u32) -> Option<char> {
        let (digits, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest;
        char::from_u32(u32::from_str_radix(digits, radix).ok()?)
    }

    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }
}
