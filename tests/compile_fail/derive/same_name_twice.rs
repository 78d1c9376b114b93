#[derive(helenus::Row)]
pub struct Thing {
    a: i32,
    #[cql(rename = "a")]
    b: i32,
}

fn main() {}
