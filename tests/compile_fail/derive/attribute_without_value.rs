#[derive(helenus::Row)]
pub struct Thing {
    #[cql(rename)]
    a: i32,
}

fn main() {}
