use helenus::cql;

pub async fn run() {
    let _ = cql!("SELECT id FROM mesages");
}

fn main() {}
