//! Finding things again: the timeline, notes and search.

use serde_json::{Value, json};

use crate::support::*;

fn tab(life: &Life, name: &str) -> Value {
    life.run("timeline", json!({ "tab": name }))
}

#[test]
fn rejected_and_snoozed_captures_are_found_again() {
    let mut life = Life::new();
    let mut capture_at = |minute: u32, text: &str| {
        life.at(&format!("2026-03-10 09:{minute:02}"));
        life.run("capture", json!({ "text": text }))["id"].clone()
    };
    let [kept, refused, later] =
        [capture_at(1, "buy milk"), capture_at(2, "buy eggs"), capture_at(3, "buy tea")];
    let action = life.run("accept", json!({ "id": kept }))["records"][0]["id"].clone();
    life.at("2026-03-10 09:04");
    life.run("reject", json!({ "ids": [refused] }));
    life.at("2026-03-10 09:05");
    life.run("snooze", json!({ "ids": [later], "until": "friday" }));
    life.at("2026-03-10 09:06");
    life.edit(&action, "done=yes");

    assert_eq!(
        lines(&tab(&life, "everything"), "label text status"),
        ["Completed “buy milk”", "buy tea pending", "buy eggs rejected", "buy milk accepted"]
    );
    assert_eq!(
        lines(&tab(&life, "decisions"), "label"),
        ["Completed “buy milk”", "Snoozed “buy tea”", "Rejected “buy eggs”", "Accepted “buy milk”"]
    );
    assert_eq!(
        [tab(&life, "rejected"), tab(&life, "snoozed")].map(|list| each(&list, "id")),
        [json!([refused]), json!([later])]
    );
    life.run("reread", json!({ "id": refused }));
    assert_eq!(tab(&life, "rejected"), json!([]));
}

#[test]
fn every_kind_of_record_is_deleted_and_restored_long_after() {
    let life = Life::on_a_tuesday();
    let mut ids = ["buy milk", "lunch 9", "Ana owes me 4", "paid Sam back 20", "slept badly"]
        .map(|text| life.say(text))
        .to_vec();
    ids.extend(["person", "thread", "bucket"].map(|kind| life.add(&format!("kind={kind}|title=Spare"))));
    let before = life.ledger();
    life.run("delete_many", json!({ "ids": ids }));
    assert_eq!(life.balances(), [""; 0]);
    let deleted = each(&each(&tab(&life, "deleted"), "record"), "id");
    assert!(ids.iter().all(|id| deleted.as_array().unwrap().contains(id)));

    ids.iter().for_each(|id| drop(life.run("undelete", json!({ "id": id }))));
    assert_eq!((life.ledger(), tab(&life, "deleted")), (before, json!([])));
    assert_eq!(
        each(&life.run("why", json!({ "id": ids[0] }))["history"], "cause"),
        json!(["accept", "delete", "restore"])
    );
}

#[test]
fn a_record_whose_accept_was_undone_cannot_be_restored_beside_its_draft() {
    let life = Life::on_a_tuesday();
    let id = life.say("lunch 9");
    life.look("undo");
    assert_eq!(life.refused("undelete", json!({ "id": id })), "invalid_value");
}

#[test]
fn a_capture_is_kept_as_a_note_beside_its_items_and_editing_the_note_leaves_it() {
    let life = Life::on_a_tuesday();
    let capture = life.run("capture", json!({ "text": "lunch 12 at the new place" }))["id"].clone();
    let [note, again] = [(); 2].map(|()| life.run("keep_as_note", json!({ "id": capture }))["id"].clone());
    life.run("accept", json!({ "id": capture, "as_is": true }));
    life.edit(&note, "title=# Lunch\n\n*Good* soup");
    let why = life.run("why", json!({ "id": again }));
    assert_eq!(
        (&why["record"]["title"], &why["capture"]["text"]),
        (&json!("# Lunch\n\n*Good* soup"), &json!("lunch 12 at the new place"))
    );
    assert_eq!(lines(&life.list("transaction"), "amount"), ["12.00"]);
}

#[test]
fn search_folds_accents_takes_prefixes_and_any_punctuation() {
    let life = Life::on_a_tuesday();
    life.add("kind=person|title=Zoë Müller|aliases=Zee");
    life.add(
        "kind=action|title=meet at Café Noir|steps=bring the C++ book|notes=ask Zoe about \"AND\" gates",
    );
    let found = |words: &str| lines(&life.run("search", json!({ "words": words, "limit": 9 })), "kind");
    for (words, kinds) in [
        ("zoe", &["person", "action"][..]),
        ("MU\u{308}LL", &["person"]),
        ("caf noi", &["action"]),
        ("c++ book", &["action"]),
        ("\"AND\" (gates)*", &["action"]),
        ("zee", &["person"]),
        ("cafe OR nothing", &["action"]),
        ("words: ^ - \" ' \0 NEAR(", &[]),
    ] {
        assert_eq!(found(words), kinds, "{words}");
    }
}
