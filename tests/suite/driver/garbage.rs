//! A server that sends garbage in mid-session gives errors, never a panic or a hang.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use helenus::{UntypedRow, Version};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::*;

/// Damages one in three replies while it holds a generator.
type Damage = Arc<Mutex<Option<Rng>>>;

#[test]
fn damaged_replies_are_errors_and_the_session_recovers() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    helenus_tests::alone(|| runtime.block_on(survive_damage()));
}

async fn survive_damage() {
    let (server, damage) = (builder().start().unwrap(), Damage::default());
    let (address, shared) = (server.address(), damage.clone());
    let proxy = proxy::listen(move |client| relay(client, address, shared.clone())).await;
    let connect = || {
        // Whatever address a damaged reply names, only the proxy is dialled.
        let options = "timeout=200ms&connect_timeout=1s&longest_reconnect_delay=1ms";
        let settings = Session::builder().url(format!("{proxy}/test?{options}"));
        settings.protocol(Version::V4).translate_addresses(move |_| proxy).connect()
    };
    let mut db = None;
    eventually("a session connected", async || {
        db = connect().await.ok();
        db.is_some()
    })
    .await;
    let db = db.unwrap();

    *damage.lock().unwrap() = Some(Rng::with_seed(1));
    let mut kinds = Vec::new();
    for round in 0..60 {
        let rows = query("SELECT * FROM t WHERE k = ?", (1,)).page_size(20);
        let errors = [
            insert(1, round).execute(&db).await.err(),
            rows.all::<UntypedRow>(&db).await.err(),
            query("DELETE FROM t WHERE k = 1 AND c = 0 IF v = ?", ("",)).lwt(&db).await.err(),
            db.schema("test").await.err(),
            connect().await.err(),
        ];
        kinds.extend(errors.into_iter().flatten().map(|error| error.kind()));
    }
    assert!(kinds.contains(&ErrorKind::Protocol), "{kinds:?}");

    *damage.lock().unwrap() = None;
    let count = || query("SELECT count(*) FROM test.t WHERE k = ?", (2,)).one::<(i64,)>(&db);
    eventually("the session recovered", async || count().await.is_ok_and(|row| row == (0,))).await;
}

async fn relay(mut client: TcpStream, server: SocketAddr, damage: Damage) -> std::io::Result<()> {
    let mut server = TcpStream::connect(server).await?;
    client.set_nodelay(true).and(server.set_nodelay(true))?;
    let ((mut from_client, mut to_client), (mut from_server, mut to_server)) =
        (client.split(), server.split());
    let replies = async {
        let mut bytes = Vec::with_capacity(1 << 16);
        while from_server.read_buf(&mut bytes).await? > 0 {
            if let Some(random) = &mut *damage.lock().unwrap()
                && random.u8(..3) == 0
            {
                let place = random.usize(..bytes.len());
                bytes[place] = [0, 1, 0x7F, 0xFF, random.u8(..)][random.usize(..5)];
            }
            to_client.write_all(&bytes).await?;
            bytes.clear();
        }
        Ok(())
    };
    tokio::select! {
        result = replies => result,
        result = tokio::io::copy(&mut from_client, &mut to_server) => result.map(drop),
    }
}
