//! What a server tells the clients that registered for it.

use std::net::SocketAddr;

use crate::wire::{Malformed, Reader, Result, Write};

crate::coded_enum! {
    /// A kind of event to register for. The wire carries its name.
    EventKind: u8 {
        /// Nodes joining, leaving and moving.
        Topology = 0 "TOPOLOGY_CHANGE",
        /// Nodes going up and down.
        Status = 1 "STATUS_CHANGE",
        /// DDL.
        Schema = 2 "SCHEMA_CHANGE",
    }
}

crate::coded_enum! {
    /// What DDL did. The wire carries its name.
    Change: u8 {
        /// CREATE.
        Created = 0 "CREATED",
        /// ALTER, or a change to a table's indexes.
        Updated = 1 "UPDATED",
        /// DROP.
        Dropped = 2 "DROPPED",
    }
}

crate::coded_enum! {
    /// What DDL changed. The wire carries its name.
    SchemaTarget: u8 {
        /// A keyspace.
        Keyspace = 0 "KEYSPACE",
        /// A table or view.
        Table = 1 "TABLE",
        /// A user-defined type.
        Type = 2 "TYPE",
        /// A user-defined function.
        Function = 3 "FUNCTION",
        /// A user-defined aggregate.
        Aggregate = 4 "AGGREGATE",
    }
}

/// A change in the cluster. A node is named by its address for clients.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A node joined.
    NewNode(SocketAddr),
    /// A node left.
    RemovedNode(SocketAddr),
    /// A node's tokens changed.
    MovedNode(SocketAddr),
    /// A node came up.
    Up(SocketAddr),
    /// A node went down.
    Down(SocketAddr),
    /// The schema changed.
    Schema(SchemaChange),
}

/// The effect of DDL, as its result and as an event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemaChange {
    /// What was done.
    pub change: Change,
    /// To what kind of thing.
    pub target: SchemaTarget,
    /// The keyspace.
    pub keyspace: String,
    /// The thing's name; empty for a keyspace.
    pub name: String,
    /// The argument types of a function or aggregate.
    pub arguments: Vec<String>,
}

impl Event {
    /// The stream id that events come on.
    pub const STREAM: i16 = -1;

    /// What a client registers for to get this event.
    pub fn kind(&self) -> EventKind {
        match self {
            Self::NewNode(_) | Self::RemovedNode(_) | Self::MovedNode(_) => EventKind::Topology,
            Self::Up(_) | Self::Down(_) => EventKind::Status,
            Self::Schema(_) => EventKind::Schema,
        }
    }

    #[inline]
    pub(super) fn encode(&self, out: &mut Vec<u8>) {
        out.string(self.kind().name());
        let (name, node) = match self {
            Self::NewNode(node) => ("NEW_NODE", node),
            Self::RemovedNode(node) => ("REMOVED_NODE", node),
            Self::MovedNode(node) => ("MOVED_NODE", node),
            Self::Up(node) => ("UP", node),
            Self::Down(node) => ("DOWN", node),
            Self::Schema(change) => return change.encode(out),
        };
        out.string(name);
        out.socket_address(*node);
    }

    pub(super) fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        if named(reader, EventKind::from_name)? == EventKind::Schema {
            return SchemaChange::decode(reader).map(Self::Schema);
        }
        let event = named(reader, |name| match name {
            "NEW_NODE" => Some(Self::NewNode as fn(SocketAddr) -> Self),
            "REMOVED_NODE" => Some(Self::RemovedNode),
            "MOVED_NODE" => Some(Self::MovedNode),
            "UP" => Some(Self::Up),
            "DOWN" => Some(Self::Down),
            _ => None,
        })?;
        reader.socket_address().map(event)
    }
}

impl SchemaChange {
    /// A change to a keyspace (with an empty `name`), table or type.
    pub fn new(change: Change, target: SchemaTarget, keyspace: &str, name: &str) -> Self {
        Self { change, target, keyspace: keyspace.into(), name: name.into(), arguments: Vec::new() }
    }

    #[inline]
    pub(super) fn encode(&self, out: &mut Vec<u8>) {
        out.string(self.change.name());
        out.string(self.target.name());
        out.string(&self.keyspace);
        if self.target != SchemaTarget::Keyspace {
            out.string(&self.name);
        }
        if matches!(self.target, SchemaTarget::Function | SchemaTarget::Aggregate) {
            out.strings(&self.arguments);
        }
    }

    pub(super) fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let change = named(reader, Change::from_name)?;
        let target = named(reader, SchemaTarget::from_name)?;
        let keyspace = reader.string()?;
        let name = if target == SchemaTarget::Keyspace { "" } else { reader.string()? };
        let mut decoded = Self::new(change, target, keyspace, name);
        if matches!(target, SchemaTarget::Function | SchemaTarget::Aggregate) {
            decoded.arguments = reader.short_list(|reader| reader.string().map(Into::into))?;
        }
        Ok(decoded)
    }
}

pub(super) fn named<T>(reader: &mut Reader<'_>, find: impl Fn(&str) -> Option<T>) -> Result<T> {
    let name = reader.string()?;
    find(name).ok_or_else(|| Malformed::new(format!("{name:?} is no kind of event or change")))
}
