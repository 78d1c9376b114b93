//! The option `replication`.

use std::collections::BTreeSet;

use helenus_protocol::Replication;

use super::settings::{self, Reason, Rule, Settings, find_class, unknown};

const PACKAGE: &str = "org.apache.cassandra.locator.";
const FACTOR: &str = "replication_factor";
/// The datacenter of a node that was not given one.
const DEFAULT_DATACENTER: &str = "datacenter1";

type Strategy = fn(&mut Settings, &Settings, &[&str]) -> Result<(), Reason>;
const STRATEGIES: [(&str, Strategy); 2] =
    [("NetworkTopologyStrategy", by_datacenter), ("SimpleStrategy", simple)];

/// A keyspace's replication, as it is stored and as it is used.
pub(crate) struct Replicas {
    pub(crate) settings: Settings,
    pub(crate) replication: Replication,
}

impl Replicas {
    /// The replication of a system keyspace: so many replicas, or else a copy for each node.
    pub(crate) fn of_system(factor: Option<&str>) -> Self {
        Self::stored(match factor {
            Some(factor) => settings::settings([
                ("class", &format!("{PACKAGE}SimpleStrategy")),
                (FACTOR, factor),
            ]),
            None => settings::settings([("class", &format!("{PACKAGE}LocalStrategy"))]),
        })
    }

    /// Checks `given` against the datacenters of the `nodes`, and fills its gaps from the `previous` settings.
    pub(crate) fn new(
        given: &Settings,
        previous: &Settings,
        nodes: &[&str],
    ) -> Result<Self, Reason> {
        let (class, strategy) = find_class(given, PACKAGE, &STRATEGIES)?;
        let without_class = |settings: &Settings| {
            let mut settings = settings.clone();
            settings.remove("class");
            settings
        };
        let mut settings = without_class(given);
        strategy(&mut settings, &without_class(previous), nodes)?;
        if let Some((key, factor)) = settings.iter().find(|(_, factor)| !is_factor(factor)) {
            return Err(format!(
                "'{key}' must be a number of replicas, none of them transient, not '{factor}'"
            ));
        }
        settings.insert("class".to_owned(), format!("{PACKAGE}{class}"));
        Ok(Self::stored(settings))
    }

    fn stored(settings: Settings) -> Self {
        Self {
            replication: Replication::from_options(
                settings.iter().map(|(key, value)| (&**key, &**value)),
            ),
            settings,
        }
    }

    /// Whether `given` asks for the strategy that only the system may use.
    pub(crate) fn is_local(given: &Settings) -> bool {
        find_class(given, PACKAGE, &[("LocalStrategy", ())]).is_ok()
    }
}

fn is_factor(text: &str) -> bool {
    text.strip_suffix("/0").unwrap_or(text).parse().is_ok_and(|factor: i32| factor >= 0)
}

fn previous_factor(previous: &Settings) -> String {
    previous.get(FACTOR).map_or("1", String::as_str).to_owned()
}

fn simple(settings: &mut Settings, previous: &Settings, _nodes: &[&str]) -> Result<(), Reason> {
    settings.entry(FACTOR.to_owned()).or_insert_with(|| previous_factor(previous));
    settings::check(settings, &[&[(FACTOR, Rule::Any)]])
}

fn by_datacenter(
    settings: &mut Settings,
    previous: &Settings,
    nodes: &[&str],
) -> Result<(), Reason> {
    let known: BTreeSet<&str> = nodes.iter().copied().collect();
    let everywhere =
        if settings.is_empty() { Some(previous_factor(previous)) } else { settings.remove(FACTOR) };
    if let Some(factor) = everywhere {
        let factor = factor.parse::<i32>().map_or(factor, |number| number.to_string());
        let kept =
            previous.iter().filter(|(key, _)| *key != FACTOR).map(|(key, factor)| (&**key, factor));
        let datacenters =
            known.iter().copied().chain(known.is_empty().then_some(DEFAULT_DATACENTER));
        for (datacenter, factor) in kept.chain(datacenters.map(|datacenter| (datacenter, &factor)))
        {
            settings.entry(datacenter.to_owned()).or_insert_with(|| factor.clone());
        }
    }
    settings.retain(|_, factor| factor != "0");
    match settings
        .keys()
        .find(|datacenter| !known.is_empty() && !known.contains(datacenter.as_str()))
    {
        Some(datacenter) => Err(unknown("datacenter", datacenter, known.into_iter())),
        None if settings.is_empty() => Err("at least one datacenter needs a replica".to_owned()),
        None => Ok(()),
    }
}
