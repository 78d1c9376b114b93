use super::*;

fn refusal(text: &str) -> String {
    parse(text).unwrap_err().render(text)
}

fn parse_term(text: &str) -> crate::Result<Term> {
    let statement = parse(&format!("INSERT INTO t (k) VALUES ({text})"))?;
    let StatementKind::Write(write) = statement.kind else { panic!("not a write") };
    let WriteKind::Insert { mut values, .. } = write.kind else { panic!("not an INSERT") };
    Ok(values.remove(0))
}

fn texts(script: &str) -> Vec<&str> {
    split(script).map(|statement| statement.text).collect()
}

#[test]
fn refusals_name_the_place_the_cause_and_the_fix() {
    let cases = [
        (
            "SELCT * FROM t",
            "line 1, column 1: Expected a statement, found `SELCT`; did you mean `SELECT`?",
        ),
        (
            "SELECT *\r\nFROM t WHRE k = 1",
            "line 2, column 8: Expected the end of the statement, found `WHRE`; did you mean `WHERE`?",
        ),
        (
            "SELECT 'é', order FROM t",
            "line 1, column 13: Expected a column or `*`, found the reserved word `order`; as a name, write it \"order\"",
        ),
        ("SELECT * FROM t WHERE", "line 1, column 22: Expected a column, but the statement ends"),
        (
            "SELECT * FROM t WHERE k = 1 OR k = 2",
            "line 1, column 29: CQL has no OR: use IN, or several statements",
        ),
        ("SELECT * FROM t WHERE k = 'a", "line 1, column 27: This string is never closed"),
        (
            "SELECT * FROM t WHERE k = ‘a’",
            "line 1, column 27: The character \"‘\" cannot stand here: use straight quotes",
        ),
        (
            "USE\u{a0}app",
            "line 1, column 4: The character \"\\u{a0}\" cannot stand here: use a plain space",
        ),
        (
            "SELECT -n FROM t",
            "line 1, column 8: Cassandra cannot read `-n`: put a space before the word",
        ),
        (
            "CONSISTENCY ONE",
            "line 1, column 1: CONSISTENCY is a command of cqlsh, not CQL: leave it out",
        ),
        (
            "UPDATE t SET a = 1, a = 2 WHERE k = 1",
            "line 1, column 21: Column a is set twice: keep one assignment",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(refusal(text), message);
    }
}

#[test]
fn what_is_not_built_is_refused_by_name() {
    let cases = [
        ("CREATE OR REPLACE FUNCTION f ()", "user-defined functions"),
        ("DROP AGGREGATE a", "user-defined aggregates"),
        ("CREATE TRIGGER x ON t USING 'a'", "triggers"),
        ("CREATE ROLE r WITH PASSWORD = 'secret'", "roles, users and permissions"),
        ("LIST ALL PERMISSIONS", "roles, users and permissions"),
        ("CREATE TABLE t (k int PRIMARY KEY) WITH COMPACT STORAGE", "COMPACT STORAGE"),
    ];
    for (text, feature) in cases {
        assert_eq!(parse(text).unwrap_err().message, format!("Helenus does not support {feature}"));
    }
}

#[test]
fn markers_are_numbered_in_text_order() {
    let text = "UPDATE t USING TTL ? SET m[:Key] = (int) ? WHERE k IN :\"Keys\" IF v = (:key, '?')";
    let markers = parse(text).unwrap().markers;
    let found: Vec<_> = markers
        .iter()
        .map(|marker| (marker.index, marker.name.as_deref(), marker.span.slice(text)))
        .collect();
    assert_eq!(
        found,
        [
            (0, None, "?"),
            (1, Some("key"), ":Key"),
            (2, None, "?"),
            (3, Some("Keys"), ":\"Keys\""),
            (4, Some("key"), ":key")
        ]
    );
}

#[test]
fn constants_take_the_longest_match() {
    use ConstantKind::*;
    let cases = [
        ("-12", Integer),
        ("1.", Float),
        ("1e-3", Float),
        ("-infinity", Float),
        ("TRUE", Boolean),
        ("0X", Blob),
        ("1e100000-0000-0000-0000-00000000000d", Uuid),
        ("-1mo2µs", Duration),
        ("P1Y2DT3S", Duration),
        ("P0001-02-03T04:05:06", Duration),
    ];
    for (text, kind) in cases {
        assert!(
            matches!(parse_term(text).unwrap().kind, TermKind::Constant(constant) if constant.kind == kind),
            "{text}"
        );
    }
}

#[test]
fn terms_are_written_back_as_they_read() {
    for text in [
        "{'it''s': [1, NULL], 'b': {}}",
        "{a: (1, ?), \"B\": - f(0x00)}",
        "(frozen<map<int, ks.t>>){}",
        "1 + 2 * CAST(3 AS int)",
    ] {
        assert_eq!(parse_term(text).unwrap().to_string(), text);
    }
}

#[test]
fn nesting_is_limited_in_every_form() {
    let forms = [
        ("SELECT * FROM t WHERE k = ", "[", "1", "]", ""),
        ("SELECT * FROM t WHERE k = ", "{a: ", "1", "}", ""),
        ("SELECT * FROM t WHERE k = ", "f(", "1", ")", ""),
        ("SELECT * FROM t WHERE k = ", "(int) ", "1", "", ""),
        ("SELECT * FROM t WHERE k = ", "CAST(", "1", " AS int)", ""),
        ("SELECT * FROM t WHERE k = ", "", "1", " + 1", ""),
        ("SELECT * FROM t WHERE ", "(", "k = 1", ")", ""),
        ("SELECT ", "(", "a", ")", " FROM t"),
        ("SELECT ", "- ", "a", "", " FROM t"),
        ("SELECT ", "", "a", ".b", " FROM t"),
        ("ALTER TABLE t ADD v ", "list<", "int", ">", ""),
    ];
    for (head, open, core, close, tail) in forms {
        let nested =
            |depth| format!("{head}{}{core}{}{tail}", open.repeat(depth), close.repeat(depth));
        assert!(parse(&nested(MAX_NESTING - 1)).is_ok(), "{}", nested(2));
        assert!(
            refusal(&nested(10_000)).ends_with("nested more than 64 levels deep"),
            "{}",
            nested(2)
        );
    }
    // Each chain is short, but each is the deepest operand of the next.
    let chains = format!("{}1{}", "(".repeat(8), format!("{})", " + 1".repeat(8)).repeat(8));
    assert!(parse_term(&chains).is_err());
}

#[test]
fn scripts_split_only_between_statements() {
    let script = "\u{feff}-- a; b\r\nUSE \"x;\";;\r\n/* ; */ SELECT 'a;''', $$;'$$ // ;\r\n FROM t ;\u{feff}\
        begin batch DELETE FROM t WHERE k = 1; apply batch; TRUNCATE t -- done";
    let batch = "begin batch DELETE FROM t WHERE k = 1; apply batch";
    assert_eq!(
        texts(script),
        ["USE \"x;\"", "SELECT 'a;''', $$;'$$ // ;\r\n FROM t", batch, "TRUNCATE t"]
    );
    assert!(texts(" ; /* nothing */ -- at all").is_empty());
    assert_eq!(texts("USE a; USE 'b; USE c"), ["USE a", "USE 'b; USE c"]);
    assert_eq!(texts("USE a; /* open; USE b"), ["USE a", "/* open; USE b"]);
}

#[test]
fn a_refusal_is_located_in_its_script() {
    let statement = split("\u{feff}USE a;\r\n\r\n  SELECT *\r\n  FORM t").last().unwrap();
    assert_eq!(statement.position(), Position { line: 3, column: 3 });
    assert_eq!(
        statement.locate(&parse(statement.text).unwrap_err()),
        Position { line: 4, column: 3 }
    );
}

#[test]
fn any_text_is_parsed_or_refused_within_its_bounds() {
    let pieces: Vec<_> = "SELECT |UPDATE t SET |CREATE TABLE t (| FROM t| WHERE | AS |a|P|é|1|e|x|-|.|,|=|<|>|(|)|[|]|{|}|:|?|'|\"|$$|/|*|;|µs|\n|int|list<"
        .split('|')
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let mut text = pieces[random.usize(..3)].to_owned();
        text.extend((0..random.usize(..10)).map(|_| pieces[random.usize(..pieces.len())]));
        let span =
            parse(&text).map_or_else(|refusal| refusal.span.unwrap(), |statement| statement.span);
        assert!(text.get(span.start..span.end).is_some(), "{text}");
        assert!(
            split(&text).all(|statement| text[statement.offset..].starts_with(statement.text)),
            "{text}"
        );
    }
}
