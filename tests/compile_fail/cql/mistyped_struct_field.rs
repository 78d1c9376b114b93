use helenus::{Row, cql};

#[derive(Row)]
pub struct Preview {
    pub bdy: String,
}

pub async fn run() {
    let _ = cql!(Preview, "SELECT body FROM messages");
}

fn main() {}
