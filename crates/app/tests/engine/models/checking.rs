//! Every value of a model's is checked against the capture and the ledger, and only the owner takes it.

use serde_json::{Value, json};

use super::provider::{Provider, reads, says};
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
