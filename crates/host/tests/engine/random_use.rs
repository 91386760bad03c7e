//! Whatever the owner does, in whatever order, the vault stays whole and undo finds its way back.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::*;

const TEXTS: &[&str] = &[
    THREE_THINGS,
    "Ana owes me 30",
    "Ana paid me back 10",
    "paid Sam back 20",
    "paid 90 for dinner, split with Ana and Raj",
    "call the dentist #health",
    "called the dentist",
    "move the dentist to monday",
    "groceries was actually 96",
    "water the ferns every tuesday",
    "borrowed Raj's ladder",
    "Sam 40",
    "slept badly",
];
const EDITS: &[&str] = &[
    "amount=45",
    "title=Raj",
    "people=Noor",
    "date=2026-04-01",
    "date=",
    "done=yes",
    "done=no",
    "thread=Move",
    "kind=note",
    "kind=repayment",
    "kind=person",
    "category=Gifts",
    "direction=in",
];
const KINDS: &[&str] = &["action", "transaction", "obligation", "repayment", "person", "thread", "note"];
/// A random step may be refused by a rule, but never by the storage or for a malformed request.
pub const FAULTS: &[&str] = &["damaged", "storage", "busy", "invalid_input"];

#[derive(Debug, Clone)]
pub enum Step {
    Capture(String),
    OnCapture(&'static str, Index, u32, &'static str),
    OnRecord(&'static str, Index, &'static str),
    Plain(&'static str),
    Restart,
}

pub fn step() -> impl Strategy<Value = Step> {
    let on_capture = select(
        &["accept", "accept", "accept one", "save", "amend", "leave_out", "reject", "reread", "undo"][..],
    );
    prop_oneof![
        5 => select(TEXTS).prop_map(|text| Step::Capture(text.into())),
        1 => any::<String>().prop_map(Step::Capture),
        9 => (on_capture, any::<Index>(), 1..4_u32, select(EDITS)).prop_map(|(verb, at, item, edit)| Step::OnCapture(verb, at, item, edit)),
        4 => (select(&["edit", "edit", "delete"][..]), any::<Index>(), select(EDITS)).prop_map(|(verb, at, edit)| Step::OnRecord(verb, at, edit)),
        6 => select(&["undo", "undo", "undo", "redo", "redo", "accept_ready"][..]).prop_map(Step::Plain),
        1 => Just(Step::Restart),
    ]
}

fn pick(at: Index, ids: Value) -> Option<Value> {
    ids.as_array().filter(|ids| !ids.is_empty()).map(|ids| at.get(ids).clone())
}

/// The command that a step stands for, when there is something for it to act on.
pub fn command(life: &mut Life, step: Step) -> Option<(&'static str, Value)> {
    Some(match step {
        Step::Capture(text) => ("capture", json!({ "text": text, "at": A_TUESDAY })),
        Step::OnCapture(verb, at, item, edit) => {
            let id = pick(at, each(&life.run("captures", json!({ "limit": 4 })), "id"))?;
            let typed =
                json!({ "id": id, "ids": [id], "item": item, "fields": fields(&[edit]), "left_out": true });
            match verb {
                "accept one" => ("accept", json!({ "id": id, "items": [item] })),
                "save" => ("accept", json!({ "id": id, "set": [typed] })),
                _ => (verb, typed),
            }
        }
        Step::OnRecord(verb, at, edit) => {
            let records =
                KINDS.iter().filter_map(|kind| life.list(kind).as_array().cloned()).flatten().collect();
            (verb, json!({ "id": pick(at, each(&records, "id"))?, "fields": fields(&[edit]) }))
        }
        Step::Plain(verb) => (verb, json!({})),
        Step::Restart => {
            life.restart();
            return None;
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_vault_stays_whole(steps in prop::collection::vec(step(), 20..50)) {
        let mut life = Life::new();
        for step in steps {
            let Some((name, request)) = command(&mut life, step) else { continue };
            let before = life.ledger();
            let outcome = life.attempt(name, request);
            prop_assert!(!outcome.as_ref().is_err_and(|code| FAULTS.contains(&code.as_str())), "{name}: {outcome:?}");
            if outcome.is_err() || ["capture", "amend", "reject", "reread", "leave_out"].contains(&name) {
                prop_assert_eq!(life.ledger(), before, "{} wrote the ledger", name);
            }
            prop_assert_eq!(life.problems(), json!([]));
        }

        let live = life.ledger();
        life.run("rebuild", json!({}));
        prop_assert_eq!(life.ledger(), &live[..]);

        let mut undone = 0;
        while life.attempt("undo", json!({})).is_ok() {
            undone += 1;
        }
        prop_assert_eq!(life.ledger(), [""; 0]);
        prop_assert_eq!(each(&life.inbox(), "id"), each(&life.run("captures", json!({})), "id"));
        for _ in 0..undone {
            life.run("redo", json!({}));
        }
        prop_assert_eq!(life.ledger(), live);
    }
}
