//! Helenus beside its peers. `benches/run` builds what this needs and starts it.

mod cassandra;
mod chart;
mod driver;
mod measure;
mod process;
mod report;
mod server;

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::cassandra::Cassandra;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Measures Helenus beside its peers, and prints tables of ratios in Markdown.
#[derive(Parser)]
struct Flags {
    /// Run only the rows whose "section: name" contains one of these
    filters: Vec<String>,
    /// How often each contender is measured, in turns
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Leave out this contender; may be repeated
    #[arg(long, value_name = "NAME")]
    without: Vec<String>,
    /// Start real Cassandra on this free port, for the rows that need it
    #[arg(long, value_name = "PORT")]
    cassandra: Option<u16>,
    /// Write a chart of the ratios to this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(subcommand)]
    helper: Option<Helper>,
}

/// What this program does when it starts itself as another process.
#[derive(Subcommand)]
enum Helper {
    #[command(hide = true)]
    Serve(driver::ServerFlags),
}

impl Flags {
    fn wants(&self, section: &str, row: &str) -> bool {
        let name = format!("{section}: {row}");
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }
}

fn main() -> Outcome {
    let flags = Flags::parse();
    if let Some(Helper::Serve(server)) = &flags.helper {
        return driver::serve(server);
    }
    let real = flags.cassandra.map(Cassandra::start).transpose()?;
    let mut sections = driver::report(&flags, real.as_ref())?;
    sections.extend(server::report(&flags, real.as_ref())?);
    drop(real);
    sections.retain(|section| !section.rows.is_empty());
    if sections.is_empty() && !server::wants_debug_startup(&flags) {
        return Err("no row matches the filters; those on real Cassandra need --cassandra".into());
    }
    sections.iter().for_each(|section| println!("{section}"));
    if let Some(path) = &flags.chart {
        std::fs::write(path, chart::svg(&sections))?;
    }
    server::print_debug_startup(&flags)
}
