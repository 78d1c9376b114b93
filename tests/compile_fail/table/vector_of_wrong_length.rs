#[derive(helenus::Table)]
pub struct Thing {
    #[cql(partition_key)]
    k: i32,
    v: [f32; 3],
}

pub async fn run() {
    let _ = Thing::nearest_v([0_f32; 2], 1);
}

fn main() {}
