use helenus::{Session, cql};

pub async fn run(db: &Session) {
    let _ = cql!("DELETE FROM shapes WHERE k = 1").all::<(i32,)>(db).await;
}

fn main() {}
