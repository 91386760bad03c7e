//! A hash table for the crate's own words. No capture adds a key to one, so it needs no defence
//! against keys chosen to collide, and FNV-1a is faster on short words than the default.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub type Table<V> = HashMap<&'static str, V, BuildHasherDefault<Fnv>>;

pub struct Fnv(u64);

impl Default for Fnv {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
