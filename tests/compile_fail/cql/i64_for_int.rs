use helenus::cql;

pub async fn run(key: i64) {
    let _ = cql!("SELECT * FROM shapes WHERE k = :key");
}

fn main() {}
