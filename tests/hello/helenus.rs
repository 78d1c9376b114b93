use helenus::{BoxError, Session, query};

#[tokio::main]
async fn main() -> Result<(), BoxError> {
    let db = Session::connect("cassandra://127.0.0.1").await?;
    query("INSERT INTO app.users (id, name) VALUES (?, ?)", (1, "Ada")).execute(&db).await?;
    let rows = query("SELECT id, name FROM app.users", ()).all::<(i32, String)>(&db).await?;
    println!("{rows:?}");
    Ok(())
}
