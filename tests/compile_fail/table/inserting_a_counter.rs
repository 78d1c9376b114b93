#[derive(helenus::Table)]
pub struct Thing {
    #[cql(partition_key)]
    k: i32,
    n: helenus::Counter,
}

pub async fn run(thing: Thing, db: &helenus::Session) {
    let _ = thing.insert().execute(db).await;
}

fn main() {}
