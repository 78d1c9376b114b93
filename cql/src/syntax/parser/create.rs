//! `CREATE`.

use super::Parser;
use crate::syntax::{
    ColumnDefinition, CreateIndex, CreateTable, CreateView, DdlKind, IndexTarget, MaskCall, Name,
    PrimaryKey, QualifiedName,
};
use crate::{Diagnostic, Result};

/// What DDL can create, alter or drop.
#[derive(Clone, Copy)]
pub(super) enum Object {
    Keyspace,
    Type,
    Table,
    Index,
    View,
}

const OBJECTS: [(&str, Object); 6] = [
    ("KEYSPACE", Object::Keyspace),
    ("TYPE", Object::Type),
    ("TABLE", Object::Table),
    ("COLUMNFAMILY", Object::Table),
    ("INDEX", Object::Index),
    ("MATERIALIZED", Object::View),
];

impl Parser<'_> {
    pub(super) fn object(&mut self) -> Result<Object> {
        let object = self.eat_one_of(&OBJECTS).ok_or_else(|| {
            self.unexpected("KEYSPACE, TYPE, TABLE, INDEX or MATERIALIZED VIEW")
                .suggest(self.text_at(0), OBJECTS.map(|(word, _)| word))
        })?;
        if let Object::View = object {
            self.expect("VIEW")?;
        }
        Ok(object)
    }

    pub(super) fn create(&mut self) -> Result<(DdlKind, bool)> {
        let custom = self.is(1, "INDEX") && self.eat("CUSTOM");
        let object = self.object()?;
        let lenient = self.if_not_exists()?;
        let kind = match object {
            Object::Keyspace => {
                DdlKind::CreateKeyspace(self.name("a keyspace")?, self.properties()?)
            }
            Object::Type => self.create_type()?,
            Object::Table => DdlKind::CreateTable(self.create_table()?),
            Object::Index => DdlKind::CreateIndex(self.create_index(custom)?),
            Object::View => DdlKind::CreateView(Box::new(self.create_view()?)),
        };
        Ok((kind, lenient))
    }

    /// `(definition, definition)`, in which spare commas may follow any definition.
    fn definitions(&mut self, mut definition: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.expect("(")?;
        definition(self)?;
        while self.eat(",") {
            if !self.at(",") && !self.at(")") {
                definition(self)?;
            }
        }
        if self.eat(")") { Ok(()) } else { Err(self.unexpected("`,` or `)`")) }
    }

    fn create_type(&mut self) -> Result<DdlKind> {
        let name = self.udt_name()?;
        let mut fields = Vec::new();
        self.definitions(|parser| {
            fields.push((parser.field()?, parser.ty()?));
            Ok(())
        })?;
        Ok(DdlKind::CreateType(name, fields))
    }

    fn create_table(&mut self) -> Result<CreateTable> {
        let name = self.qualified_name("a table")?;
        let (mut columns, mut primary_keys) = (Vec::new(), Vec::new());
        self.definitions(|parser| {
            if parser.at("PRIMARY") {
                primary_keys.push(parser.primary_key()?);
                return Ok(());
            }
            let column = parser.column_definition()?;
            if let (true, span) = parser.spanned(|parser| parser.eat_phrase(&["PRIMARY", "KEY"]))? {
                primary_keys.push(PrimaryKey {
                    partition: vec![column.name.clone()],
                    clustering: Vec::new(),
                    span,
                });
            }
            columns.push(column);
            Ok(())
        })?;
        Ok(CreateTable { name, columns, primary_keys, with: self.table_properties()? })
    }

    pub(super) fn column_definition(&mut self) -> Result<ColumnDefinition> {
        let (name, ty, is_static) = (self.new_column()?, self.ty()?, self.eat("STATIC"));
        if self.at("NOT") || self.at("DEFAULT") {
            return Err(Diagnostic::syntax(
                self.span(),
                "CQL has no NOT NULL and no DEFAULT for columns: leave it out",
            ));
        }
        Ok(ColumnDefinition {
            name,
            ty,
            is_static,
            mask: self.after(&["MASKED", "WITH"], Self::mask)?,
        })
    }

    /// What follows `MASKED WITH`.
    pub(super) fn mask(&mut self) -> Result<MaskCall> {
        let span = self.span();
        if !self.is_call(0) && self.eat("DEFAULT") {
            let name = |text: &str| Name { text: text.to_owned(), span };
            let function =
                QualifiedName { keyspace: Some(name("system")), name: name("mask_default") };
            return Ok(MaskCall { function, arguments: Vec::new() });
        }
        Ok(MaskCall {
            function: self.function_name()?,
            arguments: self.bracketed("(", ")", Self::term)?,
        })
    }

    fn primary_key(&mut self) -> Result<PrimaryKey> {
        let start = self.span();
        ["PRIMARY", "KEY", "("].iter().try_for_each(|word| self.expect(word))?;
        let partition = self.one_or_several(Self::new_column)?;
        let clustering = self
            .after(&[","], |parser| parser.separated(",", Self::new_column))?
            .unwrap_or_default();
        self.expect(")")?;
        Ok(PrimaryKey { partition, clustering, span: self.since(start) })
    }

    /// `item` or `(item, item)`.
    pub(super) fn one_or_several<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if self.at("(") { self.parenthesized(item) } else { Ok(vec![item(self)?]) }
    }

    fn create_index(&mut self, custom: bool) -> Result<CreateIndex> {
        let name = if self.at("ON") { None } else { Some(self.name("an index")?) };
        self.expect("ON")?;
        Ok(CreateIndex {
            custom,
            name,
            table: self.qualified_name("a table")?,
            targets: self.bracketed("(", ")", Self::index_target)?,
            class: self.after(&["USING"], |parser| parser.spanned(Self::string))?,
            properties: if self.at("WITH") { self.properties()? } else { Vec::new() },
        })
    }

    fn index_target(&mut self) -> Result<(Name, Option<IndexTarget>)> {
        let targets = [
            ("VALUES", IndexTarget::Values),
            ("KEYS", IndexTarget::Keys),
            ("ENTRIES", IndexTarget::Entries),
            ("FULL", IndexTarget::Full),
        ];
        if self.is(1, "(")
            && let Some(target) = self.eat_one_of(&targets)
        {
            return Ok((self.between("(", ")", Self::column)?, Some(target)));
        }
        Ok((self.column()?, None))
    }

    fn create_view(&mut self) -> Result<CreateView> {
        let name = self.qualified_name("a view")?;
        self.expect("AS")?;
        self.expect("SELECT")?;
        Ok(CreateView {
            name,
            select: self.query()?,
            primary_key: self.primary_key()?,
            with: self.table_properties()?,
        })
    }
}
