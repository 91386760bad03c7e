use serde_json::{Value, json};

use crate::support::*;

fn correct(life: &Life, text: &str, typed: &str) {
    life.run(
        "accept",
        json!({ "id": life.capture(text), "set": [{ "item": 1, "fields": fields(&[typed]) }] }),
    );
}

fn first_item(life: &Life, text: &str) -> Value {
    life.draft(&life.capture(text))["items"][0].clone()
}

#[test]
fn a_correction_changes_the_next_similar_draft_and_its_reason_says_so() {
    for (corrected, typed, next, field, expected) in [
        ("zorbas 18.40", "category=Groceries", "spent 9 at zorbas", "category", json!("Groceries")),
        ("mum owes me 20", "people=Ruth", "lent mum 5", "people", json!(["Ruth"])),
        ("order the worktop", "thread=Kitchen", "measure the worktop", "thread", json!("Kitchen")),
    ] {
        let life = Life::new();
        assert_ne!(first_item(&life, next)[field], expected);
        correct(&life, corrected, typed);
        let item = first_item(&life, next);
        assert_eq!(item[field], expected, "{next}");
        assert!(item["evidence"][field]["reason"].as_str().unwrap().to_lowercase().contains("you"), "{item}");
    }
}

#[test]
fn only_a_reviewed_draft_teaches() {
    let life = Life::new();
    let id = life.capture("zorbas 18.40");
    life.run("amend", json!({ "id": id, "item": 1, "fields": fields(&["category=Groceries"]) }));
    assert_eq!(life.run("lessons", json!({})), json!([]));
    life.run("accept", json!({ "id": id }));
    assert_eq!(each(&life.run("lessons", json!({})), "words"), json!(["zorbas"]));
    life.run("undo", json!({}));
    assert_eq!(life.run("lessons", json!({})), json!([]));
}

#[test]
fn a_lesson_can_be_changed_or_forgotten_and_only_suggestions_follow() {
    let life = Life::new();
    correct(&life, "zorbas 18.40", "category=Groceries");
    let (ledger, pending) = (life.ledger(), life.capture("zorbas 7.25"));
    let mut lesson = life.run("lessons", json!({}))[0].clone();

    lesson["means"] = json!("eating out");
    life.run("teach", json!({ "lesson": lesson }));
    assert_eq!(life.draft(&pending)["items"][0]["category"], "Eating out");
    life.run("forget", json!({ "lesson": lesson }));
    assert_eq!(life.draft(&pending)["items"][0]["category"], json!(null));
    assert_eq!(life.ledger(), ledger);
}
