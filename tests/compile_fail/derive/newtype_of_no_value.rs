#[derive(helenus::Value)]
pub struct Thing(u64);

fn main() {}
