//! From a statement's values to a connection.

use std::sync::Arc;

use helenus_protocol::message::Values;
use helenus_protocol::{Token, write_partition_key};
use smallvec::SmallVec;

use super::{Execution, Setback};
use crate::buffer::Buffer;
use crate::connection::{Connection, Standing};
use crate::policy::Route;
use crate::statement::{Kind, Preparation};
use crate::sync::{lock, read};

impl Execution<'_> {
    /// `values` start with those of the first statement, once it is prepared.
    #[inline]
    pub(super) fn route(
        &mut self,
        values: Option<&[u8]>,
    ) -> Result<(Arc<Connection>, Standing), Setback> {
        if let Some(next) = self.history.as_mut().and_then(|history| history.next.take()) {
            return Ok(next);
        }
        let rare = self.job.options.rare.as_deref();
        if let Some(connection) = rare.and_then(|rare| rare.connection.clone()) {
            return Ok((connection, Standing::Newcomer));
        }
        let topology = read(&self.cluster.topology);
        let prepared = self.statements[0].prepared.as_deref().filter(|_| topology.nodes.len() > 1);
        let placed = prepared.zip(values).and_then(|(prepared, values)| {
            let token = rare.and_then(|rare| rare.token).or_else(|| token(prepared, values))?;
            let marker = prepared
                .markers
                .specs()
                .get(prepared.partition_key.first().map_or(0, |&marker| marker.into()))?;
            Some((token, topology.replicas(&marker.keyspace, token)))
        });
        let route = Route {
            topology: &topology,
            token: placed.map(|(token, _)| token),
            replicas: placed.map_or(&[], |(_, replicas)| replicas),
            tried: self.history.as_ref().map_or(&[], |history| &history.tried),
            is_conditional: self.kind == Kind::Conditional,
            now: self.deadline.started,
        };
        let node = self.cluster.config.balancer.pick(&route).ok_or(Setback::NoNode)?;
        let (host_id, connection) = (node.host_id(), node.connection());
        if let Some(copies) =
            self.history.as_ref().and_then(|history| history.copies).filter(|_| values.is_some())
        {
            lock(copies).push(host_id);
        }
        self.node = host_id;
        Ok((connection.ok_or(Setback::Retired)?, Standing::Newcomer))
    }
}

#[inline]
fn token(prepared: &Preparation, values: &[u8]) -> Option<Token> {
    let part = |&marker: &u16| Values::new(u16::MAX, values).iter().nth(marker.into())?.bytes();
    match &prepared.partition_key[..] {
        [] => None,
        [only] => part(only).map(Token::of),
        several => {
            let mut key = Buffer::new();
            write_partition_key(
                several.iter().map(part).collect::<Option<SmallVec<[_; 8]>>>()?,
                &mut key,
            );
            Some(Token::of(&key))
        }
    }
}
