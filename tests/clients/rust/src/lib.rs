//! What the programs for `scylla` and `cdrs-tokio` share.

/// Any driver's error.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Writes one row of the partition that is read back in pages.
pub const INSERT_EVENT: &str = "INSERT INTO events (k, c, v) VALUES (1, ?, 'x')";
/// Applies the first time only.
pub const CLAIM: &str = "INSERT INTO events (k, c, v) VALUES (2, 0, ?) IF NOT EXISTS";

/// The server's address, from the port on the command line.
pub fn address() -> String {
    format!("127.0.0.1:{}", std::env::args().nth(1).expect("pass the server's port"))
}

/// The statements that make `keyspace` anew, use it and fill it with the schema.
pub fn schema(keyspace: &str) -> Vec<String> {
    let replication = "{'class': 'SimpleStrategy', 'replication_factor': 1}";
    let script = format!(
        "DROP KEYSPACE IF EXISTS {keyspace};\
         CREATE KEYSPACE {keyspace} WITH replication = {replication};\
         USE {keyspace};{}",
        include_str!("../../schema.cql")
    );
    script.trim().split_terminator(';').map(str::to_owned).collect()
}
