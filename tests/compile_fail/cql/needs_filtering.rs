use helenus::cql;

pub async fn run() {
    let _ = cql!("SELECT id FROM messages WHERE score = 1");
}

fn main() {}
