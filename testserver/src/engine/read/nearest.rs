//! `ORDER BY .. ANN OF`, answered exactly: every row that the query chooses is compared with the vector.

use helenus_cql::analyse::select::Ranking;
use helenus_protocol::{Consistency, ServerError, quote_identifier};

use super::Result;
use super::output::Output;
use super::query::{NO_LIMIT, Query};
use super::scan::{Flow, Scan};
use crate::engine::{Context, Rows};
use crate::index::Vector;
use crate::replica;

/// The greatest `LIMIT` of a search.
const MOST_NEIGHBOURS: u32 = 1_000;

/// Checks what is known only at execution, and returns the level at which the search really runs.
pub(super) fn check(query: &Query<'_>, context: &mut Context<'_>) -> Result<Consistency> {
    let level = context.consistency;
    let refuse = |cause: &str| Err(ServerError::invalid(format!("ORDER BY .. ANN OF {cause}")));
    if query.select.grouping.is_some() {
        return refuse("cannot be combined with an aggregate or GROUP BY");
    }
    if level.is_serial() {
        return refuse(&format!("cannot be run at consistency {level}; use ONE or LOCAL_ONE"));
    }
    if query.per_partition_limit != NO_LIMIT {
        return refuse("cannot have a PER PARTITION LIMIT");
    }
    if query.limit == NO_LIMIT || query.limit > MOST_NEIGHBOURS && !query.is_empty() {
        return refuse(&format!("needs a LIMIT of at most {MOST_NEIGHBOURS}"));
    }
    let lowered = if level.is_local() { Consistency::LocalOne } else { Consistency::One };
    if lowered != level {
        context.warnings.push(format!(
            "A search by ANN OF reads one replica, so it ran at {lowered} and not at {level}"
        ));
    }
    if let Some(size) = context.page_size.filter(|size| *size < query.limit as usize) {
        let limit = query.limit;
        context.warnings.push(format!(
            "A search by ANN OF is not paged, so the page size of {size} was raised to {limit}"
        ));
    }
    Ok(lowered)
}

pub(super) fn search(
    ranking: &Ranking,
    query: &Query<'_>,
    scan: &mut Scan<'_>,
    context: &Context<'_>,
) -> Result<Rows> {
    let name = quote_identifier(&ranking.column.name);
    let wanted = ranking.vector.eval(context)?;
    let Some(wanted) = wanted.bytes() else {
        return Err(ServerError::invalid(format!(
            "The value after {name} ANN OF is null or unset: give it a vector"
        )));
    };
    if let Some(fault) = Vector(wanted).fault(ranking.similarity).filter(|_| !query.is_empty()) {
        return Err(replica::read_fault(
            format!("{name} cannot be searched for this vector: {fault}"),
            context,
        ));
    }

    let mut ranked = Vec::new();
    scan.run(None, |found| {
        if let Some(vector) = found.get(&ranking.column).filter(|_| found.row.is_some()) {
            ranked.push((ranking.similarity.score(wanted, &vector), found));
        }
        Ok(Flow::NextRow)
    })?;

    ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let mut output = Output::new(query.select, context);
    ranked.iter().take(query.limit as usize).try_for_each(|(_, found)| output.row(found))?;
    Ok(output.finish(query.limit, None))
}
