//! Types.

use helenus_protocol::CqlType;

use super::Parser;
use crate::syntax::lexer::TokenKind;
use crate::syntax::{ConstantKind, Type, TypeKind};
use crate::{Diagnostic, Result};

impl Parser<'_> {
    pub(super) fn at_native_type(&self) -> bool {
        CqlType::from_native_name(self.text_at(0)).is_some()
    }

    pub(super) fn native_type(&mut self) -> Result<CqlType> {
        let native = CqlType::from_native_name(self.text_at(0)).ok_or_else(|| {
            let names = CqlType::natives().filter_map(CqlType::native_name);
            self.unexpected("a native type such as int or text").suggest(self.text_at(0), names)
        })?;
        self.advance();
        Ok(native)
    }

    pub(super) fn ty(&mut self) -> Result<Type> {
        let (kind, span) = self.spanned(Self::type_kind)?;
        Ok(Type { kind, span })
    }

    fn type_kind(&mut self) -> Result<TypeKind> {
        if self.kind_at(0) == TokenKind::Constant(ConstantKind::String) {
            let (class, span) = self.spanned(Self::string)?;
            self.classes.push((class.clone(), span));
            Ok(TypeKind::Custom(class))
        } else if self.is(1, "<") || self.at("SET") {
            self.nested(Self::generic_type)
        } else if self.at_native_type() && !self.is(1, ".") {
            self.native_type().map(TypeKind::Native)
        } else {
            Ok(TypeKind::Udt(Box::new(self.udt_name()?)))
        }
    }

    fn generic_type(&mut self) -> Result<TypeKind> {
        type Parameters<'a> = fn(&mut Parser<'a>) -> Result<TypeKind>;
        let generics: [(&str, Parameters<'_>); 6] = [
            ("list", |parser| Ok(TypeKind::List(parser.boxed_type()?))),
            ("set", |parser| Ok(TypeKind::Set(parser.boxed_type()?))),
            ("map", |parser| Ok(TypeKind::Map(parser.first_parameter()?, parser.boxed_type()?))),
            ("tuple", |parser| Ok(TypeKind::Tuple(parser.separated(",", Self::ty)?))),
            ("vector", |parser| {
                Ok(TypeKind::Vector(parser.first_parameter()?, parser.integer("a dimension")?))
            }),
            ("frozen", Self::frozen),
        ];
        let Some(parameters) = self.eat_one_of(&generics) else {
            let refusal = self.unexpected("list, set, map, tuple, vector or frozen before `<`");
            return Err(refusal.suggest(self.text_at(0), generics.map(|(name, _)| name)));
        };
        self.between("<", ">", parameters)
    }

    fn boxed_type(&mut self) -> Result<Box<Type>> {
        self.ty().map(Box::new)
    }

    fn first_parameter(&mut self) -> Result<Box<Type>> {
        let ty = self.boxed_type()?;
        self.expect(",")?;
        Ok(ty)
    }

    fn frozen(&mut self) -> Result<TypeKind> {
        let inner = self.boxed_type()?;
        if matches!(inner.kind, TypeKind::Native(_) | TypeKind::Custom(_)) {
            let message =
                "Only collections, tuples and user-defined types can be frozen: leave out frozen<>";
            return Err(Diagnostic::syntax(inner.span, message));
        }
        Ok(TypeKind::Frozen(inner))
    }

    /// Takes `(type)` if that is next and `operand_follows` it; otherwise the parenthesis opens a tuple.
    pub(super) fn hint(&mut self, operand_follows: fn(&Self, usize) -> bool) -> Option<Type> {
        if !(self.is(2, ")") || self.is(2, "<") || self.is(2, ".")) {
            return None;
        }
        let (start, classes) = (self.next, self.classes.len());
        let hint = self.between("(", ")", Self::ty).ok().filter(|_| operand_follows(self, 0));
        if hint.is_none() {
            self.next = start;
            self.classes.truncate(classes);
        }
        hint
    }
}
