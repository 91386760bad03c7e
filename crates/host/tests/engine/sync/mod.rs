//! Several devices and one storage, whose faults are made to order. The real storages have a suite in `crates/sync`.

mod banks;
mod bills;
mod conflicts;
mod damage;
mod erasing;
mod faults;
mod lists;
mod matching_orders;
mod money;
mod money_model;
mod notes;
mod random_devices;
mod random_trips;
mod repeats;
mod reviews;
mod rolling_back;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Deref;

use qilife_sync::storage::{Address, Storage};
use qilife_sync::{Key, Link, Result, Synced, sync};
use qilife_vault::Merger;
use serde_json::Value;

use crate::support::Life;

const PASSPHRASE: &str = "four plain words";

#[derive(Default, Clone)]
struct MemoryStorage(RefCell<BTreeMap<String, Vec<u8>>>);

impl Storage for MemoryStorage {
    fn list(&self) -> Result<Vec<(String, u64)>> {
        Ok(self.0.borrow().iter().map(|(name, bytes)| (name.clone(), bytes.len() as u64)).collect())
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.borrow().get(name).cloned())
    }

    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        assert!(self.0.borrow_mut().insert(name.into(), bytes).is_none(), "{name} was written twice");
        Ok(())
    }

    fn delete(&self, name: &str) -> Result<()> {
        self.0.borrow_mut().remove(name);
        Ok(())
    }
}

impl MemoryStorage {
    /// Oldest first.
    fn packs(&self) -> Vec<String> {
        self.0.borrow().keys().filter(|name| name.ends_with(".pack")).cloned().collect()
    }

    fn newest(&self) -> String {
        self.packs().pop().expect("a pack")
    }
}

struct Device {
    life: Life,
    key: Key,
}

impl Deref for Device {
    type Target = Life;

    fn deref(&self) -> &Life {
        &self.life
    }
}

fn merger(life: &Life) -> Merger {
    Merger::open(life.dir.path(), qilife_authority::OWNER).expect("a vault")
}

fn address() -> Address {
    Address::Folder("shelf".into())
}

impl Device {
    fn first(store: &MemoryStorage) -> Self {
        let life = Life::on_a_tuesday();
        Self { key: Link::init(&mut merger(&life), address(), store, PASSPHRASE).expect("a start").1, life }
    }

    fn joining(store: &MemoryStorage, life: Life) -> Self {
        let device = Self {
            key: Link::join(&mut merger(&life), address(), store, PASSPHRASE).expect("a join").1,
            life,
        };
        device.sync(store);
        device
    }

    /// As a backup that is restored, or a folder that is copied.
    fn copy(&self) -> Self {
        let dir = tempfile::TempDir::new().expect("a folder");
        merger(self).copy_to(dir.path()).expect("a copy");
        let mut life = Life::in_folder(dir);
        life.at("2026-03-10 09:00");
        Self { life, key: self.key.clone() }
    }

    fn try_sync(&self, storage: &dyn Storage) -> Result<Synced> {
        let mut vault = merger(self);
        let mut link = Link::of(&vault)?.expect("a link");
        let synced = sync(&mut vault, &mut link, storage, &self.key, &mut |_| ());
        vault.conclude("", false)?;
        synced
    }

    #[track_caller]
    fn sync(&self, store: &MemoryStorage) -> Synced {
        self.try_sync(store).expect("a sync")
    }

    /// All that every device should agree on.
    fn everything(&self) -> Vec<String> {
        let tables = [
            "* FROM qibits",
            "* FROM ai_outputs",
            "* FROM disputes",
            "* FROM set_aside",
            "qibit_id, ai_output_id FROM inbox",
            "sha256 FROM blobs",
        ];
        let mut rows =
            [tables.map(|table| self.sql(&format!("SELECT {table}"))).concat(), self.ledger()].concat();
        rows.sort();
        rows
    }

    fn captured(&self) -> Vec<String> {
        self.sql("SELECT text FROM qibits ORDER BY text")
    }
}

/// Two devices that agree, after the first has accepted `texts`. Returns the id of each text's record.
fn pair<const N: usize>(texts: [&str; N]) -> (MemoryStorage, Device, Device, [Value; N]) {
    let store = MemoryStorage::default();
    let first = Device::first(&store);
    let records = texts.map(|text| first.say(text));
    first.sync(&store);
    let second = first.copy();
    (store, first, second, records)
}

/// Syncs each in turn until none has anything to send or take, and checks that they then agree.
#[track_caller]
fn settle(store: &MemoryStorage, devices: &[&Device]) {
    let is_quiet = |_: &u8| {
        devices
            .iter()
            .map(|device| device.sync(store))
            .filter(|synced| synced.sent + synced.received + synced.damaged > 0)
            .count()
            == 0
    };
    assert!((0..6).any(|round| is_quiet(&round)), "they never stop sending");
    for device in &devices[1..] {
        assert_eq!(device.everything(), devices[0].everything());
    }
}

/// A capture that waits on both devices.
fn waiting(text: &str) -> (MemoryStorage, Device, Device, Value) {
    let (store, a, b, []) = pair([]);
    let id = a.capture(text);
    settle(&store, &[&a, &b]);
    (store, a, b, id)
}
