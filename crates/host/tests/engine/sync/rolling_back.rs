//! Going back to a backup in a vault that syncs.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{Device, pair, settle};
use crate::random_use::{FAULTS, Step, command, step};
use crate::support::{Life, each, lines};

const INBOX: &str = "SELECT qibit_id, ai_output_id FROM inbox ORDER BY 1";

fn back_up(life: &Life) -> Value {
    json!({ "path": life.look("back_up")["path"], "dry_run": false })
}

#[test]
fn a_restore_says_beforehand_which_later_changes_stay_and_they_do() {
    let (store, a, b, [lunch, tea]) = pair(["lunch 12", "tea 3"]);
    let backup = back_up(&a);
    a.edit(&lunch, "amount=15|title=brunch");
    a.run("delete", json!({ "id": tea }));
    b.capture("made elsewhere");
    settle(&store, &[&a, &b]);
    a.add("kind=note|title=not sent");

    let preview = a.run("restore", json!({ "path": backup["path"], "dry_run": true }));
    let later = lines(&preview["later"], "change kind title stays").join("; ").to_lowercase();
    let expected = "added note not sent false; deleted transaction tea true; changed transaction brunch true; \
                    added capture made elsewhere true";
    assert_eq!(later, expected);
    a.run("restore", backup);
    settle(&store, &[&a, &b]);
    assert_eq!((lines(&a.list("transaction"), "title"), a.list("note")), (vec!["brunch".into()], json!([])));
    assert_eq!(a.captured(), ["lunch 12", "made elsewhere", "tea 3"]);
}

#[test]
fn a_roll_back_ends_later_conflicts_and_keeps_a_capture_private() {
    let (store, a, b, [lunch]) = pair(["lunch 12"]);
    let (secret, backup) = (a.capture("my secret"), back_up(&a));
    a.run("set_private", json!({ "id": secret, "private": true }));
    a.edit(&lunch, "amount=15");
    b.edit(&lunch, "amount=16");
    settle(&store, &[&a, &b]);
    assert_eq!(b.flags().len(), 1);
    a.run("roll_back", backup);
    settle(&store, &[&a, &b]);
    assert_eq!((lines(&b.list("transaction"), "amount"), b.flags()), (vec!["12.00".into()], vec![]));
    assert_eq!(b.sql("SELECT text FROM qibits WHERE private"), ["my secret"]);
}

#[test]
fn a_record_that_another_device_changed_meanwhile_stays_with_its_private_capture() {
    let (store, a, b, []) = pair([]);
    let backup = back_up(&a);
    let lunch = a.say("lunch 12");
    a.run("set_private", json!({ "id": a.look("captures")[0]["id"], "private": true }));
    settle(&store, &[&a, &b]);
    a.run("roll_back", backup);
    b.edit(&lunch, "amount=15");
    settle(&store, &[&a, &b]);
    assert_eq!((lines(&a.list("transaction"), "amount"), a.flags().len()), (vec!["15.00".into()], 1));
    assert_eq!(a.sql("SELECT text FROM qibits WHERE private"), ["lunch 12"]);
    look_at_everything(&a);
    a.run("delete", json!({ "id": lunch }));
    assert_eq!(a.captured(), [""; 0]);
}

#[test]
fn an_import_that_was_rolled_back_leaves_every_inbox_and_can_be_made_again() {
    let (store, a, b, _) = pair(["lunch 12"]);
    let (backup, before) = (back_up(&a), a.everything());
    let rows: String = (0..110).map(|row| format!("2026-03-06,SHOP {row},-{row}.50\n")).collect();
    let bytes = BASE64_STANDARD.encode(format!("Date,Payee,Amount\n{rows}"));
    let import = || a.run("import", json!({ "file": { "name": "a.csv", "bytes": bytes }, "dry_run": false }));
    import();
    settle(&store, &[&a, &b]);
    a.run("roll_back", backup);
    settle(&store, &[&a, &b]);
    assert_eq!((b.everything(), b.look("batches")), (before, json!([])));
    a.look("undo");
    assert_eq!(lines(&a.look("batches"), "rows"), ["110"]);
    a.look("redo");
    assert_eq!(
        (import()["rows"].take(), lines(&a.look("batches"), "rows")),
        (json!(110), vec!["110".into()])
    );
}

#[test]
fn a_roll_back_brings_what_only_the_backup_has() {
    let (life, other) = (Life::on_a_tuesday(), Life::on_a_tuesday());
    other.say("lent Sam 50");
    other.run("capture", json!({ "text": "the receipt", "files": [{ "name": "a.txt", "bytes": "YWJj" }] }));
    life.say("lunch 12");
    let before = life.ledger();
    life.run("roll_back", back_up(&other));
    assert_eq!((life.ledger(), life.problems()), (other.ledger(), json!([])));
    life.look("undo");
    assert_eq!(life.ledger(), before);
}

fn work(device: &mut Device, steps: Vec<Step>) {
    for step in steps {
        let Some((name, request)) = command(&mut device.life, step) else { continue };
        let outcome = device.attempt(name, request);
        assert!(!outcome.as_ref().is_err_and(|code| FAULTS.contains(&code.as_str())), "{name}: {outcome:?}");
    }
}

fn look_at_everything(device: &Device) {
    for view in ["today", "flags", "reminders", "captures", "overview"] {
        device.look(view);
    }
    device.inbox();
    for store in ["everything", "decisions", "rejected", "snoozed", "deleted"] {
        device.run("timeline", json!({ "tab": store }));
    }
    for kind in ["action", "transaction", "obligation", "repayment", "person"] {
        for id in each(&device.list(kind), "id").as_array().into_iter().flatten() {
            device.run("why", json!({ "id": id }));
        }
    }
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec(step(), 10..30)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: ProptestConfig::default().cases / 20, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_device_returns_to_the_backup_and_undo_takes_that_back((early, here, there, offline) in (steps(), steps(), steps(), steps())) {
        let (store, mut a, mut b, _) = pair(["lent Sam 50"]);
        work(&mut a, early);
        settle(&store, &[&a, &b]);
        let (backup, then) = (back_up(&a), a.everything());
        work(&mut a, here);
        work(&mut b, there);
        b.say("lunch 12");
        settle(&store, &[&a, &b]);
        let ledger = a.ledger();

        a.run("roll_back", backup.clone());
        settle(&store, &[&a, &b]);
        prop_assert_eq!(b.everything(), then);
        let rolled_back = (a.ledger(), a.sql(INBOX));
        look_at_everything(&a);
        a.look("undo");
        settle(&store, &[&a, &b]);
        prop_assert_eq!(b.ledger(), ledger);
        a.look("redo");
        // Not the drafts themselves, since those that wait are read again after an undo or a redo.
        prop_assert_eq!((a.ledger(), a.sql(INBOX)), rolled_back);

        // The other device goes on with what it does not yet know to be gone.
        work(&mut b, offline);
        settle(&store, &[&a, &b]);
        look_at_everything(&a);
    }
}
