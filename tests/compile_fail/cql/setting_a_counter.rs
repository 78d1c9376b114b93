use helenus::cql;

pub async fn run() {
    let _ = cql!("UPDATE reactions SET n = 1 WHERE message = now()");
}

fn main() {}
