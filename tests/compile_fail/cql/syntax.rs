use helenus::cql;

pub async fn run() {
    let _ = cql!("SELECT id FORM messages");
}

fn main() {}
