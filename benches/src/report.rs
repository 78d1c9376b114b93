//! Tables of ratios, in Markdown.

use std::fmt;

use crate::measure::Samples;

/// One table.
pub(crate) struct Section {
    pub(crate) title: String,
    pub(crate) rows: Vec<Row>,
}

/// A cost for each contender, so less is better.
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) unit: &'static str,
    /// Helenus first.
    pub(crate) costs: Vec<(&'static str, Samples)>,
    pub(crate) target: Option<Target>,
}

#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// The least that [`Row::ratio`] should be.
    Ratio(f64),
    /// What it should stay below, where the costs are those of two sizes.
    Growth(f64),
    /// What Helenus's own cost should stay below.
    Cost(f64),
}

impl Row {
    /// How many times Helenus's cost goes into that of the best other contender.
    pub(crate) fn ratio(&self) -> Option<Samples> {
        let ((_, ours), others) = self.costs.split_first()?;
        let ratios = others.iter().map(|(_, theirs)| theirs.over(ours));
        ratios.min_by(|one, other| one.median().total_cmp(&other.median()))
    }

    pub(crate) fn misses_target(&self) -> bool {
        self.target.is_some_and(|target| match target {
            Target::Ratio(least) => self.ratio().is_some_and(|ratio| ratio.median() < least),
            Target::Growth(most) => self.ratio().is_some_and(|ratio| ratio.median() >= most),
            Target::Cost(most) => self.costs[0].1.median() >= most,
        })
    }

    fn cost_cell(&self, contender: &str) -> String {
        let cost = self.costs.iter().find(|(name, _)| *name == contender);
        cost.map(|(_, samples)| figure(samples.median())).unwrap_or_default()
    }

    fn ratio_cell(&self) -> String {
        let Some(ratio) = self.ratio() else { return String::new() };
        let [median, least, most] = [ratio.median(), ratio.least(), ratio.most()].map(figure);
        format!("**{median}** ({least} to {most})")
    }

    fn target_cell(&self) -> String {
        let verdict = if self.misses_target() { ", missed" } else { "" };
        match self.target {
            Some(Target::Ratio(least)) => format!("{least}{verdict}"),
            Some(Target::Growth(most)) => format!("under {most}{verdict}"),
            Some(Target::Cost(most)) => format!("under {most} {}{verdict}", self.unit),
            None => String::new(),
        }
    }
}

/// Three significant digits, or a whole number.
pub(crate) fn figure(value: f64) -> String {
    let decimals = [99.95, 9.995, 0.9995, 0.09995].iter().filter(|&&step| value < step).count();
    format!("{value:.decimals$}")
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut contenders = Vec::new();
        for (name, _) in self.rows.iter().flat_map(|row| &row.costs) {
            if !contenders.contains(name) {
                contenders.push(*name);
            }
        }
        writeln!(f, "### {}\n", self.title)?;
        writeln!(f, "| Workload | Unit | {} | Ratio | Target |", contenders.join(" | "))?;
        writeln!(f, "|---|---|{}", "--:|".repeat(contenders.len() + 2))?;
        self.rows.iter().try_for_each(|row| {
            let costs: Vec<_> = contenders.iter().map(|name| row.cost_cell(name)).collect();
            let (costs, ratio, target) = (costs.join(" | "), row.ratio_cell(), row.target_cell());
            writeln!(f, "| {} | {} | {costs} | {ratio} | {target} |", row.name, row.unit)
        })
    }
}
