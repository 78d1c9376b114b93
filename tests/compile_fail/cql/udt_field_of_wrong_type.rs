use helenus::{Udt, cql};

#[derive(Udt)]
pub struct Attachment {
    name: String,
    size: String,
}

pub async fn run(file: Attachment) {
    let _ = cql!("UPDATE shapes SET files['a'] = :file WHERE k = 1");
}

fn main() {}
