//! Selectors over a group of rows.

use helenus_protocol::ServerError;

use super::{Evaluator, Result};
use crate::expr::function::Accumulator;
use crate::expr::tree::Kind;
use crate::expr::{Environment, Expr, Row, Value};

/// A selection that gives one row for a group of rows.
#[derive(Clone, Debug)]
pub struct Aggregation {
    /// The parts of the selectors that read rows: aggregate calls, and the columns outside them.
    inputs: Vec<Expr>,
    /// The selectors, with [`Kind::Gathered`] in the place of each input.
    outputs: Vec<Expr>,
}

impl Aggregation {
    /// Prepares `selectors` for groups. What is outside an aggregate call comes from a group's first row.
    pub fn new(selectors: &[Expr]) -> Self {
        let mut inputs = Vec::new();
        let outputs = selectors.iter().map(|selector| lift_inputs(selector, &mut inputs)).collect();
        Self { inputs, outputs }
    }

    /// A group that has no row yet.
    pub fn start(&self) -> Group<'_> {
        let slot = |input: &Expr| match &input.kind {
            Kind::Call(function) if let Some(aggregate) = function.aggregate() => {
                Slot::Aggregate(Accumulator::new(aggregate, function.returns.clone()))
            }
            _ => Slot::First(None),
        };
        Group { aggregation: self, slots: self.inputs.iter().map(slot).collect() }
    }
}

fn lift_inputs(expr: &Expr, inputs: &mut Vec<Expr>) -> Expr {
    let is_input = match &expr.kind {
        Kind::Call(function) => function.aggregate().is_some(),
        kind => matches!(kind, Kind::Column(_) | Kind::Metadata(_)),
    };
    if is_input {
        inputs.push(expr.clone());
        return Expr::new(expr.ty.clone(), Kind::Gathered(inputs.len() - 1), Vec::new());
    }
    let operands = expr.operands.iter().map(|operand| lift_inputs(operand, inputs)).collect();
    Expr::new(expr.ty.clone(), expr.kind.clone(), operands)
}

/// What has been gathered from the rows of one group.
#[derive(Clone, Debug)]
pub struct Group<'a> {
    aggregation: &'a Aggregation,
    slots: Vec<Slot>,
}

#[derive(Clone, Debug)]
enum Slot {
    First(Option<Value>),
    Aggregate(Accumulator),
}

impl Group<'_> {
    /// Takes in the group's next row.
    pub fn add(&mut self, environment: &dyn Environment, row: &dyn Row) -> Result<()> {
        let evaluator = Evaluator::new(environment, Some(row));
        for (slot, input) in self.slots.iter_mut().zip(&self.aggregation.inputs) {
            match (slot, input.operands.first()) {
                (Slot::First(Some(_)), _) => {}
                (Slot::First(first), _) => *first = Some(evaluator.eval(input)?),
                (Slot::Aggregate(accumulator), None) => {
                    accumulator.add(Default::default()).map_err(ServerError::invalid)?
                }
                (Slot::Aggregate(accumulator), Some(operand)) => {
                    if let Value::Bytes(bytes) = evaluator.selected(operand)? {
                        accumulator.add(bytes).map_err(ServerError::invalid)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The value of each selector.
    pub fn finish(self, environment: &dyn Environment) -> Result<Vec<Value>> {
        let gathered = self.slots.into_iter().map(|slot| match slot {
            Slot::First(first) => Ok(first.unwrap_or(Value::Null)),
            Slot::Aggregate(accumulator) => {
                accumulator.finish().map(Value::from).map_err(ServerError::invalid)
            }
        });
        let gathered = gathered.collect::<Result<Vec<_>>>()?;
        let evaluator = Evaluator { gathered: &gathered, ..Evaluator::new(environment, None) };
        self.aggregation.outputs.iter().map(|output| evaluator.selected(output)).collect()
    }
}
