//! What one device erases goes from the others, and from the storage.

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::{Device, MemoryStorage, pair, settle, waiting};
use crate::erasing::{erase, is_in, traces};
use crate::random_use::{FAULTS, Step, command, step};
use crate::support::{Life, NONE, THREE_THINGS, fields, lines};

/// Whether any pack has the word. They are opened as `docs/contributing/sync-format.md` says, and not by the
/// product.
fn is_stored(store: &MemoryStorage, device: &Device) -> bool {
    let key: [u8; 32] = serde_json::from_value(json!(device.key)).expect("a key");
    store.packs().iter().any(|name| {
        let sealed = store.0.borrow()[name].clone();
        let (nonce, msg) = sealed.split_first_chunk::<24>().expect("a nonce");
        let context = format!("qilife pack 1 {}", &name[..8]);
        let frames = XChaCha20Poly1305::new(&key.into())
            .decrypt(&(*nonce).into(), Payload { msg, aad: context.as_bytes() });
        let (frames, mut at, mut has) = (frames.expect("a whole pack"), 0, false);
        while let Some((length, rest)) = frames[at..].split_first_chunk::<4>() {
            let length = u32::from_le_bytes(*length) as usize;
            (at, has) = (at + 4 + length, has || is_in(&rest[..length]));
        }
        has
    })
}

#[track_caller]
fn assert_gone(store: &MemoryStorage, devices: &[&Device]) {
    settle(store, devices);
    assert!(!is_stored(store, devices[0]));
    let late = Device::joining(store, Life::new());
    for device in devices.iter().chain([&&late]) {
        assert_eq!((traces(device.dir.path()), device.everything()), (vec![], devices[0].everything()));
    }
}

#[test]
fn every_device_and_every_pack_loses_it() {
    let (store, a, b, [_]) = pair(["lunch 12"]);
    let file = json!([{ "name": "code.txt", "bytes": "em9ya21pZCBpbnNpZGU=" }]);
    let id = a.run("capture", json!({ "text": "lent Ana 50 for the zorkmid", "files": file }))["id"].take();
    settle(&store, &[&a, &b]);
    let debt = b.run("accept", json!({ "id": id }))["records"][0]["id"].take();
    settle(&store, &[&a, &b]);
    a.edit(&debt, "amount=60");
    settle(&store, &[&a, &b]);
    b.look("back_up");
    assert!(is_stored(&store, &a));

    erase(&a, &id);
    a.sync(&store);
    assert!(!is_stored(&store, &a));
    assert_gone(&store, &[&a, &b]);
    assert_eq!((lines(&b.list("transaction"), "title"), b.balances()), (vec!["lunch".into()], vec![]));

    // The same file, attached on purpose, is a new attachment.
    let again = a.run("capture", json!({ "text": "the code", "files": file }));
    settle(&store, &[&a, &b]);
    b.run("read_file", json!({ "sha256": again["attachments"][0]["sha256"] }));
}

#[test]
fn so_does_what_another_device_made_of_it_meanwhile() {
    for erasers_turn_first in [true, false] {
        let (store, a, b, id) = waiting("pay the zorkmid 9 every month; zorkmid 4.50");
        let set = json!([{ "item": 2, "fields": fields(&["category=Coffee"]) }]);
        let fee = b.run("accept", json!({ "id": id, "set": set }))["records"][0]["id"].take();
        b.run("accept", json!({ "id": b.edit(&fee, "done=yes")["offer"] }));
        erase(&a, &id);
        assert_gone(&store, &if erasers_turn_first { [&a, &b] } else { [&b, &a] });
        assert_eq!(a.ledger(), NONE);
    }
}

#[test]
fn a_debt_to_an_erased_person_is_not_lost() {
    let (store, a, b, [debt]) = pair(["lent Zorkmid 50"]);
    b.add("kind=obligation|title=tickets|people=Zorkmid|direction=i_owe|amount=20");
    erase(&a, &debt);
    assert_gone(&store, &[&a, &b]);
    assert_eq!(
        (a.balances(), a.flags()),
        (vec!["Erased name -20.00 USD".into()], vec!["conflict: Keep it / Remove it".into()])
    );
    a.choose("Keep it");
    settle(&store, &[&a, &b]);
    assert_eq!(b.flags(), NONE);
}

#[test]
fn records_that_both_devices_keep_count_once() {
    let (store, a, b, [debt]) = pair(["Ana owes me 50 for lunch, code zorkmid"]);
    for device in [&a, &b] {
        let plan = device.run("erase", json!({ "id": debt, "keep_records": true }));
        let titles: Vec<_> =
            lines(&plan["kept"], "id").iter().map(|id| json!({ "id": id, "title": "lunch" })).collect();
        device.run("erase", json!({ "id": debt, "keep_records": true, "titles": titles, "yes": true }));
    }
    assert_gone(&store, &[&a, &b]);
    assert_eq!((a.balances(), a.flags()), (vec!["Ana 50.00 USD".into()], vec![]));
}

#[test]
fn a_pack_that_is_sent_again_is_rewritten_again() {
    let (store, a, _, [note]) = pair(["the password is zorkmid"]);
    let old = store.clone();
    erase(&a, &note);
    a.sync(&store);
    store.0.borrow_mut().extend(old.0.take());
    assert!(is_stored(&store, &a));
    assert_gone(&store, &[&a]);
}

#[test]
fn what_another_device_did_to_a_kept_record_meanwhile_is_kept_too() {
    for erasers_turn_first in [true, false] {
        let (store, a, b, [rent, debt, dinner]) =
            pair(["pay rent 900 every month", "lent Sam 50", "zorkmid dinner 84"]);
        for id in [&rent, &debt] {
            a.run("erase", json!({ "id": id, "keep_records": true, "yes": true }));
        }
        let titles = json!([{ "id": dinner, "title": "dinner" }]);
        a.run("erase", json!({ "id": dinner, "keep_records": true, "titles": titles, "yes": true }));
        b.run("accept", json!({ "id": b.edit(&rent, "done=yes")["offer"] }));
        b.edit(&debt, "amount=80");
        b.run("set_private", json!({ "id": debt, "private": true }));
        b.run("split", json!({ "id": dinner, "with": "Ana" }));
        let shown = |device: &Device| {
            (device.balances(), device.look("report"), lines(&device.list("action"), "status date"))
        };
        let before = shown(&b);

        assert_gone(&store, &if erasers_turn_first { [&a, &b] } else { [&b, &a] });
        assert_eq!((shown(&a), a.flags()), (before, vec![]));
        assert!(!crate::erasing::told_to_agents(&a).contains("80.00"));
    }
}

#[test]
fn a_record_that_one_device_keeps_and_another_erases_is_erased() {
    let (store, a, b, [debt]) = pair(["lent Sam 50 for the zorkmid"]);
    a.run("erase", json!({ "id": debt, "keep_records": true, "yes": true }));
    erase(&b, &debt);
    assert_gone(&store, &[&a, &b]);
    assert_eq!(a.balances(), NONE);
}

#[derive(Debug, Clone)]
enum Turn {
    Work(Step),
    Erase { subject: Index, keep_records: bool },
    Sync,
    BackUp,
}

fn turn() -> impl Strategy<Value = Turn> {
    prop_oneof![
        14 => step().prop_map(Turn::Work),
        2 => any::<(Index, bool)>().prop_map(|(subject, keep_records)| Turn::Erase { subject, keep_records }),
        5 => Just(Turn::Sync),
        1 => Just(Turn::BackUp),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: ProptestConfig::default().cases / 40, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn devices_that_erase_at_random_stay_whole_and_agree(turns in prop::collection::vec((any::<Index>(), turn()), 50..90)) {
        let (store, a, b, _) = pair([THREE_THINGS, "paid 90 for dinner, split with Ana and Raj"]);
        let (mut devices, mut erased) = ([a, b], Vec::new());
        for (at, turn) in turns {
            let device = at.get_mut(&mut devices);
            let asked = match turn {
                Turn::Work(step) => command(&mut device.life, step),
                Turn::Erase { subject, keep_records } => {
                    let ids = device.sql("SELECT id FROM documents WHERE kind NOT IN ('bucket', 'lesson', 'hush', 'erasure')");
                    (!ids.is_empty()).then(|| ("erase", json!({ "id": subject.get(&ids), "keep_records": keep_records, "yes": true })))
                }
                Turn::Sync => {
                    device.sync(&store);
                    Some(("flags", json!({})))
                }
                Turn::BackUp => Some(("back_up", json!({}))),
            };
            let Some((name, request)) = asked else { continue };
            let (balances, outcome) = (device.balances(), device.attempt(name, request.clone()));
            prop_assert!(!outcome.as_ref().is_err_and(|code| FAULTS.contains(&code.as_str())), "{name} {request}: {outcome:?}");
            if name == "erase" || name == "flags" {
                prop_assert!(outcome.as_ref().map_or_else(|code| code == "in_use", |_| true), "{name}: {outcome:?}");
                prop_assert_eq!(device.problems(), json!([]));
                device.run("timeline", json!({ "tab": "everything" }));
            }
            if name == "erase" && outcome.is_ok() {
                erased.push(request["id"].clone());
                if request["keep_records"] == true {
                    prop_assert_eq!(device.balances(), balances);
                }
            }
        }

        let [a, b] = &devices;
        settle(&store, &[a, b]);
        let late = Device::joining(&store, Life::new());
        settle(&store, &[a, b, &late]);
        prop_assert_eq!(late.sql("SELECT id FROM held"), NONE);
        for backup in qilife_vault::Vault::backups_in(a.dir.path()).into_iter().take(2) {
            a.run("restore", json!({ "path": backup.path, "dry_run": false }));
            prop_assert_eq!(a.problems(), json!([]));
            for id in &erased {
                prop_assert_eq!(a.sql(&format!("SELECT id FROM documents WHERE id = '{}'", id.as_str().unwrap())), NONE);
            }
        }
    }
}
