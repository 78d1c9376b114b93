//! What must not compile, with each message pinned. `TRYBUILD=overwrite` records new ones.

#[test]
fn each_mistake_has_its_message() {
    trybuild::TestCases::new().compile_fail("compile_fail/*/*.rs");
}
