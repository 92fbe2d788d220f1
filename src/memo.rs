//! Results that are worked out once and shared between threads.

use std::convert::Infallible;
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;

use dashmap::DashMap;
use foldhash::quality::RandomState;

/// No lock is held while a value is made, so two threads may both make it. It must not matter which is kept.
///
/// Only a 128-bit digest of each key is kept: copying and comparing keys cost as much as the memo saved.
pub struct Memo<K: ?Sized, V> {
    values: DashMap<[u64; 2], V, RandomState>,
    seeds: [RandomState; 2],
    key: PhantomData<fn(&K)>,
}

impl<K: ?Sized, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self { values: DashMap::default(), seeds: Default::default(), key: PhantomData }
    }
}

impl<K: Hash + ?Sized, V: Clone> Memo<K, V> {
    pub fn get(&self, key: &K, make: impl FnOnce() -> V) -> V {
        self.get_if(key, |_| true, make)
    }

    /// A value that is known but does not hold is made again.
    pub fn get_if(&self, key: &K, holds: impl FnOnce(&V) -> bool, make: impl FnOnce() -> V) -> V {
        let Ok(value) = self.try_get_if(key, holds, || Ok::<_, Infallible>(make()));
        value
    }

    pub fn try_get<E>(&self, key: &K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        self.try_get_if(key, |_| true, make)
    }

    fn try_get_if<E>(
        &self,
        key: &K,
        holds: impl FnOnce(&V) -> bool,
        make: impl FnOnce() -> Result<V, E>,
    ) -> Result<V, E> {
        let digest = self.seeds.each_ref().map(|seed| seed.hash_one(key));
        if let Some(known) = self.values.get(&digest).map(|known| known.clone()).filter(holds) {
            return Ok(known);
        }
        make().inspect(|value| _ = self.values.insert(digest, value.clone()))
    }
}
