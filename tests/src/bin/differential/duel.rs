//! Plays each statement on both servers and compares their answers.

use std::io;
use std::net::SocketAddr;
use std::sync::Mutex;
use std::time::Duration;

use helenus_tests::golden::{Player, Step, without_wording};
use helenus_testserver::TestServer;

use crate::generate::Statement;

/// How a statement went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Succeeded {
        has_rows: bool,
    },
    Refused,
    /// Cassandra crashed or timed out, so it has no answer to match.
    Unanswered,
    Differs,
}

impl Verdict {
    pub(crate) fn is_agreed(self) -> bool {
        matches!(self, Self::Succeeded { .. } | Self::Refused)
    }
}

/// A request with Cassandra's answer, and the test server's.
pub(crate) type Exchange = (Step, Vec<String>);

/// One keyspace on each server.
pub(crate) struct Duel {
    cassandra: Player,
    ours: Player,
    keyspace: String,
    /// The statements that made the schema.
    pub(crate) schema: Vec<Exchange>,
    _server: TestServer,
}

impl Duel {
    pub(crate) fn start(cassandra: SocketAddr, keyspace: String) -> io::Result<Self> {
        let server = TestServer::start().map_err(io::Error::other)?;
        let (cassandra, ours) =
            (Player::connect(cassandra, &keyspace)?, Player::on(&server, &keyspace)?);
        Ok(Self { cassandra, ours, keyspace, schema: Vec::new(), _server: server })
    }

    pub(crate) fn play(&mut self, statement: &Statement) -> io::Result<(Verdict, Vec<Exchange>)> {
        // Cassandra mixes up the hashes of requests that run at once.
        static HASHING: Mutex<()> = Mutex::new(());
        let hashes = statement.requests.iter().any(|request| request.contains("mask_hash"));
        let _alone = hashes.then(|| HASHING.lock());
        let (mut verdict, mut exchanges) = (Verdict::Refused, Vec::new());
        for (index, request) in statement.requests.iter().enumerate() {
            let before = index.checked_sub(1).map(|before| statement.requests[before].as_str());
            let (answer, ours) = (self.ask_cassandra(request, before)?, self.ours.play(request)?);
            verdict = judge(&answer, &ours);
            exchanges.push((Step { line: 0, request: request.clone(), answer }, ours));
            if !matches!(verdict, Verdict::Succeeded { .. }) {
                break;
            }
        }
        if statement.is_schema() && matches!(verdict, Verdict::Succeeded { .. }) {
            self.schema.extend(exchanges.iter().cloned());
            self.await_builds()?;
        }
        Ok((verdict, exchanges))
    }

    /// With a full cache, Cassandra may forget the statement that the request `before` has just prepared.
    fn ask_cassandra(&mut self, request: &str, before: Option<&str>) -> io::Result<Vec<String>> {
        for _ in 0..100 {
            let answer = self.cassandra.play(request)?;
            match before
                .filter(|_| answer.last().is_some_and(|line| line.starts_with("error unprepared")))
            {
                Some(prepare) => _ = self.cassandra.play(prepare)?,
                None => return Ok(answer),
            }
        }
        Err(io::Error::other("Cassandra keeps no prepared statement"))
    }

    /// Cassandra builds indexes and views in the background, and refuses to read an index until it is done.
    fn await_builds(&mut self) -> io::Result<()> {
        let keyspace = &self.keyspace;
        let lists = [
            format!("SELECT index_name FROM system.\"IndexInfo\" WHERE table_name = '{keyspace}'"),
            format!("SELECT view_name FROM system.built_views WHERE keyspace_name = '{keyspace}'"),
        ];
        let is_built =
            |step: &Step| step.request.contains(" INDEX ") || step.request.contains(" VIEW ");
        let wanted = self.schema.iter().filter(|(step, _)| is_built(step)).count();
        for _ in 0..600 {
            let rows = lists
                .iter()
                .map(|list| Ok(self.cassandra.play(list)?.len() - 1))
                .sum::<io::Result<usize>>()?;
            if rows >= wanted {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        Err(io::Error::other("Cassandra did not build its indexes and views"))
    }

    pub(crate) fn empty_table(&mut self) -> io::Result<()> {
        for player in [&mut self.cassandra, &mut self.ours] {
            if let Some(error) = player.play("TRUNCATE t")?.pop() {
                return Err(io::Error::other(format!("TRUNCATE: {error}")));
            }
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.cassandra.play(&format!("DROP KEYSPACE {}", self.keyspace)).map(drop)
    }

    pub(crate) fn keyspace(&self) -> &str {
        &self.keyspace
    }
}

fn judge(cassandra: &[String], ours: &[String]) -> Verdict {
    let (cassandra, ours) = (without_wording(cassandra), without_wording(ours));
    let error = |answer: &[String]| {
        answer.last().and_then(|line| line.strip_prefix("error ")).map(str::to_owned)
    };
    match error(&cassandra).as_deref() {
        _ if error(&ours).as_deref() == Some("server") => Verdict::Differs,
        Some("server" | "read_failure" | "write_failure" | "read_timeout" | "write_timeout") => {
            Verdict::Unanswered
        }
        // It cannot read its own paging state for the groups of a table without clustering columns.
        Some("protocol") if cassandra.len() > 1 => Verdict::Unanswered,
        _ if cassandra != ours => Verdict::Differs,
        Some(_) => Verdict::Refused,
        None => Verdict::Succeeded { has_rows: cassandra.len() > 1 },
    }
}
