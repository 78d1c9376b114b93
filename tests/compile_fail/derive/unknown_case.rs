#[derive(helenus::Row)]
#[cql(rename_all = "camel")]
pub struct Thing {
    a: i32,
}

fn main() {}
