//! A map from names whose clones share their entries.

use std::sync::Arc;

/// A server keeps many versions of a schema, so a change copies only a path through the tree.
#[cfg(feature = "server")]
pub(super) type Names<V> = rpds::RedBlackTreeMapSync<Arc<str>, V>;

/// A macro builds one schema once, where copying on a change costs less than compiling that tree.
#[cfg(not(feature = "server"))]
#[derive(Clone, Debug)]
pub(super) struct Names<V>(Arc<std::collections::BTreeMap<Arc<str>, V>>);

#[cfg(not(feature = "server"))]
const _: () = {
    impl<V: Clone> Names<V> {
        pub(super) fn insert_mut(&mut self, name: Arc<str>, value: V) {
            Arc::make_mut(&mut self.0).insert(name, value);
        }

        pub(super) fn remove_mut(&mut self, name: &(impl AsRef<str> + ?Sized)) -> bool {
            Arc::make_mut(&mut self.0).remove(name.as_ref()).is_some()
        }

        pub(super) fn get_mut(&mut self, name: &(impl AsRef<str> + ?Sized)) -> Option<&mut V> {
            Arc::make_mut(&mut self.0).get_mut(name.as_ref())
        }
    }

    impl<V> FromIterator<(Arc<str>, V)> for Names<V> {
        fn from_iter<I: IntoIterator<Item = (Arc<str>, V)>>(entries: I) -> Self {
            Self(Arc::new(entries.into_iter().collect()))
        }
    }

    impl<V> Default for Names<V> {
        fn default() -> Self {
            Self(Arc::default())
        }
    }

    impl<V> std::ops::Deref for Names<V> {
        type Target = std::collections::BTreeMap<Arc<str>, V>;

        fn deref(&self) -> &Self::Target {
            &self.0
        }
    }
};
