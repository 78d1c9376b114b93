#[derive(helenus::Udt)]
pub struct Thing {
    a: Vec<u32>,
}

fn main() {}
