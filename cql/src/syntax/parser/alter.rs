//! `ALTER` and `DROP`.

use super::Parser;
use super::create::Object;
use crate::syntax::{DdlKind, Name, Renames, TableChange, TypeChange};
use crate::{Diagnostic, Result};

impl Parser<'_> {
    pub(super) fn alter(&mut self) -> Result<(DdlKind, bool)> {
        let (object, span) = self.spanned(Self::object)?;
        let lenient = self.if_exists()?;
        let kind = match object {
            Object::Keyspace => {
                DdlKind::AlterKeyspace(self.name("a keyspace")?, self.properties()?)
            }
            Object::Type => DdlKind::AlterType(self.udt_name()?, self.type_change()?),
            Object::Table => {
                DdlKind::AlterTable(self.qualified_name("a table")?, self.table_change()?)
            }
            Object::View => DdlKind::AlterView(self.qualified_name("a view")?, self.properties()?),
            Object::Index => {
                return Err(Diagnostic::syntax(
                    span,
                    "An index cannot be altered: drop it and create it again",
                ));
            }
        };
        Ok((kind, lenient))
    }

    pub(super) fn drop(&mut self) -> Result<(DdlKind, bool)> {
        if self.eat("FUNCTION") || self.eat("AGGREGATE") {
            let (lenient, name) = (self.if_exists()?, self.function_name()?);
            let types = if self.at("(") { self.bracketed("(", ")", Self::ty)? } else { Vec::new() };
            return Ok((DdlKind::DropFunction(name, types), lenient));
        }
        let object = self.object()?;
        let lenient = self.if_exists()?;
        let kind = match object {
            Object::Keyspace => DdlKind::DropKeyspace(self.name("a keyspace")?),
            Object::Type => DdlKind::DropType(self.udt_name()?),
            Object::Table => DdlKind::DropTable(self.qualified_name("a table")?),
            Object::Index => DdlKind::DropIndex(self.qualified_name("an index")?),
            Object::View => DdlKind::DropView(self.qualified_name("a view")?),
        };
        Ok((kind, lenient))
    }

    fn if_exists(&mut self) -> Result<bool> {
        self.eat_phrase(&["IF", "EXISTS"])
    }

    fn table_change(&mut self) -> Result<TableChange> {
        if self.eat("ADD") {
            Ok(TableChange::Add {
                lenient: self.if_not_exists()?,
                columns: self.one_or_several(Self::column_definition)?,
            })
        } else if self.eat("DROP") {
            self.refuse_compact_storage()?;
            Ok(TableChange::Drop {
                lenient: self.if_exists()?,
                columns: self.one_or_several(Self::new_column)?,
                timestamp: self
                    .after(&["USING", "TIMESTAMP"], |parser| parser.integer("a timestamp"))?,
            })
        } else if self.eat("RENAME") {
            self.renames(Self::new_column).map(TableChange::Rename)
        } else if self.eat("ALTER") {
            self.column_change()
        } else if self.at("WITH") {
            self.properties().map(TableChange::Options)
        } else {
            Err(self.unexpected("ADD, DROP, RENAME, ALTER or WITH"))
        }
    }

    fn column_change(&mut self) -> Result<TableChange> {
        let lenient = self.if_exists()?;
        let column = self.column()?;
        if !lenient && self.after(&["TYPE"], Self::ty)?.is_some() {
            return Ok(TableChange::Retype(column));
        }
        let mask = self.after(&["MASKED", "WITH"], Self::mask)?;
        if mask.is_none() && !self.eat_phrase(&["DROP", "MASKED"])? {
            return Err(self.unexpected("MASKED WITH or DROP MASKED"));
        }
        Ok(TableChange::Mask { column, mask, lenient })
    }

    fn type_change(&mut self) -> Result<TypeChange> {
        if self.eat("ADD") {
            Ok(TypeChange::Add {
                lenient: self.if_not_exists()?,
                field: self.field()?,
                ty: self.ty()?,
            })
        } else if self.eat("RENAME") {
            self.renames(Self::field).map(TypeChange::Rename)
        } else if self.eat("ALTER") {
            let field = self.field()?;
            self.expect("TYPE")?;
            self.ty().map(|_| TypeChange::Retype(field))
        } else {
            Err(self.unexpected("ADD or RENAME"))
        }
    }

    fn renames(&mut self, name: fn(&mut Self) -> Result<Name>) -> Result<Renames> {
        let lenient = self.if_exists()?;
        let pairs = self.separated("AND", |parser| {
            let old = name(parser)?;
            parser.expect("TO")?;
            Ok((old, name(parser)?))
        })?;
        Ok(Renames { pairs, lenient })
    }
}
