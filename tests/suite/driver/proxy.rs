//! A v4 proxy that rewrites replies, for servers that the test server does not imitate.

use std::net::SocketAddr;
use std::sync::Arc;

use helenus::{Session, Version};
use helenus_protocol::ColumnSpec;
use helenus_protocol::frame::{Deframer, Envelope, Incoming, MAX_BODY_SIZE};
use helenus_protocol::message::{ColumnBlock, Request, Response, Rows};
use helenus_protocol::wire::Write;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

/// A page of rows, taken apart.
pub(super) struct Table {
    pub(super) columns: Vec<ColumnSpec>,
    pub(super) rows: Vec<Vec<Option<Vec<u8>>>>,
}

/// Listens until the runtime ends, and passes every page of rows from `server` through `edit`.
/// Its PREPARED lists no result columns.
pub(super) async fn rewriting(
    server: SocketAddr,
    edit: impl Fn(&mut Table) + Send + Sync + 'static,
) -> SocketAddr {
    let edit = Arc::new(edit);
    listen(move |client| relay(client, server, edit.clone())).await
}

/// The same, for a server that returns each request's custom payload.
pub(super) async fn echoing(server: SocketAddr) -> SocketAddr {
    listen(move |client| echo(client, server)).await
}

pub(super) async fn listen<F: Future<Output: Send> + Send + 'static>(
    serve: impl Fn(TcpStream) -> F + Send + 'static,
) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(serve(client));
        }
    });
    address
}

pub(super) async fn connect(proxy: SocketAddr) -> Session {
    Session::builder()
        .contact_point(proxy)
        .keyspace("test")
        .protocol(Version::V4)
        .connect()
        .await
        .unwrap()
}

async fn relay(
    mut client: TcpStream,
    server: SocketAddr,
    edit: Arc<impl Fn(&mut Table)>,
) -> std::io::Result<()> {
    let mut server = TcpStream::connect(server).await?;
    let ((mut from_client, mut to_client), (mut from_server, mut to_server)) =
        (client.split(), server.split());
    let replies = async {
        let mut deframer = Deframer::new(MAX_BODY_SIZE);
        while from_server.read_buf(deframer.buffer()).await? > 0 {
            let mut out = Vec::new();
            while let Some(Incoming::Envelope(envelope)) = deframer.next_envelope().unwrap() {
                let (response, extras) = Response::decode(&envelope).unwrap();
                let mut cells = Vec::new();
                let response = match response {
                    Response::Rows(rows) => Response::Rows(edited(&rows, &*edit, &mut cells)),
                    Response::Prepared(mut prepared) => {
                        prepared.columns = ColumnBlock::default();
                        Response::Prepared(prepared)
                    }
                    other => other,
                };
                response.encode(Version::V4, envelope.header.stream, &extras, &mut out);
            }
            to_client.write_all(&out).await?;
        }
        Ok(())
    };
    tokio::select! {
        result = replies => result,
        result = tokio::io::copy(&mut from_client, &mut to_server) => result.map(drop),
    }
}

async fn echo(mut client: TcpStream, server: SocketAddr) -> std::io::Result<()> {
    let mut server = TcpStream::connect(server).await?;
    loop {
        let request = envelope(&mut client).await?;
        server.write_all(&request).await?;
        let (reply, mut out) = (envelope(&mut server).await?, Vec::new());
        let [request, reply] =
            [&request, &reply].map(|it| Envelope::split_off(&mut &it[..]).unwrap());
        let (response, mut extras) = Response::decode(&reply).unwrap();
        extras.payload = Request::decode(&request).unwrap().1.payload;
        response.encode(Version::V4, reply.header.stream, &extras, &mut out);
        client.write_all(&out).await?;
    }
}

async fn envelope(socket: &mut TcpStream) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while Envelope::split_off(&mut &bytes[..]).is_none() {
        bytes.push(socket.read_u8().await?);
    }
    Ok(bytes)
}

fn edited<'a>(page: &Rows<'a>, edit: &impl Fn(&mut Table), cells: &'a mut Vec<u8>) -> Rows<'a> {
    let columns = page.columns.as_ref().expect("v4 cannot skip metadata safely").specs().unwrap();
    let mut old = helenus_protocol::value::Fields::new(page.cells)
        .map(|cell| cell.unwrap().map(<[u8]>::to_vec));
    let rows = (0..page.row_count).map(|_| old.by_ref().take(columns.len()).collect()).collect();
    let mut table = Table { columns, rows };
    edit(&mut table);
    table.rows.iter().flatten().for_each(|cell| cells.bytes(cell.as_deref()));
    let columns = Some(ColumnBlock::new(&table.columns, Version::V4));
    Rows { column_count: table.columns.len(), columns, row_count: table.rows.len(), cells, ..*page }
}
