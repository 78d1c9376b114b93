#[derive(helenus::Row)]
pub struct Thing {
    a: u32,
}

fn main() {}
