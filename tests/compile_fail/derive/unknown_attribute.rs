#[derive(helenus::Row)]
pub struct Thing {
    #[cql(renam = "b")]
    a: i32,
}

pub fn is_still_a_row(thing: &Thing) -> impl helenus::Binds {
    thing
}

fn main() {}
