use helenus::cql;

pub async fn run(v: [f32; 4]) {
    let _ = cql!("INSERT INTO messages (channel, id, embedding) VALUES (uuid(), now(), :v)");
}

fn main() {}
