#[derive(helenus::Value)]
#[repr(u8)]
pub enum Thing {
    A,
}

fn main() {}
