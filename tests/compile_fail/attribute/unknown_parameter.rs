#[helenus::testing::test]
async fn run(number: i32) {}

fn main() {}
