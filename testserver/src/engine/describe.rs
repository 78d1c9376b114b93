//! `DESCRIBE`.

use std::collections::BTreeMap;

use helenus_cql::Diagnostic;
use helenus_cql::schema::{Keyspace, Origin, Part, Schema, keyspace_of};
use helenus_cql::syntax::{Describe, Described, Name, QualifiedName, Span};
use helenus_protocol::value::{write_elements, write_entries};
use helenus_protocol::{ColumnSpec, CqlType, ServerError, quote_identifier};

use super::{Context, Database, Failure, Rows};
use crate::cluster::{CLUSTER_NAME, Cluster};
use crate::system::PARTITIONER;

pub(super) fn describe(
    database: &Database,
    Describe { subject, internals }: &Describe,
    keyspace: Option<&str>,
    context: &mut Context<'_>,
) -> Result<Rows, Failure> {
    let describer = Describer { schema: database.schema(), in_use: keyspace };
    let page = Page::new(database.schema(), context)?;
    if *subject == Described::Cluster {
        return Ok(cluster(context.coordinator.cluster, describer.in_use().transpose()?, &page));
    }
    let is_listing = matches!(
        subject,
        Described::Keyspaces | Described::Tables | Described::Types | Described::Functions
    );
    let names = ["keyspace_name", "type", "name"]
        .into_iter()
        .chain((!is_listing).then_some("create_statement"));
    let columns = names.map(|name| column(name, CqlType::Text)).collect();
    Ok(page.rows(columns, describer.parts(subject)?, |part| {
        let cells =
            [&*quote_identifier(part.keyspace()), kind(part), &*quote_identifier(part.name())]
                .map(str::to_owned);
        cells
            .into_iter()
            .chain((!is_listing).then(|| part.to_cql(*internals)))
            .map(String::into_bytes)
            .collect()
    }))
}

struct Describer<'a> {
    schema: &'a Schema,
    in_use: Option<&'a str>,
}

impl<'a> Describer<'a> {
    fn parts(&self, subject: &Described) -> helenus_cql::Result<Vec<Part<'a>>> {
        Ok(match subject {
            Described::Cluster => Vec::new(),
            Described::Keyspaces => self.keyspaces().map(Part::Keyspace).collect(),
            Described::Schema { full } => self
                .keyspaces()
                .filter(|keyspace| *full || keyspace.origin == Origin::User)
                .flat_map(Keyspace::parts)
                .collect(),
            Described::Tables => self.listing(Keyspace::base_tables)?,
            Described::Types => {
                self.listing(|keyspace| Part::by_name(keyspace.udts().map(|udt| Part::Type(udt))))?
            }
            Described::Functions => self.listing(|_| Vec::new())?,
            Described::Keyspace { name, only } => {
                let named = name
                    .as_ref()
                    .map(|name| self.schema.resolve_keyspace(name))
                    .or_else(|| self.in_use());
                let keyspace = named.ok_or_else(|| {
                    Diagnostic::invalid(Span::default(), "Name the keyspace, or USE one")
                })??;
                if *only { vec![Part::Keyspace(keyspace)] } else { keyspace.parts() }
            }
            Described::Table(name) => self.table(name)?,
            Described::View(name) => vec![Part::Table(self.home(name)?.resolve_view(&name.name)?)],
            Described::Type(name) => vec![Part::Type(self.home(name)?.resolve_udt(&name.name)?)],
            Described::Index(name) => {
                let (table, index) = self.home(name)?.resolve_index(&name.name)?;
                vec![Part::Index(table, index)]
            }
            Described::Function(name) => {
                return Err(Diagnostic::unsupported(
                    name.span(),
                    "user-defined functions and aggregates",
                ));
            }
            Described::Any(name) => self.parts(&self.guess(name)?)?,
        })
    }

    fn in_use(&self) -> Option<helenus_cql::Result<&'a Keyspace>> {
        self.in_use.map(|text| {
            self.schema.resolve_keyspace(&Name { text: text.to_owned(), span: Span::default() })
        })
    }

    fn home(&self, name: &QualifiedName) -> helenus_cql::Result<&'a Keyspace> {
        self.schema.resolve_keyspace(&keyspace_of(name, self.in_use)?)
    }

    fn keyspaces(&self) -> impl Iterator<Item = &'a Keyspace> {
        let mut keyspaces: Vec<_> = self.schema.keyspaces().collect();
        keyspaces.sort_by_cached_key(|keyspace| keyspace.name.to_lowercase());
        keyspaces.into_iter()
    }

    /// Something of the keyspace in use, or else of every keyspace.
    fn listing(
        &self,
        list: fn(&'a Keyspace) -> Vec<Part<'a>>,
    ) -> helenus_cql::Result<Vec<Part<'a>>> {
        Ok(self
            .in_use()
            .transpose()?
            .map_or_else(|| self.keyspaces().flat_map(list).collect(), list))
    }

    fn table(&self, name: &QualifiedName) -> helenus_cql::Result<Vec<Part<'a>>> {
        let keyspace = self.home(name)?;
        let table = keyspace.resolve_table(&name.name)?;
        if table.view.is_some() {
            return Err(Diagnostic::invalid(
                name.span(),
                format!("{table} is a view: use DESCRIBE MATERIALIZED VIEW"),
            ));
        }
        Ok(keyspace.table_parts(table))
    }

    /// What a bare name stands for.
    fn guess(&self, name: &QualifiedName) -> helenus_cql::Result<Described> {
        let text = &name.name.text;
        if name.keyspace.is_none()
            && (self.in_use.is_none() || self.schema.keyspace(text).is_some())
        {
            return Ok(Described::Keyspace { name: Some(name.name.clone()), only: false });
        }
        let keyspace = self.home(name)?;
        Ok(match (keyspace.table(text).map(|table| table.view.is_some()), keyspace.index(text)) {
            (None | Some(true), Some(_)) => Described::Index(name.clone()),
            (Some(true), None) => Described::View(name.clone()),
            _ => Described::Table(name.clone()),
        })
    }
}

fn kind(part: Part<'_>) -> &'static str {
    match part {
        Part::Keyspace(_) => "keyspace",
        Part::Type(_) => "type",
        Part::Table(table) if table.view.is_some() => "materialized_view",
        Part::Table(_) => "table",
        Part::Index(..) => "index",
    }
}

fn column(name: &str, ty: CqlType) -> ColumnSpec {
    ColumnSpec { keyspace: "system".into(), table: "describe".into(), name: name.into(), ty }
}

fn cluster(cluster: &Cluster, keyspace: Option<&Keyspace>, page: &Page) -> Rows {
    let partitioner = PARTITIONER.rsplit('.').next().unwrap_or_default();
    let mut columns =
        Vec::from(["cluster", "partitioner", "snitch"].map(|name| column(name, CqlType::Text)));
    let mut row = Vec::from([CLUSTER_NAME, partitioner, "DynamicEndpointSnitch"].map(Vec::from));
    if let Some(keyspace) = keyspace.filter(|keyspace| keyspace.origin == Origin::User) {
        columns.push(column(
            "range_ownership",
            CqlType::map(CqlType::Text, CqlType::list(CqlType::Text).with_frozen(true)),
        ));
        row.push(range_ownership(cluster, keyspace));
    }
    page.rows(columns, vec![row], |row| row)
}

/// The replicas of each range, by the token that ends it.
fn range_ownership(cluster: &Cluster, keyspace: &Keyspace) -> Vec<u8> {
    let ranges = cluster.ring().tokens().iter().enumerate().map(|(range, token)| {
        let replicas = cluster.ring().range_replicas(range, &keyspace.replication);
        let mut addresses = Vec::new();
        write_elements(
            replicas.iter().map(|node| format!("/{}", cluster.nodes()[*node].storage_address)),
            &mut addresses,
        );
        (token.0.to_string(), addresses)
    });
    let mut map = Vec::new();
    write_entries(ranges.collect::<BTreeMap<_, _>>(), &mut map);
    map
}

/// The part of a description that one request gets. A paging state holds the schema's version and an offset.
struct Page {
    version: [u8; 8],
    offset: usize,
    size: Option<usize>,
}

impl Page {
    fn new(schema: &Schema, context: &Context<'_>) -> Result<Self, ServerError> {
        let version = schema.version().to_be_bytes();
        let offset = |state: &[u8]| {
            Some(usize::from_be_bytes(state.strip_prefix(&version)?.try_into().ok()?))
        };
        let offset = context.paging_state.map_or(Some(0), offset).ok_or_else(|| {
            ServerError::invalid(
                "This page of DESCRIBE belongs to another version of the schema: start again from the first page",
            )
        })?;
        Ok(Self { version, offset, size: context.page_size })
    }

    fn rows<T>(
        &self,
        columns: Vec<ColumnSpec>,
        items: Vec<T>,
        cells: impl Fn(T) -> Vec<Vec<u8>>,
    ) -> Rows {
        let mut rows = Rows::new(columns);
        for item in items.into_iter().skip(self.offset).take(self.size.unwrap_or(usize::MAX)) {
            rows.push(cells(item).into_iter().map(Some));
        }
        if self.size == Some(rows.count) {
            rows.paging_state =
                Some([&self.version[..], &(self.offset + rows.count).to_be_bytes()].concat());
        }
        rows
    }
}
