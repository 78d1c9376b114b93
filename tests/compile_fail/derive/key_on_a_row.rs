#[derive(helenus::Row)]
pub struct Thing {
    #[cql(partition_key)]
    a: i32,
}

fn main() {}
