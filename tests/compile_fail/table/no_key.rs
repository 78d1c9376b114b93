#[derive(helenus::Table)]
pub struct Thing {
    a: i32,
}

fn main() {}
