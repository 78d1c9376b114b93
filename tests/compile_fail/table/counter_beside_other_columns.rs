#[derive(helenus::Table)]
pub struct Thing {
    #[cql(partition_key)]
    k: i32,
    n: helenus::Counter,
    a: i32,
}

fn main() {}
