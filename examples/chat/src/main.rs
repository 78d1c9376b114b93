//! Serves the chat API on 127.0.0.1, at `PORT` or 3000. Its data is at `HELENUS_URL`, or else on a
//! test server of its own.

use std::env;
use std::error::Error;

use helenus::Session;
use helenus::testing::TestServer;
use helenus_chat::store::{Message, Profile, Wallet};
use helenus_chat::{SCHEMA, api};
use tokio::net::TcpListener;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let (url, _server) = match env::var("HELENUS_URL") {
        Ok(url) => (url, None),
        Err(_) => TestServer::start().map(|server| (server.url(), Some(server)))?,
    };
    let db = Session::connect(url).await?;
    db.execute_script(SCHEMA).await?;
    tokio::try_join!(
        Message::verify(&db),
        Profile::verify(&db),
        Wallet::verify(&db)
    )?;

    let port = env::var("PORT").map_or(Ok(3000), |port| port.parse::<u16>())?;
    let listener = TcpListener::bind(("127.0.0.1", port)).await?;
    println!("listening on http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, api::router(db)).await?)
}
