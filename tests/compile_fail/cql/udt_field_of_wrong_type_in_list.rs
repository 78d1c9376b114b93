use helenus::{Udt, cql};

#[derive(Udt)]
pub struct Attachment {
    name: String,
    size: String,
}

pub async fn run(files: Vec<Attachment>) {
    let _ = cql!("INSERT INTO messages (channel, id, attachments) VALUES (uuid(), now(), :files)");
}

fn main() {}
