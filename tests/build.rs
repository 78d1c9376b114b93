//! Names the schema for the compile-fail cases, which are built as a crate in another folder.

fn main() {
    println!("cargo::rustc-env=HELENUS_SCHEMA={}/schema.cql", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=build.rs");
}
