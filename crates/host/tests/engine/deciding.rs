use serde_json::json;

use crate::support::*;

#[test]
fn accepting_writes_each_record_with_both_links() {
    let life = Life::new();
    let id = life.capture(THREE_THINGS);
    let draft = life.draft(&id)["id"].clone();
    let records = life.run("accept", json!({ "id": id }))["records"].clone();

    assert_eq!(each(&records, "kind"), json!(["transaction", "action", "obligation", "person"]));
    for (record, table) in
        records.as_array().unwrap().iter().zip(["transactions", "actions", "obligations", "people"])
    {
        let links = life.sql(&format!(
            "SELECT source_type, source_id, target_type, relationship FROM links WHERE target_id = '{}' ORDER BY 1",
            record["id"].as_str().unwrap()
        ));
        let link = |source, id: &serde_json::Value| {
            format!("{source} {} {table} created_from", id.as_str().unwrap())
        };
        assert_eq!(links, [link("ai_outputs", &draft), link("qibits", &id)]);
    }
    assert_eq!(life.sql("SELECT date, time FROM actions"), ["2026-03-13 15:00"]);
    assert_eq!(life.sql("SELECT accepted FROM ai_outputs"), ["1"]);
    assert_eq!(life.inbox(), json!([]));
}

#[test]
fn accepting_again_returns_the_same_records_and_writes_nothing() {
    let life = Life::new();
    let save =
        json!({ "id": life.capture(THREE_THINGS), "set": [{ "item": 1, "fields": fields(&["amount=45"]) }] });
    let first = life.run("accept", save.clone());
    let everything = || [life.sql("SELECT hex(bytes) FROM documents"), life.sql("SELECT * FROM undo_steps")];
    let before = everything();
    assert_eq!(life.run("accept", save.clone()), first);
    assert_eq!(life.run("accept", json!({ "id": save["id"] })), first);
    assert_eq!(everything(), before);

    let other_edit = json!({ "id": save["id"], "set": [{ "item": 1, "fields": fields(&["amount=46"]) }] });
    assert_eq!(life.refused("accept", other_edit), "HX701");
}

#[test]
fn two_copies_of_a_vault_accept_to_identical_documents() {
    let here = Life::new();
    let id = here.capture(THREE_THINGS);
    let copy = tempfile::TempDir::new().unwrap();
    here.database().execute("VACUUM INTO ?1", [copy.path().join("qilife.db").to_str()]).unwrap();
    let there = Life::in_folder(copy);

    let [ours, theirs] = [&here, &there].map(|life| {
        life.run("accept", json!({ "id": id }));
        life.sql("SELECT id, hex(bytes) FROM documents WHERE kind NOT IN ('capture', 'draft', 'bucket') ORDER BY id")
    });
    assert_eq!((ours.len(), &ours), (4, &theirs));
}

#[test]
fn one_item_brings_only_the_person_that_it_needs() {
    let life = Life::new();
    let id = life.capture("Ana owes me 10; Raj owes me 5");
    life.run("accept", json!({ "id": id, "items": [2] }));
    assert_eq!(each(&life.list("person"), "name"), json!(["Raj"]));
    assert_eq!(life.sql("SELECT accepted, decision FROM ai_outputs"), ["0 pending"]);

    life.run("leave_out", json!({ "id": id, "item": 1, "left_out": true }));
    assert_eq!(life.sql("SELECT accepted, decision FROM ai_outputs"), ["1 accepted"]);
    assert_eq!(life.balances(), ["Raj 5.00 USD"]);
}

#[test]
fn both_what_was_proposed_and_what_was_saved_are_kept() {
    let life = Life::new();
    let id = life.capture("Ana owes me 12.50 for lunch");
    let set = json!([{ "item": 1, "fields": fields(&["amount=13,75", "people=Anna"]) }]);
    let record = &life.run("accept", json!({ "id": id, "set": set }))["records"][0]["id"];

    let why = life.run("why", json!({ "id": record }));
    assert_eq!([&why["draft"]["proposed"]["amount"], &why["draft"]["saved"]["amount"]], ["12.50", "13.75"]);
    assert_eq!(why["capture"]["text"], "Ana owes me 12.50 for lunch");
    assert_eq!(each(&life.list("person"), "name"), json!(["Anna"]));
}

#[test]
fn an_item_can_change_its_kind_and_another_can_be_added() {
    let life = Life::new();
    let id = life.capture("tickets 40");
    let as_debt =
        |more: &[&str]| json!([{ "item": 1, "fields": fields(&[&["kind=obligation"], more].concat()) }]);
    assert_eq!(life.refused("accept", json!({ "id": id, "set": as_debt(&[]) })), "missing_field");
    assert_eq!(life.ledger(), [""; 0]);

    let added = fields(&["kind=action", "title=print tickets", "date=2026-03-14"]);
    life.run("accept", json!({ "id": id, "set": as_debt(&["people=Jo"]), "add": added }));
    assert_eq!(life.balances(), ["Jo -40.00 USD"]);
    assert_eq!(life.sql("SELECT title, date FROM actions"), ["print tickets 2026-03-14"]);
}

#[test]
fn a_doubt_stops_one_key_but_not_an_answer_or_a_save() {
    let life = Life::new();
    for name in ["Alex Kim", "Alex Moreau"] {
        life.run("create", json!({ "fields": fields(&["kind=person", &format!("title={name}")]) }));
    }
    let id = life.capture("owe Alex 20");
    assert_eq!(life.refused("accept", json!({ "id": id })), "HX704");
    assert_eq!(life.draft(&id)["questions"][0]["field"], "people");
    life.run("answer", json!({ "question": life.draft(&id)["questions"][0]["id"], "answer": "alex moreau" }));
    life.run("accept", json!({ "id": id }));
    assert_eq!(life.balances(), ["Alex Moreau -20.00 USD"]);
}

#[test]
fn rejecting_keeps_the_capture_and_reading_again_brings_it_back() {
    let life = Life::new();
    let id = life.capture("buy milk");
    life.run("reject", json!({ "ids": [id] }));
    assert_eq!(
        (life.inbox(), each(&life.run("captures", json!({})), "status")),
        (json!([]), json!(["rejected"]))
    );
    assert_eq!(life.refused("accept", json!({ "id": id })), "already_decided");

    life.run("reread", json!({ "id": id }));
    life.run("reread", json!({ "id": id }));
    assert_eq!(
        life.sql("SELECT decision FROM ai_outputs ORDER BY attempt"),
        ["rejected", "superseded", "pending"]
    );
}

#[test]
fn reading_again_keeps_edits_and_accepted_drafts() {
    let life = Life::new();
    let id = life.capture(THREE_THINGS);
    life.run("amend", json!({ "id": id, "item": 1, "fields": fields(&["amount=45"]) }));
    life.run("leave_out", json!({ "id": id, "item": 2, "left_out": true }));
    let items = life.run("reread", json!({ "id": id }))["draft"]["items"].clone();
    assert_eq!(each(&items, "amount"), json!(["45.00", null, "12.50", null]));
    assert_eq!(items[1]["decision"], "rejected");

    life.run("accept", json!({ "id": id }));
    let before = life.ledger();
    assert_eq!(life.run("reread", json!({ "id": id }))["status"], "accepted");
    assert_eq!((life.ledger(), life.inbox()), (before, json!([])));
}

#[test]
fn a_snoozed_capture_waits_out_of_sight() {
    let life = Life::new();
    let id = life.capture("buy milk");
    assert_eq!(life.refused("snooze", json!({ "ids": [id], "until": "yesterday" })), "invalid_value");
    life.run("snooze", json!({ "ids": [id], "until": "tomorrow" }));
    assert_eq!(life.inbox(), json!([]));
    assert_eq!(life.run("accept_ready", json!({}))["accepted"], 0);

    let vault = qilife_vault::Vault::open(life.dir.path()).unwrap();
    let later = chrono::Utc::now() + chrono::Days::new(2);
    assert_eq!(vault.inbox_counts(later).unwrap().waiting, 1);
}

#[test]
fn bulk_accept_skips_doubts_and_flags_and_says_so() {
    let life = Life::new();
    life.record("coffee 4.50");
    for text in ["coffee 4.50", "Jo owes me for the tickets", "buy milk", "lunch 12"] {
        life.capture(text);
    }
    let reply = life.run("accept_ready", json!({}));
    assert_eq!([&reply["accepted"], &reply["skipped_flagged"], &reply["skipped_unsure"]], [2, 1, 1]);
    assert_eq!(each(&life.inbox(), "text"), json!(["Jo owes me for the tickets", "coffee 4.50"]));
    life.run("undo", json!({}));
    assert_eq!(each(&life.inbox(), "text").as_array().unwrap().len(), 4);
}

#[test]
fn bulk_edit_changes_drafts_and_not_the_ledger() {
    let life = Life::new();
    let ids = [life.capture("boxes $18"), life.capture("book the van")];
    life.run("bulk_edit", json!({ "ids": ids, "fields": fields(&["thread=Move", "priority=high"]) }));
    assert_eq!(life.ledger(), [""; 0]);
    life.run("accept_ready", json!({ "ids": ids }));
    assert_eq!(each(&life.list("thread"), "name"), json!(["Move"]));
    assert_eq!(
        [&life.list("transaction")[0]["thread"], &life.list("action")[0]["priority"]],
        ["Move", "high"]
    );
}

#[test]
fn a_decision_on_a_reading_that_has_since_changed_is_refused() {
    let life = Life::new();
    let id = life.capture("called the dentist");
    let seen = life.draft(&id)["fingerprint"].clone();
    life.record("call the dentist");
    assert_eq!(life.refused("accept", json!({ "id": id, "seen": seen })), "stale_draft");
}

#[test]
fn accepting_all_that_is_ready_leaves_what_reads_differently_after_the_others() {
    let mut life = Life::on_a_tuesday();
    let texts = [
        "I owe Sam 35",
        "gas 69",
        "call the dentist",
        "paid Sam back 20, still owe 15",
        "gas was actually 96",
        "called the dentist",
    ];
    for (minute, text) in texts.iter().enumerate() {
        life.at(&format!("2026-03-10 09:0{minute}"));
        life.run("capture", json!({ "text": text }));
    }
    let first = life.look("accept_ready");
    assert_eq!((&first["accepted"], &first["skipped_unsure"]), (&json!(3), &json!(3)));
    assert_eq!(life.balances(), ["Sam -35.00 USD"]);

    assert_eq!(life.look("accept_ready")["accepted"], 3);
    assert_eq!(life.balances(), ["Sam -15.00 USD"]);
    assert_eq!(
        life.sql("SELECT amount_minor FROM transactions UNION ALL SELECT done FROM actions"),
        ["9600", "1"]
    );

    assert_eq!(life.look("undo")["step"], "Accepted 3 captures");
    assert_eq!(life.look("undo")["step"], "Accepted 3 captures");
    assert_eq!((life.ledger(), life.problems()), (vec![], json!([])));
}

#[test]
fn a_repayment_that_is_accepted_with_its_debt_goes_against_it() {
    let mut life = Life::on_a_tuesday();
    for (minute, text) in ["I owe Sam 35", "paid Sam back 20", "Sam owes me 4"].iter().enumerate() {
        life.at(&format!("2026-03-10 09:0{minute}"));
        life.run("capture", json!({ "text": text }));
    }
    assert_eq!(life.look("accept_ready")["accepted"], 3);
    assert_eq!(life.balances(), ["Sam -11.00 USD"]);
}
