use helenus::cql;

pub async fn run() {
    let _ = cql!((i32,), "DELETE FROM shapes WHERE k = 1");
}

fn main() {}
