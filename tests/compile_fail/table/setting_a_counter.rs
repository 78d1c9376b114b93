#[derive(helenus::Table)]
pub struct Thing {
    #[cql(partition_key)]
    k: i32,
    n: helenus::Counter,
}

pub async fn run(db: &helenus::Session) {
    let _ = Thing::update(1).set_n(5_i64).execute(db).await;
}

fn main() {}
