//! Two devices review the same capture.

use qilife_domain::{CaptureId, Item, ItemKind, Output, RunEvent, RunId, Task};
use qilife_vault::{Move, Owner};
use serde_json::{Value, json};

use super::{Device, pair, settle, waiting};
use crate::support::{NONE, THREE_THINGS, fields, lines};

#[test]
fn both_accepting_the_same_draft_gives_one_set_of_records() {
    let (store, a, mut b, id) = waiting(THREE_THINGS);
    b.life.at("2026-03-12 18:00");
    for device in [&a, &b] {
        device.run("accept", json!({ "id": id }));
    }
    let once = a.ledger();
    settle(&store, &[&a, &b]);
    assert_eq!((b.ledger(), b.flags(), b.inbox()), (once, vec![], json!([])));
}

/// Stages a model's reading of the capture as one action, and returns that draft's id.
fn second_reading(device: &Device, capture: &Value) -> Value {
    let mut vault = qilife_vault::Vault::open(device.dir.path()).expect("a vault");
    let capture: CaptureId = serde_json::from_value(capture.clone()).expect("an id");
    let (run, output) = (
        RunId::random(),
        Output { items: vec![Item::new(ItemKind::Action, "ask Ana")], ..Output::default() },
    );
    vault.queue(vec![(run, Task::Read { capture })], "triage", None).expect("a run");
    for event in [RunEvent::Start, RunEvent::Finish(output)] {
        vault.advance(run, None, event).expect("its next state");
    }
    json!(run.draft())
}

#[test]
fn of_two_accepted_readings_one_counts_and_the_other_waits_behind_a_flag() {
    for choice in [0, 1] {
        let (store, a, b, id) = waiting("Ana owes me 12 for lunch");
        a.run("accept", json!({ "id": id }));
        b.run("accept", json!({ "id": second_reading(&b, &id), "as_is": true }));
        settle(&store, &[&a, &b]);
        let kinds = |device: &Device| {
            [lines(&device.list("obligation"), "kind"), lines(&device.list("action"), "kind")].concat()
        };
        let sides = a.look("flags")[0]["sides"].take();
        assert_eq!(
            (kinds(&a), a.flags()),
            (lines(&sides[0]["items"], "kind"), vec!["conflict: Keep reading 1 / Keep reading 2".into()])
        );

        a.choose(&format!("Keep reading {}", choice + 1));
        settle(&store, &[&a, &b]);
        assert_eq!(
            (kinds(&b), b.flags(), b.inbox()),
            (lines(&sides[choice]["items"], "kind"), vec![], json!([]))
        );
        a.look("undo");
        assert_eq!(a.flags().len(), 1);
    }
}

#[test]
fn one_item_accepted_as_two_kinds_is_one_record_and_a_flag() {
    let (store, a, b, id) = waiting("Ana owes me 12 for lunch");
    a.run("accept", json!({ "id": id }));
    b.run(
        "accept",
        json!({ "id": id, "set": [{ "item": 1, "fields": fields(&["kind=transaction", "direction=out"]) }] }),
    );
    settle(&store, &[&a, &b]);
    assert_eq!(lines(&a.find("kind:money"), "amount"), ["12.00"]);
    assert_eq!(a.flags().len(), 1, "{:?}", a.flags());
    let labels = lines(&a.look("flags")[0]["fixes"], "label");
    let other = a.look("flags")[0]["sides"][1]["items"][0]["kind"].take();
    a.choose(&labels[1]);
    settle(&store, &[&a, &b]);
    assert_eq!((b.find("kind:money")[0]["kind"].take(), b.flags()), (other, vec![]));
}

#[test]
fn an_accept_stands_against_a_reject_until_the_owner_chooses() {
    for (choice, status, owed) in [("Keep it accepted", "accepted", 1), ("Reject it", "rejected", 0)] {
        let (store, a, b, id) = waiting("Ana owes me 12 for lunch");
        a.run("accept", json!({ "id": id }));
        b.run("reject", json!({ "ids": [id] }));
        settle(&store, &[&a, &b]);
        assert_eq!(
            (b.balances().len(), b.flags()),
            (1, vec!["conflict: Keep it accepted / Reject it".into()])
        );
        b.choose(choice);
        settle(&store, &[&a, &b]);
        assert_eq!(
            (a.run("show_capture", json!({ "id": id }))["status"].take(), a.balances().len(), a.flags()),
            (json!(status), owed, vec![])
        );
    }
}

#[test]
fn an_accept_is_not_lost_to_another_devices_accept_and_undo() {
    for (choice, owed) in [("Keep it accepted", 1), ("Have it wait in the inbox", 0)] {
        let (store, a, b, id) = waiting("Ana owes me 12 for lunch");
        for device in [&a, &b] {
            device.run("accept", json!({ "id": id }));
        }
        b.look("undo");
        settle(&store, &[&a, &b]);
        a.choose(choice);
        settle(&store, &[&a, &b]);
        assert_eq!((b.balances().len(), lines(&b.inbox(), "id").len(), b.flags()), (owed, 1 - owed, vec![]));
    }
}

#[test]
fn an_accept_is_not_doubled_by_a_new_reading_elsewhere() {
    let (store, a, b, id) = waiting("Ana owes me 12 for lunch");
    a.run("accept", json!({ "id": id }));
    let fresh = b.run("reread", json!({ "id": id }))["draft"]["id"].take();
    settle(&store, &[&a, &b]);
    assert_eq!(
        (b.inbox(), b.refused("accept", json!({ "id": fresh }))),
        (json!([]), "already_decided".into())
    );
    assert_eq!(b.flags(), NONE);
}

#[test]
fn keeping_a_record_whose_accept_was_undone_does_not_leave_it_to_be_accepted_again() {
    let (store, a, b, [groceries]) = pair(["groceries 42"]);
    a.look("undo");
    b.edit(&groceries, "amount=45");
    settle(&store, &[&a, &b]);
    a.edit(&groceries, "amount=46");
    a.choose("Keep it");
    assert_eq!(
        (a.inbox(), lines(&a.list("transaction"), "amount"), a.flags()),
        (json!([]), vec!["46.00".into()], vec![])
    );
}

#[test]
fn opposite_choices_between_accept_and_reject_come_back_as_a_conflict() {
    let (store, a, b, id) = waiting("lunch 12");
    a.run("accept", json!({ "id": id }));
    b.run("reject", json!({ "ids": [id] }));
    settle(&store, &[&a, &b]);
    a.choose("Reject it");
    b.choose("Keep it accepted");
    settle(&store, &[&a, &b]);
    a.choose("Keep it accepted");
    assert_eq!(lines(&a.list("transaction"), "amount"), ["12.00"]);
}

#[test]
fn the_reading_that_is_not_kept_takes_its_change_to_an_older_record_with_it() {
    for (text, changed) in
        [("move the dentist to monday", "2026-03-16 false"), ("dentist done", "2026-03-13 true")]
    {
        for keeps_update in [true, false] {
            let (store, a, b, [dentist]) = pair(["dentist friday"]);
            let id = a.capture(text);
            settle(&store, &[&a, &b]);
            a.run("accept", json!({ "id": id, "as_is": true }));
            a.edit(&dentist, "place=Elm Street");
            b.run("accept", json!({ "id": second_reading(&b, &id), "as_is": true }));
            settle(&store, &[&a, &b]);
            let update_is_first = b.look("flags")[0]["sides"][0]["items"][0]["kind"] == "update";
            b.choose(if update_is_first == keeps_update { "Keep reading 1" } else { "Keep reading 2" });
            settle(&store, &[&a, &b]);
            let left =
                a.sql("SELECT date, iif(done, 'true', 'false'), place FROM actions WHERE title = 'dentist'");
            let expected = if keeps_update { changed } else { "2026-03-13 false" };
            assert_eq!((left, a.flags()), (vec![format!("{expected} Elm Street")], vec![]), "{text}");
        }
    }
}

#[test]
fn items_added_by_hand_on_two_devices_are_two_records_unless_they_are_the_same() {
    for (titles, kept) in [(["call Jo", "book a van"], 2), (["call Jo"; 2], 1)] {
        let (store, a, b, id) = waiting("lunch 12");
        for (device, title) in [&a, &b].into_iter().zip(titles) {
            let added = fields(&["kind=action", &format!("title={title}")]);
            device.run("accept", json!({ "id": id, "items": [], "add": added }));
        }
        settle(&store, &[&a, &b]);
        assert_eq!((b.sql("SELECT title FROM actions").len(), b.flags()), (kept, vec![]));
    }
}

#[test]
fn two_items_taken_into_one_draft_can_both_be_kept() {
    let (store, a, b, id) = waiting("lunch 12");
    let draft = serde_json::from_value(a.draft(&id)["id"].take()).expect("an id");
    for (device, title) in [(&a, "call Jo"), (&b, "book a van")] {
        let taken = Move::Take(Item::new(ItemKind::Action, title).into());
        Owner::open(device.dir.path(), qilife_authority::OWNER)
            .and_then(|mut vault| vault.review(vec![(draft, taken)]))
            .expect("a move");
    }
    settle(&store, &[&a, &b]);
    a.choose("Keep both");
    settle(&store, &[&a, &b]);
    b.run("accept", json!({ "id": id, "as_is": true }));
    assert_eq!(b.sql("SELECT title FROM actions ORDER BY title"), ["book a van", "call Jo"]);
    assert!(b.flags().is_empty());
}

#[test]
fn a_close_call_that_two_processors_settle_differently_counts_once() {
    use qilife_domain::{Capture, CaptureText, Item, ItemKind, Reading, Source};
    use qilife_vault::Vault;

    let (store, a, b, []) = pair([]);
    let (text, at) = (
        CaptureText::new("sand oil the bench".into()).unwrap(),
        qilife_app::parse_wall_clock("2026-03-10 09:00"),
    );
    let capture = Capture::new(text, at.unwrap(), Default::default(), Source::Window);
    for (device, titles) in [(&a, &["sand oil the bench"][..]), (&b, &["sand", "oil the bench"])] {
        let items = titles
            .iter()
            .map(|&title| Item { is_close_call: true, ..Item::new(ItemKind::Action, title) })
            .collect();
        let mut vault = Vault::open(device.dir.path()).unwrap();
        vault.store(std::slice::from_ref(&capture), &[]).unwrap();
        vault.stage(vec![(capture.id, Reading { items, mentions: Vec::new() }, Vec::new())]).unwrap();
        device.run("accept", json!({ "id": capture.id }));
    }
    settle(&store, &[&a, &b]);
    let mut titles = lines(&a.list("action"), "title");
    titles.sort();
    assert!(titles == ["sand oil the bench"] || titles == ["oil the bench", "sand"], "{titles:?}");
    assert_eq!((a.flags().len(), a.problems()), (1, json!([])));
}
