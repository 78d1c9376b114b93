use helenus::{Row, cql};

#[derive(Row)]
pub struct Preview {
    pub score: String,
}

pub async fn run() {
    let _ = cql!(Preview, "SELECT score FROM messages");
}

fn main() {}
