#[derive(helenus::Table)]
pub struct Thing {
    #[cql(partition_key)]
    k: Option<i32>,
}

fn main() {}
