use chrono::{TimeDelta, Utc};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use qilife_domain::{ItemKey, QuestionType};
use qilife_vault::{Vault, VaultError};
use serde_json::{Value, json};

use crate::support::*;

const THREE_DOUBTS: &str = "Jo owes me for the tickets; I owe Kim for the taxi; dentist on 31 February";

fn questions(life: &Life, id: &Value) -> Vec<Value> {
    life.draft(id)["questions"].as_array().cloned().unwrap_or_default()
}

fn answer(life: &Life, question: &Value, text: &str) -> Result<Value, String> {
    life.attempt("answer", json!({ "question": question["id"], "answer": text }))
}

/// Shows a capture's questions as if that had happened some minutes ago.
fn show(life: &Life, id: &Value, minutes_ago: i64) {
    let draft = serde_json::from_value(life.draft(id)["id"].clone()).expect("a draft's id");
    let mut vault = Vault::open(life.dir.path()).expect("the vault");
    vault.mark_shown(&[draft], Utc::now() - TimeDelta::minutes(minutes_ago)).expect("it is marked");
}

#[test]
fn a_clear_capture_is_asked_nothing() {
    let life = Life::new();
    assert_eq!(life.draft(&life.capture("buy milk"))["questions"], json!([]));
    assert_eq!(life.sql("SELECT state FROM task_ai_completion"), ["COMPLETE"]);
}

#[test]
fn an_answer_is_kept_with_the_confidence_on_either_side_and_leaves_the_text_alone() {
    let life = Life::new();
    let id = life.capture("Jo owes me for the tickets");
    let question = &questions(&life, &id)[0];
    assert_eq!([&question["type"], &question["field"]], ["TASK_SCOPE", "amount"]);
    for unreadable in ["a fair bit", " ", "-3"] {
        assert_eq!(answer(&life, question, unreadable), Err("invalid_value".into()));
    }
    let draft = answer(&life, question, "12,50").unwrap();
    assert_eq!([&draft["state"], &draft["items"][0]["amount"]], ["COMPLETE", "12.50"]);
    assert_eq!(
        life.sql("SELECT answer, confidence_before, confidence_after >= 85 FROM task_ai_questions"),
        ["12,50 0 1"]
    );
    assert_eq!(life.sql("SELECT text FROM qibits"), ["Jo owes me for the tickets"]);
    assert_eq!(life.ledger(), [""; 0]);
}

#[test]
fn there_is_one_round_of_two_and_the_third_doubt_is_left_to_edit() {
    let life = Life::new();
    let id = life.capture(THREE_DOUBTS);
    let round = questions(&life, &id);
    assert_eq!(round.len(), 2);
    for question in &round {
        answer(&life, question, "10").unwrap();
    }
    assert_eq!((questions(&life, &id).len(), &life.draft(&id)["state"]), (0, &json!("INCOMPLETE")));
    life.run("accept", json!({ "id": id, "set": [{ "item": 3, "fields": fields(&["date=next tues"]) }] }));
    assert_eq!(answer(&life, &round[0], "11"), Err("HX701".into()));
}

#[test]
fn questions_fold_five_minutes_after_they_were_first_shown_and_a_late_answer_counts() {
    for (minutes_ago, awaiting) in [(4, true), (5, false)] {
        let mut life = Life::new();
        let id = life.capture("Jo owes me for the tickets");
        show(&life, &id, minutes_ago);
        life.restart();
        show(&life, &id, 0);
        assert_eq!(life.draft(&id)["awaiting_clarification"], awaiting);
        assert_eq!(life.ledger(), [""; 0]);
        assert_eq!(answer(&life, &questions(&life, &id)[0], "9").unwrap()["state"], "COMPLETE");
    }
}

#[test]
fn wording_from_outside_must_be_of_a_known_type_and_neutral() {
    let life = Life::new();
    let id = life.capture("Jo owes me for the tickets");
    let own = questions(&life, &id)[0]["question"].clone();
    let draft =
        serde_json::from_value(life.run("show_capture", json!({ "id": id }))["draft"]["id"].take()).unwrap();
    let mut vault = Vault::open(life.dir.path()).unwrap();
    let mut reword = |kind, wording: &str| {
        let reworded = QuestionType::named(kind)
            .map_err(VaultError::from)
            .and_then(|kind| vault.reword(draft, ItemKey(1), kind, wording.into()));
        reworded
            .map(|()| questions(&life, &id)[0]["question"].clone())
            .map_err(|error| error.code().to_string())
    };
    assert_eq!(reword("BUDGET", "How much?"), Err("HX703".into()));
    assert_eq!(reword("TASK_SCOPE", "Hey, how much?"), Ok(own));
    assert_eq!(reword("TASK_SCOPE", "What did they cost?"), Ok(json!("What did they cost?")));
    life.run("accept", json!({ "id": id, "set": [{ "item": 1, "fields": fields(&["amount=4"]) }] }));
    assert_eq!(reword("TASK_SCOPE", "How much?"), Err("HX701".into()));
}

#[test]
fn a_state_or_score_cannot_be_set() {
    let life = Life::new();
    let id = life.capture("Jo owes me for the tickets");
    for typed in ["state=COMPLETE", "confidence=99", "score=99"] {
        assert_eq!(
            life.refused("amend", json!({ "id": id, "item": 1, "fields": fields(&[typed]) })),
            "HX704"
        );
    }
}

#[test]
fn two_places_are_asked_about() {
    let life = Life::new();
    life.add("kind=person|title=Ana");
    let id = life.capture("meet Ana at the cafe or the library friday");
    let question = &questions(&life, &id)[0];
    assert_eq!(
        (&question["type"], &question["options"]),
        (&json!("LOCATION_CLARITY"), &json!(["the cafe", "the library"]))
    );
    assert_eq!(answer(&life, question, "the library").unwrap()["items"][0]["place"], "the library");
}

#[test]
fn a_duration_is_filled_in_from_the_owners_history() {
    let life = Life::new();
    assert_eq!(life.draft(&life.capture("dentist fri 3pm"))["items"][0]["duration"], json!(null));
    for day in ["date=2026-01-05", "date=2026-02-05"] {
        life.run("create", json!({ "fields": fields(&["kind=action", "title=dentist", "duration=45 min", day, "done=yes"]) }));
    }
    let item = &life.draft(&life.capture("dentist monday 9am"))["items"][0];
    assert_eq!(
        (&item["duration"], &item["evidence"]["duration"]["reason"]),
        (&json!(45), &json!("45 minutes, as for “dentist” the last two times."))
    );
    assert_eq!(life.sql("SELECT DISTINCT instr(auto_filled, 'duration') > 0 FROM task_ai_completion"), ["1"]);
}

#[derive(Debug, Clone)]
enum Step {
    Answer(Index, &'static str),
    Edit(u32, &'static str),
    Show(i64),
    Reread,
    Restart,
}

fn step() -> impl Strategy<Value = Step> {
    let edits = select(
        &["amount=", "amount=5", "people=", "people=Jo", "kind=obligation", "kind=note", "date=fri"][..],
    );
    prop_oneof![
        3 => (any::<Index>(), select(&["10", "next tues", "Jo", "??", "A note"][..])).prop_map(|(at, text)| Step::Answer(at, text)),
        3 => (1..4_u32, edits).prop_map(|(item, edit)| Step::Edit(item, edit)),
        1 => (0..10_i64).prop_map(Step::Show),
        1 => Just(Step::Reread),
        1 => Just(Step::Restart),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_rules_of_asking_hold_in_any_order(
        text in select(&[THREE_DOUBTS, "Sam 40", "buy milk", "Jo owes me for the tickets", "Sam 40; Kim 12; lunch 9"][..]),
        steps in prop::collection::vec(step(), 0..14),
    ) {
        let mut life = Life::new();
        let id = life.capture(text);
        let (mut seen, mut answered) = (questions(&life, &id).iter().map(|question| question["id"].clone()).collect::<Vec<_>>(), Vec::new());
        for step in steps {
            let open = questions(&life, &id);
            match step {
                Step::Answer(at, text) if !open.is_empty() => answered.extend(answer(&life, at.get(&open), text).map(|_| at.get(&open)["id"].clone())),
                Step::Answer(..) => {}
                Step::Edit(item, edit) => drop(life.attempt("amend", json!({ "id": id, "item": item, "fields": fields(&[edit]) }))),
                Step::Show(minutes_ago) => show(&life, &id, minutes_ago),
                Step::Reread => drop(life.run("reread", json!({ "id": id }))),
                Step::Restart => life.restart(),
            }
            let draft = life.draft(&id);
            for question in questions(&life, &id) {
                prop_assert!(!answered.contains(&question["id"]), "asked twice: {question}");
                prop_assert_eq!(&draft["state"], "INCOMPLETE");
                if !seen.contains(&question["id"]) {
                    seen.push(question["id"].clone());
                }
            }
            prop_assert!(seen.len() <= 2, "a third question: {draft}");
            prop_assert_eq!(life.ledger(), [""; 0]);
        }

        // Edit and Save is a way to finish from wherever that has left it.
        let cards = life.draft(&id)["items"].as_array().cloned().unwrap_or_default();
        let as_note = |card: &Value| json!({ "item": card["key"], "fields": fields(&["kind=note", "title=kept"]) });
        life.run("accept", json!({ "id": id, "set": cards.iter().filter(|card| card["supporting"] == false).map(as_note).collect::<Value>() }));
        prop_assert_eq!((&life.draft(&id)["state"], questions(&life, &id).len()), (&json!("LOCKED"), 0));
    }
}
