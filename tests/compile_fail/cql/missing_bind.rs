use helenus::cql;

pub async fn run() {
    let _ = cql!("SELECT * FROM shapes WHERE k = :key");
}

fn main() {}
