use helenus::cql;

pub async fn run(v: Vec<f64>) {
    let _ = cql!("INSERT INTO messages (channel, id, embedding) VALUES (uuid(), now(), :v)");
}

fn main() {}
