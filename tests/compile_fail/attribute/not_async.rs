#[helenus::testing::test]
fn run() {}

fn main() {}
