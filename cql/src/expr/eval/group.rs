//! Selectors over a group of rows.

use helenus_protocol::ServerError;

use super::{Evaluator, Result};
use crate::expr::function::Accumulator;
use crate::expr::tree::Kind;
use crate::expr::{Aggregation, Environment, Expr, Row, Value};

impl Aggregation {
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
