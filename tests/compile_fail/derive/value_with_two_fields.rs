#[derive(helenus::Value)]
pub struct Thing(i32, i32);

fn main() {}
