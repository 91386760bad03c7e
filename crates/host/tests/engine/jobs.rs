use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::*;

const VAGUE: &str = "need someone to move some stuff asap, $80";
const CLEAR: &str = "hire someone to fix the sink at 12 Oak St by friday 5pm for 120";

fn step(life: &Life, id: &Value, step: Value) -> Result<Value, String> {
    life.attempt("move_job", json!({ "id": id, "step": step }))
}

fn to(name: &str) -> Value {
    json!({ "to": name })
}

fn proof(accept: bool) -> Value {
    json!({ "to": "prove", "note": "it works", "files": [], "accept": accept })
}

fn funded(life: &Life) -> Value {
    let id = life.record(CLEAR);
    step(life, &id, to("fund")).expect("a clear job can be funded");
    id
}

#[test]
fn jobs_are_told_from_ordinary_actions() {
    let life = Life::new();
    for (text, scope) in [
        ("hire someone to move the couch saturday, $80", Some("move the couch")),
        ("looking for somebody to walk the dog tomorrow 20 bucks", Some("walk the dog")),
        ("pay a cleaner 60 to scrub the oven", Some("scrub the oven")),
        ("need a handyman for the fence, budget 200", Some("a handyman for the fence")),
        ("have someone mow the lawn", Some("mow the lawn")),
        ("find someone to play tennis with", None),
        ("hire a van for saturday", None),
        ("pay the cleaner 60", None),
    ] {
        let draft = life.draft(&life.capture(text));
        assert!(scope.is_none() || draft["state"] == "COMPLETE", "{text}");
        assert_eq!(draft["items"][0]["job"]["scope"], json!(scope), "{text}");
    }
}

#[test]
fn a_vague_job_is_asked_one_question_at_a_time_and_then_funded_proved_and_released() {
    let life = Life::new();
    let id = life.record(VAGUE);
    assert_eq!(step(&life, &id, to("fund")), Err("HX702".into()));

    let mut job = life.run("show_job", json!({ "id": id }));
    let first = job["questions"][0]["id"].clone();
    for (kind, answer) in [
        ("LOCATION_CLARITY", "12 Oak St"),
        ("TIME_CONSTRAINTS", "Tomorrow"),
        ("TASK_SCOPE", "six boxes and a desk"),
    ] {
        assert_eq!((each(&job["questions"], "type"), &job["state"]), (json!([kind]), &json!("INCOMPLETE")));
        job = life.run("answer", json!({ "question": job["questions"][0]["id"], "answer": answer }));
    }
    assert_eq!(
        (&job["state"], each(&job["terms"], "confirmed")),
        (&json!("COMPLETE"), json!([true, true, true, false]))
    );
    assert!(job["brief"].as_str().unwrap().starts_with("Job: six boxes and a desk\nWhere: 12 Oak St\nBy: "));

    let job = step(&life, &id, to("fund")).unwrap();
    assert_eq!(
        [&job["state"], &job["escrow"], &job["confidence"]],
        [&json!("LOCKED"), &json!("FUNDED"), &json!(100)]
    );
    assert_eq!(life.refused("answer", json!({ "question": first, "answer": "elsewhere" })), "HX701");
    step(&life, &id, proof(false)).unwrap();
    assert_eq!(step(&life, &id, to("release")), Err("proof_required".into()));
    assert_eq!(life.list("transaction"), json!([]));

    step(&life, &id, json!({ "to": "judge", "verdict": "accepted" })).unwrap();
    let expense = step(&life, &id, to("release")).unwrap()["payment"].clone();
    let why = life.run("why", json!({ "id": expense }));
    assert_eq!([&why["record"]["amount"], &why["capture"]["text"]], ["80.00", VAGUE]);
    assert_eq!(why["record"]["title"], "six boxes and a desk");
    life.run("undo", json!({}));
    assert_eq!(
        (life.list("transaction"), life.sql("SELECT escrow FROM jobs")),
        (json!([]), vec!["FUNDED".into()])
    );
}

#[test]
fn a_complete_job_falls_back_when_a_term_is_emptied() {
    let life = Life::new();
    let id = life.record(CLEAR);
    life.run("edit", json!({ "id": id, "fields": fields(&["place="]) }));
    assert_eq!(each(&life.run("show_job", json!({ "id": id }))["questions"], "field"), json!(["place"]));
}

#[test]
fn funding_locks_the_terms_and_holds_the_job() {
    let life = Life::new();
    let id = funded(&life);
    for typed in ["amount=90", "date=monday", "place=elsewhere", "scope=more", "proof=less", "job=no"] {
        assert_eq!(life.refused("edit", json!({ "id": id, "fields": fields(&[typed]) })), "HX701", "{typed}");
    }
    assert_eq!(
        life.refused("edit", json!({ "id": id, "fields": fields(&["done=yes"]) })),
        "wrong_escrow_state"
    );
    assert_eq!(life.refused("delete", json!({ "id": id })), "wrong_escrow_state");
    life.run("edit", json!({ "id": id, "fields": fields(&["thread=Kitchen"]) }));
    assert_eq!(step(&life, &id, to("fund")).unwrap()["escrow"], "FUNDED");
}

#[test]
fn a_dispute_ends_in_a_split_that_adds_up() {
    let life = Life::new();
    let id = funded(&life);
    let split =
        |paid, returned| step(&life, &id, json!({ "to": "split", "paid": paid, "returned": returned }));
    assert_eq!(split("70", "50"), Err("wrong_escrow_state".into()));
    step(&life, &id, to("dispute")).unwrap();
    assert_eq!(
        [split("70", "40"), split("€70", "50")],
        [Err("split_mismatch".into()), Err("split_mismatch".into())]
    );
    assert_eq!(split("130", "-10"), Err("invalid_value".into()));
    assert_eq!(step(&life, &id, json!({ "to": "split", "paid": "130" })), Err("split_mismatch".into()));
    assert_eq!(
        step(&life, &id, json!({ "to": "split", "paid": "70" })).unwrap()["returned"]["amount"],
        "50.00"
    );
    assert_eq!(each(&life.list("transaction"), "amount"), json!(["70.00"]));
}

#[test]
fn any_action_can_be_handed_off_and_simply_marked_done() {
    let life = Life::new();
    let id = life.record("paint the fence");
    assert_eq!(life.refused("show_job", json!({ "id": id })), "not_found");
    life.run("edit", json!({ "id": id, "fields": fields(&["job=yes"]) }));
    assert_eq!(step(&life, &id, json!({ "to": "finish", "paid": "55" })).unwrap()["done"], true);
    assert_eq!(each(&life.list("transaction"), "amount"), json!(["55.00"]));
}

#[test]
fn a_job_that_was_paid_for_and_reopened_cannot_be_funded() {
    let life = Life::new();
    let id = life.record(CLEAR);
    step(&life, &id, json!({ "to": "finish", "paid": "70" })).expect("an end");
    life.edit(&id, "done=no");
    assert_eq!(step(&life, &id, to("fund")), Err("wrong_escrow_state".into()));
}

#[test]
fn live_mode_needs_three_yeses_and_the_floor_and_reminds_after_thirty_minutes() {
    let life = Life::new();
    let id = life.run("new_job", json!({ "description": "walk the dog", "price": "14.99" }))["id"].clone();
    let go_live =
        json!({ "to": "go_live", "checklist": { "respond": true, "accessible": true, "price_final": true } });
    assert_eq!(step(&life, &id, go_live.clone()), Err("live_blocked".into()));
    life.run("set", json!({ "name": "live_floor", "value": "14.99" }));

    let mut owner = qilife_vault::Owner::open(life.dir.path(), qilife_authority::OWNER).unwrap();
    step(&life, &id, go_live).unwrap();
    for (minutes_ago, stalled) in [(29, false), (30, true)] {
        let then =
            (chrono::Utc::now() - chrono::TimeDelta::minutes(minutes_ago)).with_timezone(&chrono_tz::UTC);
        owner
            .move_job(
                serde_json::from_value(id.clone()).unwrap(),
                qilife_domain::JobMove::NoteProgress,
                &[],
                then,
            )
            .unwrap();
        assert_eq!(life.run("open_jobs", json!({}))[0]["live"]["stalled"], stalled);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn escrow_always_adds_up(
        moves in prop::collection::vec((select(&["fund", "fund", "prove", "release", "refund", "dispute", "dispute", "split", "split", "undo", "redo", "edit"][..]), 0..=120_u32, any::<bool>()), 1..16),
    ) {
        let life = Life::new();
        let id = life.record(CLEAR);
        for (name, amount, flag) in moves {
            let _ = match name {
                "undo" | "redo" => life.attempt(name, json!({})),
                "edit" => life.attempt(name, json!({ "id": id, "fields": fields(&[&format!("amount={amount}")]) })),
                "prove" => step(&life, &id, proof(flag)),
                _ => step(&life, &id, json!({ "to": name, "paid": amount.to_string(), "returned": (120 - amount + u32::from(flag)).to_string() })),
            };
            let broken = life.sql(
                "SELECT * FROM jobs JOIN actions ON id = document_id WHERE escrow IS NOT NULL AND (
                     (funded_minor <> amount_minor AND escrow <> 'REFUNDED')
                     OR paid_minor + returned_minor <> iif(escrow IN ('FUNDED', 'DISPUTED'), 0, funded_minor))",
            );
            prop_assert_eq!(broken, [""; 0]);
            prop_assert_eq!(life.sql("SELECT total(amount_minor) FROM transactions"), life.sql("SELECT total(paid_minor) FROM jobs"));
        }
    }
}

#[test]
fn a_refunded_job_can_be_changed_and_funded_again_and_needs_new_proof() {
    let life = Life::on_a_tuesday();
    let id = funded(&life);
    step(&life, &id, proof(true)).unwrap();
    step(&life, &id, to("refund")).unwrap();
    life.edit(&id, "date=2026-04-01|amount=150");
    assert_eq!(step(&life, &id, to("fund")).unwrap()["escrow"], "FUNDED");
    assert_eq!(step(&life, &id, to("release")), Err("proof_required".into()));
    step(&life, &id, proof(true)).unwrap();
    step(&life, &id, to("release")).unwrap();
    assert_eq!(lines(&life.list("transaction"), "amount"), ["150.00"]);
}

#[test]
fn ticking_off_a_job_suggests_its_payment_once_and_a_released_job_stays_done() {
    let life = Life::on_a_tuesday();
    let set = |id: &Value, done| life.attempt("edit_many", json!({ "ids": [id], "fields": fields(&[done]) }));
    let id = life.record(VAGUE);
    set(&id, "done=yes").unwrap();
    life.run("accept", json!({ "id": life.inbox()[0]["id"] }));
    assert_eq!(lines(&life.list("transaction"), "amount"), ["80.00"]);
    set(&id, "done=no").unwrap();
    assert_eq!(step(&life, &id, json!({ "to": "finish", "paid": "80" })), Err("wrong_escrow_state".into()));

    let released = funded(&life);
    step(&life, &released, proof(true)).unwrap();
    step(&life, &released, to("release")).unwrap();
    assert_eq!(set(&released, "done=no"), Err("wrong_escrow_state".into()));
}
