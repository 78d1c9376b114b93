//! From an [`Expr`] to its value.

mod group;
mod metadata;
mod part;

use bytes::Bytes;
use helenus_protocol::ServerError;

pub use self::group::Group;
use super::literal::{assemble, unset_as_empty};
use super::tree::Kind;
use super::{Budget, Environment, Expr, Row, Value, bound};

type Result<T> = std::result::Result<T, ServerError>;

impl Expr {
    /// The value of a term. A bound value is validated, and its sets and maps are sorted.
    pub fn eval(&self, environment: &dyn Environment) -> Result<Value> {
        Evaluator::new(environment, None).eval(self)
    }

    /// The value of a selector that is no aggregate.
    pub fn eval_row(&self, environment: &dyn Environment, row: &dyn Row) -> Result<Value> {
        Evaluator::new(environment, Some(row)).selected(self)
    }

    /// Fails if a selector would fail whatever the rows hold, which it does even when there are none.
    pub fn check(&self, environment: &dyn Environment) -> Result<()> {
        if !self.reads_rows() {
            return self.eval(environment).map(drop);
        }
        self.operands.iter().try_for_each(|operand| operand.check(environment))?;
        let evaluator = Evaluator::new(environment, None);
        let mut fixed = self.operands.iter().filter(|operand| !operand.reads_rows());
        match &self.kind {
            Kind::Element | Kind::Slice => evaluator.keys(self).map(drop),
            Kind::Call(function) => {
                fixed.try_for_each(|operand| evaluator.argument(&function.name, operand).map(drop))
            }
            _ => Ok(()),
        }
    }
}

/// Everything that an expression may read.
struct Evaluator<'a> {
    environment: &'a dyn Environment,
    row: Option<&'a dyn Row>,
    gathered: &'a [Value],
    budget: Budget,
}

impl<'a> Evaluator<'a> {
    fn new(environment: &'a dyn Environment, row: Option<&'a dyn Row>) -> Self {
        Self { environment, row, gathered: &[], budget: Budget::default() }
    }

    fn eval(&self, expr: &Expr) -> Result<Value> {
        let value = self.compute(expr)?;
        self.budget.spend(value.bytes()).map_err(ServerError::invalid)?;
        Ok(value)
    }

    fn compute(&self, expr: &Expr) -> Result<Value> {
        let operands = expr.operands.iter();
        match &expr.kind {
            Kind::Constant(value) => Ok(value.clone()),
            Kind::Marker(index, name) => {
                bound::value(self.environment.values().get(*index), name, &expr.ty)
            }
            Kind::Column(column) => Ok(self.row.and_then(|row| row.value(*column)).into()),
            Kind::Gathered(index) => Ok(self.gathered.get(*index).cloned().unwrap_or(Value::Null)),
            Kind::Hint => self.eval(&expr.operands[0]),
            Kind::Metadata(metadata) => {
                self.metadata(*metadata, &expr.operands[0]).map(Value::from)
            }
            Kind::Element | Kind::Slice | Kind::Field(_) => self.part(expr).map(Value::from),
            Kind::Literal(place) => {
                let values = operands.map(|operand| self.eval(operand)).collect::<Result<_>>()?;
                assemble(&expr.ty, values, *place).map_err(ServerError::invalid)
            }
            Kind::Call(function) => {
                let arguments = operands.map(|operand| self.argument(&function.name, operand));
                function
                    .call(&arguments.collect::<Result<Vec<_>>>()?, self.environment)
                    .map(Value::from)
            }
        }
    }

    /// A result has no way to say unset, and holds an empty value for it.
    fn selected(&self, expr: &Expr) -> Result<Value> {
        self.eval(expr).map(|value| unset_as_empty(value).into())
    }

    fn argument(&self, function: &str, operand: &Expr) -> Result<Option<Bytes>> {
        match self.eval(operand)? {
            Value::Unset => {
                Err(ServerError::invalid(format!("an argument of {function} cannot be left unset")))
            }
            value => Ok(value.into_bytes()),
        }
    }
}
