use helenus::cql;

pub async fn run() {
    let _ = cql!("SELECT * FROM shapes WHERE k = :key", key = "one");
}

fn main() {}
