//! The README and the manual, whose Rust code runs as doctests.

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme "README.md"
    checked_queries "docs/checked-queries.md"
    findings "docs/findings.md"
    getting_started "docs/getting-started.md"
    migrations "docs/migrations.md"
    modelling "docs/modelling.md"
    production "docs/production.md"
    queries "docs/queries.md"
    test_server "docs/test-server.md"
    types "docs/types.md"
}
