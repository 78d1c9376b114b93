#[derive(helenus::Value)]
pub enum Thing {
    A(i32),
}

fn main() {}
