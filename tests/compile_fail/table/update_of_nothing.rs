#[derive(helenus::Table)]
pub struct Thing {
    #[cql(partition_key)]
    k: i32,
    #[cql(clustering_key)]
    c: i32,
    a: i32,
}

pub async fn run(db: &helenus::Session) {
    let _ = Thing::update((1, 2)).execute(db).await;
}

fn main() {}
