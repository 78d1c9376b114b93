use scylla::client::session_builder::SessionBuilder;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let db = SessionBuilder::new().known_node("127.0.0.1").build().await?;
    db.query_unpaged("INSERT INTO app.users (id, name) VALUES (?, ?)", (1, "Ada")).await?;
    let result = db.query_unpaged("SELECT id, name FROM app.users", ()).await?;
    let rows: Result<Vec<(i32, String)>, _> = result.into_rows_result()?.rows()?.collect();
    println!("{:?}", rows?);
    Ok(())
}
