//! The ratios as bars.

use crate::report::{Row, Section, Target, figure};

const LINE: usize = 18;
const LABELS: f64 = 430.0;
const BARS: f64 = 400.0;

const STYLE: &str = "text{font:12px sans-serif;fill:#222}.title{font-weight:bold}\
    .label{text-anchor:end}.met{fill:#4c9ed9}.missed{fill:#e8964a}line{stroke:#222}.target{stroke:#c00;stroke-width:2}";

/// A bar for each row that has a ratio to reach. Each section has its own scale.
pub(crate) fn svg(sections: &[Section]) -> String {
    let legend =
        "Times cheaper than the best peer. Black: the spread of the rounds. Red: the target.";
    let mut lines = vec![format!(r#"<text x="8">{legend}</text>"#)];
    for section in sections {
        let longest = section.rows.iter().filter_map(reach).fold(0.0, f64::max);
        if longest > 0.0 {
            let title = format!(r#"<text class="title" x="8">{}</text>"#, escaped(&section.title));
            lines.extend([String::new(), title]);
            lines.extend(section.rows.iter().filter_map(|row| bar(row, BARS / longest)));
        }
    }
    let (width, height) = (LABELS + BARS + 60.0, (lines.len() + 1) * LINE);
    let placed = lines.iter().zip(1..).map(|(line, number)| {
        format!("<g transform=\"translate(0 {})\">{line}</g>\n", number * LINE)
    });
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\">\n\
         <style>{STYLE}</style>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
        placed.collect::<String>()
    )
}

fn target(row: &Row) -> Option<f64> {
    match row.target? {
        Target::Ratio(least) => Some(least),
        Target::Growth(_) | Target::Cost(_) => None,
    }
}

/// The largest ratio that the row's line shows.
fn reach(row: &Row) -> Option<f64> {
    Some(row.ratio()?.most().max(target(row)?))
}

fn bar(row: &Row, scale: f64) -> Option<String> {
    let (ratio, x) = (row.ratio()?, |value: f64| (LABELS + value * scale).round());
    let (median, least, most) = (ratio.median(), x(ratio.least()), x(ratio.most()));
    let class = if row.misses_target() { "missed" } else { "met" };
    let mut parts = vec![
        format!(r#"<text class="label" x="{}">{}</text>"#, LABELS - 8.0, escaped(&row.name)),
        format!(
            r#"<rect class="{class}" x="{LABELS}" y="-11" width="{}" height="13"/>"#,
            x(median) - LABELS
        ),
        format!(r#"<line x1="{least}" x2="{most}" y1="-4.5" y2="-4.5"/>"#),
        format!(r#"<text x="{}">{}</text>"#, x(reach(row)?) + 6.0, figure(median)),
    ];
    parts.extend(
        target(row)
            .map(x)
            .map(|at| format!(r#"<line class="target" x1="{at}" x2="{at}" y1="-12" y2="3"/>"#)),
    );
    Some(parts.concat())
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('`', "")
}
