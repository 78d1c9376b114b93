//! A small cache that is read without a lock.

use std::sync::OnceLock;

/// A list that only grows. Its keys stand for Rust types, so the program bounds its length.
pub(crate) struct Cache<K, V>(OnceLock<Box<Entry<K, V>>>);

struct Entry<K, V> {
    key: K,
    value: V,
    next: Cache<K, V>,
}

impl<K: Copy + PartialEq, V> Cache<K, V> {
    /// An empty cache.
    pub(crate) const fn empty() -> Self {
        Self(OnceLock::new())
    }

    #[inline]
    pub(crate) fn get(&self, key: K) -> Option<&V> {
        let mut entry = self.0.get()?;
        while entry.key != key {
            entry = entry.next.0.get()?;
        }
        Some(&entry.value)
    }

    /// Adds a value, unless another thread has just added one for the key.
    #[cold]
    pub(crate) fn insert(&self, key: K, value: V) -> &V {
        let mut new = Some(Box::new(Entry { key, value, next: Self::empty() }));
        let mut link = self;
        loop {
            let entry = link.0.get_or_init(|| new.take().expect("an entry is linked only once"));
            if entry.key == key {
                return &entry.value;
            }
            link = &entry.next;
        }
    }
}
