#[derive(helenus::Table)]
pub struct Thing {
    #[cql(partition_key)]
    k: i32,
    #[cql(clustering_key)]
    c: i32,
    a: i32,
}

pub async fn run(thing: Thing, db: &helenus::Session) {
    let _ = thing.insert().all::<Thing>(db).await;
}

fn main() {}
