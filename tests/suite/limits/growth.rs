//! Short statements whose results would outgrow any memory.

use super::*;

const TOO_LARGE: &str = "more than 64 MiB";

#[test]
fn escapes_that_double_at_each_level_are_refused() {
    capped(|bench| {
        bench.run(&format!("SELECT {} FROM t", nest("to_json(@)", 10, "x")));
        bench.refuses(&format!("SELECT {} FROM t", nest("to_json(@)", 60, "x")), TOO_LARGE);
    });
}

#[test]
fn maps_as_the_keys_of_maps_are_refused_as_json_only() {
    capped(|bench| {
        let (ty, value) = (nest("map<@, int>", 40, "text"), nest("{@: 1}", 40, "'a'"));
        bench.run(&format!("CREATE TABLE m (k int PRIMARY KEY, m frozen<{ty}>)"));
        bench.run(&format!("INSERT INTO m (k, m) VALUES (1, {value})"));
        assert_eq!(bench.rows("SELECT m FROM m"), [value]);
        bench.refuses("SELECT JSON m FROM m", TOO_LARGE);
    });
}

#[test]
fn a_large_cell_cannot_be_selected_without_end() {
    capped(|bench| {
        bench.run(&format!("UPDATE t SET x = '{}' WHERE k = 1", "a".repeat(1 << 20)));
        let many = list("x", 10_000);
        bench.refuses(&format!("SELECT {many} FROM t"), "255 MiB of a reply");
        for selection in [format!("[{many}]"), format!("JSON {many}"), list("max(x)", 10_000)] {
            bench.refuses(&format!("SELECT {selection} FROM t"), TOO_LARGE);
        }
    });
}

#[test]
fn a_default_mask_of_an_endless_vector_is_refused() {
    capped(|bench| {
        bench.run("ALTER TABLE t ADD (e vector<float, 2000000000>, f vector<text, 2>)");
        assert_eq!(bench.rows("SELECT mask_default(f) FROM t"), ["0x042a2a2a2a042a2a2a2a"]);
        bench.refuses("SELECT mask_default(e) FROM t", TOO_LARGE);
    });
}

#[test]
fn a_wide_type_cannot_be_described_or_padded_without_end() {
    capped(|bench| {
        bench.run(&format!("CREATE TYPE wide ({})", list("f# int", 10_000)));
        bench.run("ALTER TABLE t ADD (u wide, l list<frozen<wide>>)");
        bench.refuses(&format!("SELECT {} FROM t", list("u", 10_000)), "more than 16 MiB");
        let json = format!(r#"{{"k": 1, "l": [{}]}}"#, list("{}", 100_000));
        bench.refuses(&format!("INSERT INTO t JSON '{json}'"), TOO_LARGE);
    });
}

#[test]
fn types_that_double_at_each_level_are_refused() {
    capped(|bench| {
        bench.run("CREATE TYPE u0 (a int, b int)");
        let double = |n| format!("CREATE TYPE u{} (a frozen<u{n}>, b frozen<u{n}>)", n + 1);
        (0..14).for_each(|n| drop(bench.run(&double(n))));
        bench.refuses(&double(14), "at most 100000 types");
    });
}
