//! What goes wrong with storage, and loses nothing.

use std::cell::Cell;

use automerge::transaction::Transactable;
use automerge::{AutoCommit, ROOT, ReadDoc};
use qilife_domain::ErrorCode;
use qilife_sync::storage::Storage;
use qilife_sync::{Link, Result, SyncError};
use qilife_vault::{KnownPack, Piece};
use serde_json::{Value, json};

use super::{Device, MemoryStorage, PASSPHRASE, address, merger, pair, settle};
use crate::support::{Life, THREE_THINGS, lines};

/// Fails one call, before or after it takes effect, and all that follow, as a lost connection or a kill does.
pub(super) struct Failing<'a> {
    pub inner: &'a dyn Storage,
    pub calls_left: Cell<i32>,
    pub takes_effect: bool,
}

impl Failing<'_> {
    fn call<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let left = self.calls_left.replace(self.calls_left.get() - 1);
        if left > 0 {
            return work();
        }
        (left == 0 && self.takes_effect).then(work).transpose()?;
        Err(SyncError::Unreachable("the line went dead".into()))
    }
}

impl Storage for Failing<'_> {
    fn list(&self) -> Result<Vec<(String, u64)>> {
        self.call(|| self.inner.list())
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.call(|| self.inner.get(name))
    }

    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        self.call(|| self.inner.put(name, bytes))
    }

    fn delete(&self, name: &str) -> Result<()> {
        self.call(|| self.inner.delete(name))
    }
}

/// Lists every file, and fails to give those whose names have one ending.
struct Withholding<'a>(&'a MemoryStorage, &'a str, fn() -> SyncError);

impl Storage for Withholding<'_> {
    fn list(&self) -> Result<Vec<(String, u64)>> {
        self.0.list()
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        if name.ends_with(self.1) { Err(self.2()) } else { self.0.get(name) }
    }

    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        self.0.put(name, bytes)
    }

    fn delete(&self, name: &str) -> Result<()> {
        self.0.delete(name)
    }
}

fn denied() -> SyncError {
    SyncError::Storage("permission denied".into())
}

fn notices(device: &Device) -> String {
    device.look("show_sync")["notices"].to_string()
}

#[test]
fn a_new_device_gets_everything_and_one_with_data_merges_and_nothing_is_readable_on_the_way() {
    let (store, a, _, _) = pair([THREE_THINGS]);
    let photo = json!([{ "name": "receipt.txt", "bytes": "cmVjZWlwdCBmb3IgZ3JvY2VyaWVz" }]);
    a.run("capture", json!({ "text": "the receipt", "files": photo }));
    a.sync(&store);
    let empty = Device::joining(&store, Life::new());
    assert_eq!(empty.everything(), a.everything());

    let used = Life::new();
    used.record("Raj owes me 3");
    let used = Device::joining(&store, used);
    settle(&store, &[&a, &empty, &used]);
    assert_eq!(a.balances(), ["Ana 12.50 USD", "Raj 3.00 USD"]);

    for (name, bytes) in store.0.borrow().iter() {
        let text = format!("{name} {}", String::from_utf8_lossy(bytes));
        assert!(
            ["groceries", "dentist", "receipt", "lunch", PASSPHRASE].iter().all(|word| !text.contains(word)),
            "{name}"
        );
    }
}

#[test]
fn an_emptied_storage_deletes_nothing_and_is_filled_again() {
    let (store, a, b, _) = pair([THREE_THINGS]);
    let before = a.everything();
    store.0.borrow_mut().clear();
    b.sync(&store);
    assert_eq!((a.sync(&store).sent, a.everything()), (0, before.clone()));
    assert_eq!(Device::joining(&store, Life::new()).everything(), before);
}

#[test]
fn a_pack_cut_short_or_damaged_is_sent_again_by_a_device_that_has_it() {
    let spoilers: [fn(&mut Vec<u8>); 3] =
        [|bytes| bytes.truncate(bytes.len() / 2), Vec::clear, |bytes| bytes[99] ^= 1];
    for spoil in spoilers {
        let (store, a, b, []) = pair([]);
        a.record(THREE_THINGS);
        a.sync(&store);
        let pack = store.newest();
        store.0.borrow_mut().get_mut(&pack).into_iter().for_each(spoil);
        assert_eq!((b.sync(&store).damaged, b.captured().len()), (1, 0));
        settle(&store, &[&a, &b]);
        assert_eq!(b.captured(), [THREE_THINGS]);
        assert!(store.0.borrow().keys().all(|name| *name != pack && !name.ends_with(".want")));
    }
}

#[test]
fn a_pack_that_the_storage_fails_to_give_stops_nothing_else_and_is_sent_again() {
    for failure in [denied, || SyncError::Unreachable("the connection was reset".into())] {
        let (store, a, b, []) = pair([]);
        a.capture("in the bad pack");
        a.sync(&store);
        let bad = store.newest();
        let storage = Withholding(&store, &bad, failure);
        a.capture("in a later pack");
        a.sync(&store);
        b.capture("to be sent");

        let synced = b.try_sync(&storage).expect("a sync");
        assert_eq!((synced.unreadable, synced.unreadable_cause), (1, Some(failure().to_string())));
        assert_eq!(b.captured(), ["in a later pack", "to be sent"]);
        a.try_sync(&storage).expect("a sync");
        assert_eq!(b.try_sync(&storage).expect("a sync").unreadable, 0);
        assert_eq!((a.captured().len(), b.everything()), (3, a.everything()));
    }
}

#[test]
fn a_key_file_that_the_storage_fails_to_give_does_not_stop_sending() {
    let (store, a, b, []) = pair([]);
    let key_file = store.0.borrow().keys().find(|name| name.ends_with(".key")).cloned().expect("a key file");
    a.capture("to be sent");
    a.try_sync(&Withholding(&store, &key_file, denied)).expect("a sync");
    b.sync(&store);
    assert_eq!(b.captured(), ["to be sent"]);
}

#[test]
fn a_start_that_fails_leaves_the_storage_empty_for_the_next_try() {
    let (store, life) = (MemoryStorage::default(), Life::new());
    let start =
        |storage: &dyn Storage| Link::init(&mut merger(&life), address(), storage, PASSPHRASE).map(drop);
    assert!(start(&Withholding(&store, ".key", denied)).is_err());
    assert_eq!((store.list().expect("a list"), &life.look("show_sync")["state"]), (vec![], &json!("off")));
    start(&store).expect("a start");
}

#[test]
fn packs_that_come_twice_or_out_of_order_wait_for_what_they_refer_to() {
    let (store, a, b, []) = pair([]);
    a.say("Ana owes me 20");
    a.sync(&store);
    let early = store.newest();
    a.say("Ana owes me 5 for soap");
    a.sync(&store);

    let late = store.0.borrow_mut().remove(&early).expect("the pack");
    b.sync(&store);
    assert!(b.balances().is_empty() && notices(&b).contains("arrived early"));
    assert_eq!(b.problems(), json!([]));
    for name in [early.clone(), early.replace("-000", "-900"), format!("{early} (conflicted copy)")] {
        store.put(&name, late.clone()).expect("a put");
    }
    settle(&store, &[&a, &b]);
    assert_eq!((b.balances(), notices(&b)), (vec!["Ana 25.00 USD".into()], "[]".into()));
}

#[test]
fn snapshots_bound_the_files_and_no_covered_pack_is_sent_again() {
    let (store, a, b, []) = pair([]);
    for number in 0..80 {
        a.capture(&format!("note {number}"));
        a.sync(&store);
        assert!(store.packs().len() <= 33);
        if number % 7 == 0 {
            assert_eq!(b.sync(&store).sent, 0);
        }
    }
    assert_eq!(Device::joining(&store, Life::new()).captured().len(), 80);
}

/// A storage in which the next sync of the first device has something to read, to send and to cover.
fn due_for_a_snapshot() -> (MemoryStorage, Device, Device) {
    let (store, a, b, _) = pair([THREE_THINGS]);
    for number in 0..32 {
        b.capture(&format!("note {number}"));
        b.sync(&store);
        if number == 30 {
            a.sync(&store);
        }
    }
    a.capture("the last");
    (store, a, b)
}

#[test]
fn whichever_call_fails_the_storage_still_has_everything_and_the_next_sync_finishes() {
    let (full, first, other) = due_for_a_snapshot();
    let only_keys = full.clone();
    only_keys.0.borrow_mut().retain(|name, _| name.ends_with(".key"));
    let empty = Device::joining(&only_keys, Life::new());
    // After the first few, the reads and the deletes of the covered packs are all alike.
    for call in [0, 1, 2, 3, 4, 35, 36, 37, 38, 39, 70] {
        for takes_effect in [false, true] {
            let (store, a, fresh) = (full.clone(), first.copy(), empty.copy());
            assert!(
                a.try_sync(&Failing { inner: &store, calls_left: call.into(), takes_effect }).is_err(),
                "{call}"
            );
            fresh.sync(&store.clone());
            assert!(other.captured().iter().all(|text| fresh.captured().contains(text)), "{call}");
            settle(&store, &[&a, &fresh]);
            assert_eq!(fresh.captured().len(), 34);
        }
    }
}

#[test]
fn no_pack_is_deleted_for_a_snapshot_that_does_not_read_back() {
    struct Forgetful<'a>(&'a MemoryStorage);
    impl Storage for Forgetful<'_> {
        fn list(&self) -> Result<Vec<(String, u64)>> {
            self.0.list()
        }
        fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
            self.0.get(name)
        }
        fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
            self.0.put(name, bytes[..bytes.len() - 1].into())
        }
        fn delete(&self, name: &str) -> Result<()> {
            self.0.delete(name)
        }
    }
    let (store, a, _) = due_for_a_snapshot();
    let before = store.packs();
    assert!(a.try_sync(&Forgetful(&store)).is_err());
    assert_eq!(store.packs(), before);
}

#[test]
fn a_restored_backup_and_a_copied_vault_both_go_on() {
    let (store, a, backup, [lunch]) = pair(["lunch 12"]);
    a.edit(&lunch, "amount=15");
    a.capture("after the backup");
    a.sync(&store);
    let copied = a.copy();
    backup.edit(&lunch, "title=brunch");
    copied.edit(&lunch, "category=Gifts");
    a.capture("on the original");
    settle(&store, &[&backup, &copied, &a]);
    assert_eq!(
        (lines(&a.list("transaction"), "title amount category"), backup.captured().len()),
        (vec!["brunch 15.00 Gifts".into()], 3)
    );
}

/// Changes a document as a later version might, and returns what `field` held.
fn from_the_future(device: &Device, id: &Value, field: &str, json: &str) -> Option<String> {
    let (db, id) = (device.database(), id.as_str());
    let bytes: Vec<u8> = db
        .query_row("SELECT bytes FROM documents WHERE id = ?1", [id], |row| row.get(0))
        .expect("a document");
    let mut doc = AutoCommit::load(&bytes).expect("Automerge");
    let held = doc.get(ROOT, field).expect("a map").and_then(|(value, _)| value.into_string().ok());
    doc.put(ROOT, field, json).expect("a put");
    db.execute("UPDATE documents SET bytes = ?2 WHERE id = ?1", (id, doc.save())).expect("it is saved");
    db.execute("UPDATE placed SET pack = NULL WHERE id = ?1", [id]).expect("it is pending");
    held
}

#[test]
fn what_a_newer_version_wrote_is_held_with_a_notice_and_survives_a_round_trip() {
    let (store, a, b, [lunch, tea]) = pair(["lunch 12", "tea 3"]);
    let newer = store.newest().replace(".1.pack", ".2.pack");
    store.put(&newer, b"in another format".into()).expect("a put");
    from_the_future(&a, &lunch, "mood", "\"glad\"");
    let kind = from_the_future(&a, &tea, "kind", "\"wish\"").expect("a kind");
    a.sync(&store);
    assert_eq!(b.sync(&store).newer, 1);
    assert!(notices(&b).contains("1 change from a newer QiLife"));

    // Only what the second device sends is left.
    b.edit(&lunch, "amount=15");
    store.0.borrow_mut().retain(|name, _| *name == newer || name.ends_with(".key"));
    b.sync(&store);
    let fresh = Device::joining(&store, Life::new());
    assert_eq!(from_the_future(&fresh, &lunch, "mood", "null").as_deref(), Some("\"glad\""));
    assert!(notices(&fresh).contains("1 change from a newer QiLife") && store.packs().contains(&newer));
    from_the_future(&a, &tea, "kind", &kind);
}

#[test]
fn a_wrong_passphrase_or_another_vaults_storage_changes_nothing() {
    let ((store, a, ..), (other, ..)) = (pair(["lunch 12"]), pair(["tea 3"]));
    let (files, before, stranger) = (other.list().expect("a list"), a.everything(), Life::new());
    let refusals = [
        Link::join(&mut merger(&stranger), address(), &store, "wrong").map(drop),
        Link::join(&mut merger(&stranger), address(), &MemoryStorage::default(), PASSPHRASE).map(drop),
        Link::init(&mut merger(&stranger), address(), &other, PASSPHRASE).map(drop),
        a.try_sync(&other).map(drop),
    ];
    let codes =
        [ErrorCode::WrongPassphrase, ErrorCode::NotFound, ErrorCode::OtherVault, ErrorCode::OtherVault];
    assert_eq!(refusals.map(|refusal| refusal.expect_err("a refusal").code()), codes);
    assert_eq!((other.list().expect("a list"), a.everything(), a.sync(&store).sent), (files, before, 0));
    assert_eq!(stranger.look("show_sync")["state"], "off");
}

#[test]
fn any_device_can_set_a_new_passphrase_and_no_other_brings_the_old_one_back() {
    let (store, a, b, _) = pair(["lunch 12"]);
    let mut link = Link::of(&merger(&b)).expect("a vault").expect("a link");
    link.set_passphrase(&mut merger(&b), &b.key, "caf\u{e9} au lait").expect("a passphrase");
    settle(&store, &[&b, &a]);
    store.0.borrow_mut().clear();
    a.sync(&store);
    let opens = |passphrase| Link::join(&mut merger(&Life::new()), address(), &store, passphrase).is_ok();
    assert_eq!([PASSPHRASE, "cafe\u{301} au lait"].map(opens), [false, true]);
}

#[test]
fn views_are_right_and_wait_for_nothing_in_the_middle_of_a_sync() {
    let (store, first, second, [lent, _, _, misjudged]) =
        pair(["lent Sam 50", "Ana owes me 12", "Kim owes me 30", "Kim paid me back 10, still owes 5"]);
    assert_eq!(second.flags().len(), 1);
    first.run("delete", json!({ "id": lent }));
    first.run("delete", json!({ "id": misjudged }));
    first.say("I owe Sam 8, due tomorrow");
    first.say("lent Sam my drill");
    first.sync(&store);

    // It has merged all that, has not concluded, and is writing its next chunk.
    let mut vault = merger(&second);
    let mut link = Link::of(&vault).unwrap().unwrap();
    qilife_sync::sync(&mut vault, &mut link, &store, &second.key, &mut |_| ()).unwrap();
    assert_eq!(second.sql("SELECT 1 FROM stale_accounts").len(), 3);
    let writer = second.database();
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();

    for view in ["today", "accounts", "balances", "flags"] {
        assert_eq!(second.look(view), first.look(view), "{view}");
    }
    second.run("preview", json!({ "text": "Ana paid me back", "literal": [] }));
}

#[test]
fn a_capture_that_was_accepted_elsewhere_is_not_offered_while_its_draft_is_on_the_way() {
    let (first, second) = (Life::on_a_tuesday(), Life::on_a_tuesday());
    let id = first.capture("lent Sam 50");
    first.run("accept", json!({ "id": id }));
    let id = id.as_str().unwrap();
    let bytes =
        first.database().query_one("SELECT bytes FROM documents WHERE id = ?1", [id], |row| row.get(0));
    let pack = KnownPack { name: "the first part".into(), size: 1 };
    merger(&second).receive(&pack, &[Piece { id: id.to_owned().into(), bytes: bytes.unwrap() }]).unwrap();
    assert_eq!(
        (second.sql("SELECT text FROM qibits"), second.inbox()),
        (vec!["lent Sam 50".into()], json!([]))
    );
}

#[test]
fn a_start_that_lost_its_connection_is_finished_by_the_next_with_the_same_passphrase() {
    let (store, life) = (MemoryStorage::default(), Life::new());
    let start = |storage: &dyn Storage, passphrase| {
        Link::init(&mut merger(&life), address(), storage, passphrase).map(drop).map_err(|error| error.code())
    };
    let lost_after_the_put = Failing { inner: &store, calls_left: 1.into(), takes_effect: true };
    assert_eq!(start(&lost_after_the_put, PASSPHRASE), Err(ErrorCode::Offline));
    assert_eq!(start(&store, "somebody else’s words"), Err(ErrorCode::OtherVault));
    assert_eq!((start(&store, PASSPHRASE), store.0.borrow().len()), (Ok(()), 1));
}

#[test]
fn a_new_passphrase_must_not_be_short_but_an_old_one_that_is_still_joins() {
    let (store, a, ..) = pair([]);
    let mut link = Link::of(&merger(&a)).expect("a vault").expect("a link");
    for weak in ["", "x", "  seven77  ", "abababababab"] {
        let refusals = [
            Link::init(&mut merger(&Life::new()), address(), &MemoryStorage::default(), weak).map(drop),
            link.set_passphrase(&mut merger(&a), &a.key, weak),
        ];
        assert!(refusals.iter().all(|refusal| matches!(refusal, Err(SyncError::WeakPassphrase))), "{weak}");
    }

    // As version 0.1.0 wrote it, for the passphrase `x`.
    store.0.borrow_mut().clear();
    store
        .put("83ebf593-00000001-bedb9fb67c5a4ec7.1.key", include_bytes!("short-passphrase.key").into())
        .expect("a put");
    let life = Life::new();
    let key = Link::join(&mut merger(&life), address(), &store, "x").expect("a join").1;
    assert!(Device { life, key }.sync(&store).sent > 0);
}

#[test]
fn a_start_whose_first_sync_failed_can_be_made_again() {
    let store = MemoryStorage::default();
    let device = Device::first(&store);
    device.capture("buy milk");
    let failing = Failing { inner: &store, calls_left: 1.into(), takes_effect: false };
    assert!(device.try_sync(&failing).is_err());
    Link::init(&mut merger(&device), address(), &store, PASSPHRASE).expect("a second start");
    assert!(device.sync(&store).sent > 0);
}
