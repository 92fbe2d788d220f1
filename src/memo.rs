//! Results that are worked out once and shared between threads.

use std::borrow::Borrow;
use std::convert::Infallible;
use std::hash::Hash;

use dashmap::DashMap;

/// No lock is held while a value is made, so two threads may both make it. It must not matter which is kept.
pub struct Memo<K, V>(DashMap<K, V, foldhash::fast::RandomState>);

impl<K: Eq + Hash, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(DashMap::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn get<Q>(&self, key: &Q, make: impl FnOnce() -> V) -> V
    where
        K: Borrow<Q>,
        Q: ToOwned<Owned = K> + Eq + Hash + ?Sized,
    {
        let Ok(value) = self.try_get(key, || Ok::<_, Infallible>(make()));
        value
    }

    pub fn try_get<Q, E>(&self, key: &Q, make: impl FnOnce() -> Result<V, E>) -> Result<V, E>
    where
        K: Borrow<Q>,
        Q: ToOwned<Owned = K> + Eq + Hash + ?Sized,
    {
        if let Some(known) = self.0.get(key) {
            return Ok(known.clone());
        }
        make().inspect(|value| _ = self.0.insert(key.to_owned(), value.clone()))
    }
}
