#[derive(helenus::Table)]
pub struct Thing {
    #[cql(partition_key)]
    k: i32,
    #[cql(static_column)]
    s: i32,
}

fn main() {}
