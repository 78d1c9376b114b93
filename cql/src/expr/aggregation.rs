//! Selectors taken apart into what reads rows and what is computed from that.

use super::Expr;
use super::tree::Kind;

/// A selection that gives one row for a group of rows.
#[derive(Clone, Debug)]
pub struct Aggregation {
    /// The parts of the selectors that read rows: aggregate calls, and the columns outside them.
    pub(super) inputs: Vec<Expr>,
    /// The selectors, with [`Kind::Gathered`] in the place of each input.
    pub(super) outputs: Vec<Expr>,
}

impl Aggregation {
    /// Prepares `selectors` for groups. What is outside an aggregate call comes from a group's first row.
    pub fn new(selectors: &[Expr]) -> Self {
        let mut inputs = Vec::new();
        let outputs = selectors.iter().map(|selector| lift_inputs(selector, &mut inputs)).collect();
        Self { inputs, outputs }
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
