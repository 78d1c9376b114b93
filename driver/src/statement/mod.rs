//! What the driver knows about a statement's text.

mod cache;
mod effects;
mod idempotence;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use helenus_cql::syntax;
use helenus_protocol::message::{ColumnBlock, Prepared};

pub(crate) use cache::Statements;
pub(crate) use effects::{Effects, Kind};

use crate::Result;
use crate::row::Columns;

/// One immutable version of that knowledge. Learning more makes a new version.
pub(crate) struct Statement {
    pub(crate) text: Arc<str>,
    pub(crate) effects: Effects,
    /// A statement without markers is sent as text: preparing each of those would let generated
    /// text push everyone's statements out of the servers' caches.
    pub(crate) prepared: Option<Arc<Preparation>>,
    pub(crate) result: Option<ResultShape>,
    /// The columns that came with the last rejection of its condition.
    pub(crate) rejection: Mutex<Option<ResultShape>>,
    /// Whether it was used since the cache last made room.
    used: AtomicBool,
}

pub(crate) struct Preparation {
    pub(crate) id: Box<[u8]>,
    pub(crate) markers: Columns,
    /// The markers of the partition key, in key order.
    pub(crate) partition_key: Vec<u16>,
}

/// The columns that the statement last returned.
pub(crate) struct ResultShape {
    /// Empty where the node spoke v4, or gave no id.
    pub(crate) id: Box<[u8]>,
    pub(crate) block: ColumnBlock<'static>,
    pub(crate) columns: Arc<Columns>,
}

impl Statement {
    /// Text that Helenus cannot parse is left for the server to judge, with nothing assumed of it.
    pub(crate) fn new(text: Arc<str>) -> Self {
        let effects = match syntax::parse(&text) {
            Ok(tree) => Effects::of(&tree, &[]),
            Err(_) => Effects::unknown(&text),
        };
        Self {
            text,
            effects,
            prepared: None,
            result: None,
            rejection: Mutex::default(),
            used: AtomicBool::new(false),
        }
    }

    #[inline]
    pub(crate) fn needs_preparing(&self) -> bool {
        self.effects.has_markers && self.prepared.is_none()
    }

    /// Everything is taken from the latest PREPARE, since a table's types may have changed.
    pub(crate) fn prepared_as(&self, prepared: &Prepared<'_>) -> Result<Self> {
        let markers = prepared.markers.specs()?;
        let effects = match syntax::parse(&self.text) {
            Ok(tree) => Effects::of(&tree, &markers),
            Err(_) => Effects { has_markers: true, ..self.effects.clone() },
        };
        let result = (prepared.columns.count() > 0)
            .then(|| ResultShape::new(prepared.result_metadata_id, &prepared.columns));
        let (id, partition_key) = (prepared.id.into(), prepared.partition_key.clone());
        Ok(Self {
            text: self.text.clone(),
            effects,
            prepared: Some(
                Preparation { id, markers: Columns::new(markers), partition_key }.into(),
            ),
            result: result.transpose()?,
            rejection: Mutex::default(),
            used: AtomicBool::new(false),
        })
    }

    pub(crate) fn returning(&self, result: ResultShape) -> Self {
        Self {
            text: self.text.clone(),
            effects: self.effects.clone(),
            prepared: self.prepared.clone(),
            result: Some(result),
            rejection: Mutex::default(),
            used: AtomicBool::new(false),
        }
    }
}

impl ResultShape {
    pub(crate) fn new(id: &[u8], block: &ColumnBlock<'_>) -> Result<Self> {
        let columns = Columns::new(block.specs()?).into();
        Ok(Self { id: id.into(), block: block.borrowed().into_owned(), columns })
    }
}
