#[derive(helenus::Row)]
pub enum Thing {
    A,
}

fn main() {}
