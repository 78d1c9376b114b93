#[derive(helenus::Table)]
pub struct Inner {
    #[cql(partition_key)]
    j: i32,
}

#[derive(helenus::Table)]
pub struct Outer {
    #[cql(partition_key)]
    k: i32,
    #[cql(flatten)]
    inner: Inner,
}

fn main() {}
