use helenus::cql;

pub async fn run() {
    let _ = cql!("UPDATE messages SET body = '' WHERE channel = uuid()");
}

fn main() {}
