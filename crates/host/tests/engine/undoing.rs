use serde_json::json;

use crate::support::*;

#[test]
fn undo_and_redo_survive_a_restart() {
    let mut life = Life::new();
    life.record(THREE_THINGS);
    let accepted = life.ledger();

    life.restart();
    life.run("undo", json!({}));
    assert_eq!(life.ledger(), [""; 0]);
    assert_eq!(life.sql("SELECT decision FROM ai_outputs ORDER BY attempt"), ["undone", "pending"]);
    assert_eq!(each(&life.inbox(), "text"), json!([THREE_THINGS]));

    life.restart();
    life.run("redo", json!({}));
    assert_eq!((life.ledger(), life.inbox()), (accepted, json!([])));
    assert_eq!(life.refused("redo", json!({})), "nothing_to_redo");
}

#[test]
fn a_capture_is_never_undone() {
    let life = Life::new();
    life.capture("buy milk");
    assert_eq!(life.refused("undo", json!({})), "nothing_to_undo");
}

#[test]
fn the_fresh_draft_keeps_earlier_edits_and_they_can_be_undone_in_turn() {
    let life = Life::new();
    let id = life.capture("groceries 42.10");
    life.run("amend", json!({ "id": id, "item": 1, "fields": fields(&["amount=45"]) }));
    life.run("accept", json!({ "id": id }));
    for amount in ["45.00", "42.10"] {
        life.run("undo", json!({}));
        assert_eq!(life.draft(&id)["items"][0]["amount"], amount);
    }
}

#[test]
fn an_item_accepted_again_after_an_undo_is_revived() {
    let life = Life::new();
    let id = life.capture(THREE_THINGS);
    life.run("accept", json!({ "id": id, "items": [1] }));
    let first = life.run("accept", json!({ "id": id, "items": [2] }));
    life.run("undo", json!({}));
    assert_eq!(life.list("action"), json!([]));
    assert_eq!(life.run("accept", json!({ "id": id, "items": [2] })), first);
    assert_eq!(each(&life.list("action"), "title"), json!(["dentist"]));
}

#[test]
fn undoing_an_old_accept_spares_what_has_moved_on_and_says_so() {
    let life = Life::new();
    let expense = life.record(THREE_THINGS);
    life.run("edit", json!({ "id": expense, "fields": fields(&["amount=50"]) }));
    life.record("Ana owes me 3 for coffee");

    let undone = life.run("undo", json!({ "id": expense }));
    let spared =
        ["Kept “Ana”, because other records use it.", "Kept “groceries”, because it has been changed since."];
    assert_eq!(undone["spared"], json!(spared));
    assert_eq!((life.list("action"), life.balances()), (json!([]), vec!["Ana 3.00 USD".into()]));
    assert_eq!(
        each(&life.inbox()[0]["draft"]["items"], "decision"),
        json!(["accepted", "pending", "pending"])
    );
}

#[test]
fn undoing_an_old_accept_spares_a_debt_that_is_being_repaid() {
    let life = Life::new();
    let debt = life.record("Sam owes me 40");
    life.record("Sam paid me back 15");
    assert_eq!(life.refused("undo", json!({ "id": debt })), "in_use");
    assert_eq!(life.balances(), ["Sam 25.00 USD"]);
}

#[test]
fn undoing_an_old_update_spares_the_field_changed_since() {
    let life = Life::new();
    let action = life.record("dentist fri 3pm");
    let update = life.capture("move the dentist to monday");
    life.run("accept", json!({ "id": update }));
    life.run("edit", json!({ "id": action, "fields": fields(&["date=2026-04-01"]) }));
    let undone = life.run("undo", json!({ "id": update }));
    assert_eq!(undone["spared"], json!(["Kept your later changes to “dentist”."]));
    assert_eq!(life.sql("SELECT date FROM actions"), ["2026-04-01"]);
}

#[test]
fn a_debt_that_was_accepted_after_a_newer_repayment_is_undone() {
    let mut life = Life::on_a_tuesday();
    life.say("Sam owes me 5");
    life.at("2026-03-11 09:00");
    let debt = life.capture("Sam owes me 30 for tickets");
    life.at("2026-03-12 09:00");
    life.say("Sam paid me back 20");
    let before = life.balances();
    life.run("accept", json!({ "id": debt }));
    assert_eq!((life.look("undo")["spared"].take(), life.balances()), (json!([]), before));
}

#[test]
fn insights_count_only_the_decisions_that_stand() {
    let life = Life::new();
    let id = life.capture("buy milk");
    for (name, request, unedited, decided) in [
        ("reject", json!({ "ids": [id] }), 0, 1),
        ("undo", json!({}), 0, 0),
        ("accept", json!({ "id": id }), 1, 1),
        ("undo", json!({}), 0, 0),
        ("redo", json!({}), 1, 1),
        ("undo", json!({ "id": id }), 0, 0),
        ("accept", json!({ "id": id }), 1, 1),
    ] {
        life.run(name, request);
        assert_eq!(life.look("insights")["unedited"], json!({ "count": unedited, "of": decided }), "{name}");
    }
}
