//! Plays the requests of a case.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use helenus_protocol::message::{Parameters, Request, Response, Values};
use helenus_protocol::{Consistency, CqlType, Version};
use helenus_testserver::{Clock, TestServer};

use super::answer::{answer_lines, specs};
use super::encode::encode;
use super::literal::read_literals;
use crate::raw::{RawClient, Reply};

/// More pages than this mean that they never end.
const MAX_PAGES: usize = 1000;

/// A connection in protocol v4, with an empty keyspace of one replica in use.
#[derive(Debug)]
pub struct Player {
    client: RawClient,
    /// What `@sleep` moves; on real Cassandra it sleeps.
    clock: Option<Clock>,
    page_size: i32,
    consistency: Consistency,
    prepared: Option<Reply>,
}

impl Player {
    /// A player on any server. It drops `keyspace` if that exists.
    pub fn connect(address: SocketAddr, keyspace: &str) -> io::Result<Self> {
        let client = RawClient::connect(address, Version::V4)?;
        let mut player = Self {
            client,
            clock: None,
            page_size: 5000,
            consistency: Consistency::LocalQuorum,
            prepared: None,
        };
        let replication = "{'class': 'SimpleStrategy', 'replication_factor': 1}";
        for statement in [
            format!("DROP KEYSPACE IF EXISTS {keyspace}"),
            format!("CREATE KEYSPACE {keyspace} WITH replication = {replication}"),
            format!("USE {keyspace}"),
        ] {
            if let Some(error) = player.client.query(&statement)?.error() {
                return Err(io::Error::other(format!("{statement}: {}", error.message)));
            }
        }
        Ok(player)
    }

    /// A player on a test server, whose clock `@sleep` moves.
    pub fn on(server: &TestServer, keyspace: &str) -> io::Result<Self> {
        Ok(Self { clock: Some(server.clock()), ..Self::connect(server.address(), keyspace)? })
    }

    /// The answer to CQL or to a line that starts with `@`, with all its pages.
    pub fn play(&mut self, request: &str) -> io::Result<Vec<String>> {
        let (word, rest) = request.split_once(' ').unwrap_or((request, ""));
        let misread = || io::Error::other(format!("cannot read `{request}`"));
        match word {
            "@page" => self.page_size = rest.parse().map_err(|_| misread())?,
            "@consistency" => {
                self.consistency = Consistency::from_name(rest).ok_or_else(misread)?
            }
            "@sleep" => self.sleep(Duration::from_secs_f64(rest.parse().map_err(|_| misread())?)),
            "@prepare" => {
                return Ok(answer_lines(self.prepared.insert(self.client.prepare(rest)?)));
            }
            "@execute" => return self.execute(rest),
            _ => {
                return self.all_pages(|client, parameters| {
                    client.call(&Request::Query { text: request, parameters })
                });
            }
        }
        Ok(Vec::new())
    }

    fn sleep(&self, duration: Duration) {
        match &self.clock {
            Some(clock) => clock.advance(duration),
            None => std::thread::sleep(duration),
        }
    }

    fn execute(&mut self, literals: &str) -> io::Result<Vec<String>> {
        let reply = self.prepared.clone();
        let Some(Response::Prepared(prepared)) = reply.as_ref().map(Reply::response) else {
            return Ok(vec!["not prepared".to_owned()]);
        };
        let (literals, markers) =
            (read_literals(literals).map_err(io::Error::other)?, specs(&prepared.markers));
        let mut bytes = Vec::new();
        for (index, literal) in literals.iter().enumerate() {
            let ty = markers.get(index).map_or(&CqlType::Int, |marker| &marker.ty);
            let unfit = || io::Error::other(format!("{literal:?} is no {ty}; write it as bytes"));
            encode(literal, ty, &mut bytes).ok_or_else(unfit)?;
        }
        let values = Values::new(literals.len().try_into().map_err(io::Error::other)?, &bytes);
        self.all_pages(|client, parameters| {
            let parameters = Parameters { values, ..parameters };
            client.call(&Request::Execute { id: prepared.id, result_metadata_id: &[], parameters })
        })
    }

    /// The server picks the timestamps, so plain and conditional writes take effect in order.
    fn all_pages(
        &mut self,
        fetch: impl Fn(&mut RawClient, Parameters<'_>) -> io::Result<Reply>,
    ) -> io::Result<Vec<String>> {
        let mut answer = Vec::new();
        let mut state = None;
        for _ in 0..MAX_PAGES {
            let parameters = Parameters {
                page_size: Some(self.page_size),
                paging_state: state.as_deref(),
                ..Parameters::new(self.consistency)
            };
            let reply = fetch(&mut self.client, parameters)?;
            let mut lines = answer_lines(&reply);
            let Response::Rows(rows) = reply.response() else {
                return Ok([answer, lines].concat());
            };
            if answer.is_empty() {
                answer = lines;
            } else if rows.row_count > 0 {
                "(next page)".clone_into(&mut lines[0]);
                answer.append(&mut lines);
            }
            state = rows.paging_state.map(<[u8]>::to_vec);
            if state.is_none() {
                return Ok(answer);
            }
        }
        Err(io::Error::other("the pages never end"))
    }
}
