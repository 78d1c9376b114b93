#[derive(helenus::Row)]
pub struct Thing {
    #[cql(flatten)]
    a: i32,
}

fn main() {}
