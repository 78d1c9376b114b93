#[derive(helenus::Row)]
pub struct Thing {
    #[cql(json, json)]
    a: i32,
}

fn main() {}
