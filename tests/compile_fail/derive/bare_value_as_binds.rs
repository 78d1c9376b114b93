pub fn run() {
    let _ = helenus::query("SELECT * FROM t WHERE k = ?", 1_i32);
}

fn main() {}
