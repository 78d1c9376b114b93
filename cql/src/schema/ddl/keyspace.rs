//! `CREATE`, `ALTER` and `DROP KEYSPACE`.

use helenus_protocol::Replication;

use super::{Edit, Effect};
use crate::schema::options::{Properties, Replicas, Settings};
use crate::schema::{Keyspace, Origin};
use crate::syntax::Property;
use crate::{Diagnostic, Result};

pub(super) fn create(edit: &mut Edit<'_>, given: &[Property]) -> Result<()> {
    let given = edit.properties(given);
    let Some(replication) = given_replication(given)? else {
        let example = "{'class': 'NetworkTopologyStrategy', 'replication_factor': 3}";
        return Err(Diagnostic::invalid(
            edit.name.span,
            format!("A keyspace needs WITH replication = {example}"),
        ));
    };
    if edit.schema.keyspace(&edit.name.text).is_some() {
        let refusal = edit.duplicate(edit.name.span, format_args!("Keyspace {}", edit.name));
        return refusal.map_err(|refusal| edit.already_exists(refusal, ""));
    }
    let durable_writes = given.boolean("durable_writes")?.unwrap_or(true);
    let replicas = replicas(edit, given, replication, &Settings::new())?;
    edit.put_keyspace(Keyspace {
        durable_writes,
        ..Keyspace::new(&edit.name.text, Origin::User, replicas)
    });
    Ok(())
}

pub(super) fn alter(edit: &mut Edit<'_>, given: &[Property]) -> Result<()> {
    let given = edit.properties(given);
    let replication = given_replication(given)?.filter(|replication| !replication.is_empty());
    if edit.skips(|_| true) {
        return Ok(());
    }
    let before = edit.keyspace()?.clone();
    let mut after = before.clone();
    after.durable_writes = given.boolean("durable_writes")?.unwrap_or(before.durable_writes);
    if let Some(replication) = replication {
        let replicas = replicas(edit, given, replication, &before.replication_options)?;
        (after.replication, after.replication_options) = (replicas.replication, replicas.settings);
    }
    if after.replication.total() > before.replication.total() {
        edit.warnings
            .push("The new replicas start empty: run a full repair to fill them".to_owned());
    }
    if (after.durable_writes, &after.replication_options)
        != (before.durable_writes, &before.replication_options)
    {
        edit.put_keyspace(after);
    }
    Ok(())
}

pub(super) fn drop(edit: &mut Edit<'_>) -> Result<()> {
    if !edit.skips(|_| true) {
        edit.effects = edit.keyspace()?.tables().cloned().map(Effect::Dropped).collect();
        edit.remove_keyspace();
    }
    Ok(())
}

fn given_replication(given: Properties<'_>) -> Result<Option<&Settings>> {
    given.refuse_unknown(&["replication", "durable_writes"])?;
    match given.map("replication")? {
        Some(settings) if !settings.is_empty() && !settings.contains_key("class") => {
            Err(given
                .refuse("replication", "a 'class' is needed, such as 'NetworkTopologyStrategy'"))
        }
        settings => Ok(settings),
    }
}

fn replicas(
    edit: &mut Edit<'_>,
    given: Properties<'_>,
    settings: &Settings,
    previous: &Settings,
) -> Result<Replicas> {
    if Replicas::is_local(settings) {
        let message = "LocalStrategy is for the system alone: use NetworkTopologyStrategy";
        return Err(Diagnostic::invalid(given.span_of("replication"), message));
    }
    let nodes = edit.context.datacenters;
    let replicas = Replicas::new(settings, previous, nodes)
        .map_err(|reason| given.refuse("replication", reason))?;
    for (datacenter, factor) in factors(&replicas.replication) {
        let count = nodes
            .iter()
            .filter(|node| datacenter.is_none_or(|datacenter| datacenter == **node))
            .count();
        if count > 0 && factor > count {
            let place = datacenter.unwrap_or("the cluster");
            edit.warnings.push(format!(
                "Keyspace {} has replication factor {factor}, but {place} has only {count} node(s)",
                edit.name
            ));
        }
    }
    Ok(replicas)
}

/// The number of replicas in each datacenter, or in the whole cluster.
fn factors(replication: &Replication) -> Vec<(Option<&str>, usize)> {
    match replication {
        Replication::Simple(factor) => vec![(None, *factor)],
        Replication::NetworkTopology(factors) => {
            factors.iter().map(|(name, factor)| (Some(&**name), *factor)).collect()
        }
        Replication::Local => Vec::new(),
    }
}
