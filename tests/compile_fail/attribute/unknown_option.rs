#[helenus::testing::test(shema = "schema.cql")]
async fn run() {}

fn main() {}
