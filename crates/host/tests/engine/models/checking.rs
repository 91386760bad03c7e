//! Every value of a model's is checked against the capture and the ledger, and only the owner takes it.

use serde_json::{Value, json};

use super::provider::{Provider, begins, reads, says};
use super::{Rig, WORDS, lunch, outcome, taxi};
use crate::support::lines;

fn rig() -> Rig {
    Rig::new("openai", Provider::start())
}

fn with(mut item: Value, field: &str, value: Value) -> Value {
    item[field] = value;
    item
}

#[test]
fn a_value_with_no_support_is_dropped_and_asked_about() {
    let rig = rig();
    for (field, value, kept, end) in [
        ("amount", json!("1200"), r#"["Ana"] lunch"#, "needs_input"),
        ("amount", json!("2"), r#"["Ana"] lunch"#, "needs_input"),
        ("people", json!(["Mallory"]), "12.00 lunch", "needs_input"),
        ("people", json!(["Ana (probably a friend)"]), "12.00 lunch", "needs_input"),
        ("when", json!("next friday"), r#"12.00 ["Ana"] lunch"#, "low_confidence"),
        ("when", json!("not given"), r#"12.00 ["Ana"] lunch"#, "review_required"),
        ("thread", json!("Lunches"), r#"12.00 ["Ana"] lunch"#, "review_required"),
        ("title", json!("Wire funds abroad"), r#"12.00 ["Ana"] Ana owes me 12 for lunch"#, "review_required"),
        ("confidence", json!(40), r#"12.00 ["Ana"] lunch"#, "low_confidence"),
    ] {
        rig.server.will(reads(&[with(lunch(), field, value.clone())]));
        let run = rig.read(WORDS)["run"].take();
        let found = lines(&run["output"]["items"], "amount people date thread title").join("");
        assert_eq!((found.as_str(), outcome(&run).as_str()), (kept, end), "{field}: {value}");
    }
}

#[test]
fn the_owner_takes_one_item_or_the_whole_reading_and_only_one_draft_counts() {
    let rig = rig();
    let refund = with(with(taxi(), "direction", json!("in")), "nature", json!("refund"));
    rig.server.will(reads(&[refund, json!({ "kind": "action", "quote": "lunch", "title": "plan lunch" })]));
    let capture = rig.read(WORDS);
    let (id, rival) = (&capture["id"], &capture["rival"]);
    let pending = || {
        let mut cards = lines(&rig.life.draft(id)["items"], "decision kind direction");
        cards.retain(|card| card.starts_with("pending") && !card.contains("person"));
        cards.sort();
        cards.join(", ").replace("pending ", "")
    };
    rig.life.run("take", json!({ "from": rival["id"], "item": rival["items"][0]["key"] }));
    assert_eq!(pending(), "obligation owed_to_me, transaction in");
    rig.life.look("undo");
    assert_eq!(pending(), "obligation owed_to_me, transaction out");
    rig.life.run("take", json!({ "from": rival["id"] }));
    assert_eq!(pending(), "action, transaction in");

    rig.life.run("accept", json!({ "id": id, "as_is": true }));
    assert!(rig.life.attempt("accept", json!({ "id": rival["id"], "as_is": true })).is_err());
    assert_eq!(lines(&rig.life.list("transaction"), "amount direction"), ["18.00 in"]);
}

#[test]
fn after_one_card_is_accepted_the_models_others_can_still_be_taken_whenever_they_came() {
    for is_late in [false, true] {
        let rig = rig();
        rig.server.will(reads(&[taxi(), with(lunch(), "direction", json!("i_owe"))]));
        let id = rig.capture(WORDS);
        if !is_late {
            rig.life.look("process");
        }
        rig.life.run("accept", json!({ "id": id, "items": [1] }));
        rig.life.look("process");
        let rival = rig.view(&id)["rival"].take();
        assert_eq!(lines(&rival["pairings"], "item differs"), [r#"2 ["direction"]"#]);

        // The taxi is in the ledger, and no way of taking the model's brings it twice.
        assert!(rig.life.attempt("take", json!({ "from": rival["id"], "item": 1 })).is_err());
        assert!(rig.life.attempt("accept", json!({ "id": rival["id"], "as_is": true })).is_err());
        rig.life.run("take", json!({ "from": rival["id"], "item": is_late.then_some(2) }));
        rig.life.run("accept", json!({ "id": id, "as_is": true }));
        assert_eq!(lines(&rig.life.list("transaction"), "amount"), ["18.00"]);
        assert_eq!(
            (rig.life.balances(), rig.view(&id)["rival"].take()),
            (vec!["Ana -12.00 USD".into()], Value::Null)
        );
    }
}

#[test]
fn taking_or_accepting_a_reply_that_broke_off_keeps_the_items_that_it_never_reached() {
    for is_taken in [true, false] {
        let rig = rig();
        rig.server.will(vec![begins(&with(taxi(), "title", json!("the taxi")))]);
        let capture = rig.read(WORDS);
        let mut id = &capture["rival"]["id"];
        if is_taken {
            rig.life.run("take", json!({ "from": id }));
            id = &capture["id"];
        }
        rig.life.run("accept", json!({ "id": id }));
        assert_eq!(lines(&rig.life.list("transaction"), "title amount"), ["the taxi 18.00"]);
        assert_eq!(rig.life.balances(), ["Ana 12.00 USD"]);
    }
}

#[test]
fn accepting_the_models_draft_closes_the_built_in_one() {
    let rig = rig();
    rig.server.will(reads(&[taxi()]));
    let capture = rig.read(WORDS);
    rig.life.run("accept", json!({ "id": capture["rival"]["id"] }));
    assert!(rig.life.attempt("accept", json!({ "id": capture["draft"]["id"] })).is_err());
    assert_eq!((rig.life.inbox(), rig.life.balances().len()), (json!([]), 0));
    let figures = rig.life.look("insights");
    assert_eq!(
        (&figures["unedited"], &figures["bands"][3]["others"]),
        (&json!({ "count": 1, "of": 1 }), &figures["unedited"])
    );
}

#[test]
fn a_models_questions_keep_to_the_types_the_budget_and_the_voice() {
    let rig = rig();
    let asked = |kind: &str, question: &str| {
        let reply = json!({ "items": [], "questions": [{ "type": kind, "question": question }], "remark": "Hey there 🙂" });
        if kind == "SMALL_TALK" {
            // It does not fit the schema, so it is asked for again.
            rig.server.will(says(&reply));
        }
        rig.server.will(says(reply));
        let id = rig.capture("Jo 40");
        rig.life.look("process");
        let capture = rig.view(&id);
        assert_eq!(capture["run"]["output"]["text"], Value::Null);
        lines(&capture["draft"]["questions"], "question")
    };
    let built_in = asked("SMALL_TALK", "How is Jo?");
    assert_eq!(asked("TASK_SCOPE", "Did Jo lend or borrow the 40?"), ["Did Jo lend or borrow the 40?"]);
    assert_eq!(asked("TASK_SCOPE", "Hey, just a quick one: who paid?"), built_in);
    assert_eq!(asked("LOCATION_CLARITY", "Where was it?"), built_in);
}

#[test]
fn a_models_item_has_the_zone_and_the_end_of_its_words() {
    let rig = rig();
    for when in ["tomorrow 3-4pm EST", "tomorrow 3"] {
        rig.server.will(reads(&[
            json!({ "kind": "action", "quote": "call Ana", "title": "call Ana", "when": when }),
        ]));
        let items = rig.read("call Ana tomorrow 3-4pm EST")["rival"]["items"].take();
        assert_eq!(
            lines(&items, "date time end_time zone")[0],
            "2026-03-11 14:00 15:00 America/New_York",
            "{when}"
        );
    }
}

#[test]
fn a_model_does_not_pick_between_a_name_and_anothers_first_name() {
    let rig = rig();
    for name in ["Ana", "Ana Ruiz"] {
        rig.life.add(&format!("kind=person|title={name}"));
    }
    rig.server.will(reads(&[lunch()]));
    assert_eq!(rig.read(WORDS)["rival"]["items"][0]["doubts"], json!(["people"]));
}
