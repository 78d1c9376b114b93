use helenus::cql;

pub async fn run(db: &helenus::Session) {
    let _ = cql!(i32, "SELECT k FROM shapes").execute(db).await;
}

fn main() {}
