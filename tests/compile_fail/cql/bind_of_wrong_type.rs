use helenus::cql;

pub async fn run(db: &helenus::Session) {
    let _ = cql!("SELECT * FROM shapes WHERE k = :key", key = "one").all::<(i32,)>(db).await;
}

fn main() {}
