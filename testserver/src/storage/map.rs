use std::borrow::Borrow;
use std::ops::Bound;

use either::Either;

/// The most entries kept in a plain vector. Most partitions and collections are this small.
const FEW: usize = 16;

/// The entries in each node of a tree, which the first write after a snapshot copies.
const CHUNK: usize = 32;

/// A sorted map whose clones share their entries until one of them is changed.
#[derive(Clone, Debug)]
pub(super) enum Map<K: Ord + Clone, V: Clone> {
    Few(Vec<(K, V)>),
    Many(immutable_chunkmap::map::Map<K, V, CHUNK>),
}

impl<K: Ord + Clone, V: Clone> Default for Map<K, V> {
    fn default() -> Self {
        Self::Few(Vec::new())
    }
}

impl<K: Ord + Clone, V: Clone> Map<K, V> {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Few(entries) => entries.len(),
            Self::Many(tree) => tree.len(),
        }
    }

    pub(super) fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        match self {
            Self::Few(entries) => search(entries, key).ok().map(|index| &entries[index].1),
            Self::Many(tree) => tree.get(key),
        }
    }

    pub(super) fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        match self {
            Self::Few(entries) => search(entries, key).ok().map(|index| &mut entries[index].1),
            Self::Many(tree) => tree.get_mut_cow(key),
        }
    }

    pub(super) fn insert(&mut self, key: K, value: V) {
        match self {
            Self::Few(entries) => match search(entries, &key) {
                Ok(index) => entries[index].1 = value,
                Err(index) if entries.len() < FEW => {
                    if entries.is_empty() {
                        entries.reserve_exact(1);
                    }
                    entries.insert(index, (key, value));
                }
                Err(_) => *self = Self::Many(entries.drain(..).chain([(key, value)]).collect()),
            },
            Self::Many(tree) => drop(tree.insert_cow(key, value)),
        }
    }

    pub(super) fn remove(&mut self, key: &K) {
        match self {
            Self::Few(entries) => entries.retain(|(other, _)| other != key),
            Self::Many(tree) => drop(tree.remove_cow(key)),
        }
    }

    /// Lets `keep` change each entry between the bounds, and removes those for which it returns false.
    pub(super) fn retain<Q: Ord + ?Sized>(
        &mut self,
        from: Bound<&Q>,
        to: Bound<&Q>,
        mut keep: impl FnMut(&K, &mut V) -> bool,
    ) where
        K: Borrow<Q>,
    {
        let keys: Vec<K> = self.range(from, to).map(|(key, _)| key.clone()).collect();
        for key in keys {
            if self.get_mut(&key).is_some_and(|value| !keep(&key, value)) {
                self.remove(&key);
            }
        }
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (&K, &V)> {
        match self {
            Self::Few(entries) => Either::Left(entries.iter().map(|(key, value)| (key, value))),
            Self::Many(tree) => Either::Right(Box::new(tree.into_iter())),
        }
    }

    /// The entries between the bounds, to be read from one end or the other. Crossed bounds give none.
    pub(super) fn range<'a, Q: Ord + ?Sized>(
        &'a self,
        from: Bound<&'a Q>,
        to: Bound<&'a Q>,
    ) -> impl DoubleEndedIterator<Item = (&'a K, &'a V)>
    where
        K: Borrow<Q>,
    {
        let entries = match self {
            _ if crossed(from, to) => &[],
            // Its iterator is kilobytes large.
            Self::Many(tree) => return Either::Right(Box::new(tree.range::<Q, _>((from, to)))),
            Self::Few(entries) => {
                let below = |bound: &Q| entries.partition_point(|(key, _)| key.borrow() < bound);
                let up_to = |bound: &Q| entries.partition_point(|(key, _)| key.borrow() <= bound);
                let start = match from {
                    Bound::Included(key) => below(key),
                    Bound::Excluded(key) => up_to(key),
                    Bound::Unbounded => 0,
                };
                let end = match to {
                    Bound::Included(key) => up_to(key),
                    Bound::Excluded(key) => below(key),
                    Bound::Unbounded => entries.len(),
                };
                &entries[start..end]
            }
        };
        Either::Left(entries.iter().map(|(key, value)| (key, value)))
    }

    /// Hands over every entry, in order.
    pub(super) fn drain(self, mut take: impl FnMut(K, V)) {
        match self {
            Self::Few(entries) => entries.into_iter().for_each(|(key, value)| take(key, value)),
            Self::Many(tree) => {
                tree.into_iter().for_each(|(key, value)| take(key.clone(), value.clone()))
            }
        }
    }
}

impl<K: Ord + Clone, V: Clone + PartialEq> PartialEq for Map<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

fn search<K: Borrow<Q>, V, Q: Ord + ?Sized>(entries: &[(K, V)], key: &Q) -> Result<usize, usize> {
    entries.binary_search_by(|(other, _)| other.borrow().cmp(key))
}

fn crossed<Q: Ord + ?Sized>(from: Bound<&Q>, to: Bound<&Q>) -> bool {
    match (from, to) {
        (Bound::Included(from), Bound::Included(to)) => from > to,
        (
            Bound::Included(from) | Bound::Excluded(from),
            Bound::Included(to) | Bound::Excluded(to),
        ) => from >= to,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn behaves_as_a_btree_map_at_every_size() {
        for seed in 0..12 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (mut map, mut model) = (Map::default(), BTreeMap::new());
            let keys = 4 << seed;
            for step in 0..3_000 {
                let (low, high) = (rng.u32(..keys), rng.u32(..keys));
                if rng.u8(..4) == 0 {
                    map.remove(&low);
                    model.remove(&low);
                } else {
                    map.insert(low, step);
                    model.insert(low, step);
                }
                let bound = |key, kind| {
                    [Bound::Included(key), Bound::Excluded(key), Bound::Unbounded][kind]
                };
                let (from, to) = (bound(&low, rng.usize(..3)), bound(&high, rng.usize(..3)));
                let expected =
                    if crossed(from, to) { model.range(0..0) } else { model.range((from, to)) };
                assert!(map.range(from, to).take(40).eq(expected.clone().take(40)), "seed {seed}");
                assert!(
                    map.range(from, to).rev().take(40).eq(expected.rev().take(40)),
                    "seed {seed}"
                );
            }
            assert!(map.iter().eq(&model) && map.len() == model.len(), "seed {seed}");
        }
    }
}
