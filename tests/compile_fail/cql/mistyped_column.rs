use helenus::cql;

pub async fn run() {
    let _ = cql!("SELECT id, bdy FROM messages");
}

fn main() {}
