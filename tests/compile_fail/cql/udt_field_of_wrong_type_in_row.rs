use helenus::{Udt, cql};

#[derive(Udt)]
pub struct Attachment {
    name: String,
    size: String,
}

pub async fn run() {
    let _ = cql!((Vec<Attachment>,), "SELECT attachments FROM messages");
}

fn main() {}
