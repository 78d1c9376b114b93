#[derive(helenus::Udt)]
pub struct Thing {
    #[cql(flatten, rename = "b")]
    a: i32,
}

fn main() {}
