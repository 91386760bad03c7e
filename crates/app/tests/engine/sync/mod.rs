//! Several devices and one storage, whose faults are made to order. The real storages have a suite in `crates/sync`.

mod bills;
mod conflicts;
mod faults;
mod random_devices;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Deref;

use qilife_sync::storage::{Address, Storage};
use qilife_sync::{Key, Link, Result, Synced, sync};
use qilife_vault::Merger;
use serde_json::{Value, json};

use crate::support::{Life, lines};

const PASSPHRASE: &str = "four plain words";

#[derive(Default, Clone)]
struct Shelf(RefCell<BTreeMap<String, Vec<u8>>>);

impl Storage for Shelf {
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

impl Shelf {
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
    Merger::open(life.dir.path()).expect("a vault")
}

fn address() -> Address {
    Address::Folder("shelf".into())
}

impl Device {
    fn first(shelf: &Shelf) -> Self {
        let life = Life::on_a_tuesday();
        Self { key: Link::init(&mut merger(&life), address(), shelf, PASSPHRASE).expect("a start").1, life }
    }

    fn joining(shelf: &Shelf, life: Life) -> Self {
        let device = Self {
            key: Link::join(&mut merger(&life), address(), shelf, PASSPHRASE).expect("a join").1,
            life,
        };
        device.sync(shelf);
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
    fn sync(&self, shelf: &Shelf) -> Synced {
        self.try_sync(shelf).expect("a sync")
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

    /// Each flag but the open loops, as its kind and its fixes in the order of their names.
    fn flags(&self) -> Vec<String> {
        let flags = self.look("flags");
        let line = |flag: &Value| {
            let mut fixes = lines(&flag["fixes"], "label");
            fixes.sort();
            format!("{}: {}", flag["kind"].as_str().unwrap_or_default(), fixes.join(" / "))
        };
        flags.as_array().into_iter().flatten().filter(|flag| flag["kind"] != "open_loop").map(line).collect()
    }

    /// Takes the fix of the first flag that has `label`.
    #[track_caller]
    fn choose(&self, label: &str) {
        let flags = self.look("flags");
        let with_fix = |flag: &'_ Value| {
            Some((flag.clone(), lines(&flag["fixes"], "label").iter().position(|own| own == label)? + 1))
        };
        let (flag, fix) = flags
            .as_array()
            .into_iter()
            .flatten()
            .find_map(with_fix)
            .unwrap_or_else(|| panic!("no {label} in {:?}", self.flags()));
        self.run("fix_flag", json!({ "id": flag["id"], "fix": fix }));
    }
}

/// Two devices that agree, after the first has accepted `texts`. Returns the id of each text's record.
fn pair<const N: usize>(texts: [&str; N]) -> (Shelf, Device, Device, [Value; N]) {
    let shelf = Shelf::default();
    let first = Device::first(&shelf);
    let records = texts.map(|text| first.say(text));
    first.sync(&shelf);
    let second = first.copy();
    (shelf, first, second, records)
}

/// Syncs each in turn until none has anything to send or take, and checks that they then agree.
#[track_caller]
fn settle(shelf: &Shelf, devices: &[&Device]) {
    let is_quiet = |_: &u8| {
        devices
            .iter()
            .map(|device| device.sync(shelf))
            .filter(|synced| synced.sent + synced.received + synced.damaged > 0)
            .count()
            == 0
    };
    assert!((0..6).any(|round| is_quiet(&round)), "they never stop sending");
    for device in &devices[1..] {
        assert_eq!(device.everything(), devices[0].everything());
    }
}
