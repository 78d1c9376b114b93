use helenus::cql;

pub async fn run() {
    let _ = cql!((String,), "SELECT body, score FROM messages");
}

fn main() {}
