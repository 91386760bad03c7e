//! Each balance equals the debts less the repayments, whatever is done, and no draft ever counts.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::*;

const PEOPLE: &[&str] = &["Ana", "Raj", "Sam"];
const TEXTS: &[&str] = &[
    "WHO owes me SUM",
    "I owe WHO SUM",
    "WHO paid me back SUM",
    "paid WHO back SUM",
    "paid SUM for dinner, split with WHO and Jo",
    "WHO and I are square",
];
const EDITS: &[&str] =
    &["amount=SUM", "people=WHO", "direction=in", "direction=out", "date=1 March 2026", "currency=EUR"];
const VERBS: &[&str] = &[
    "say", "say", "say", "say", "capture", "edit", "edit", "delete", "undelete", "unaccept", "merge", "paid",
    "forgiven", "netted", "undo", "undo", "redo",
];

/// Straight from the primary tables, by none of the engine's code.
const DEBTS_LESS_REPAYMENTS: &str = "
    SELECT name, printf('%.2f', sum(minor) / 100.0), currency FROM people JOIN (
        SELECT person_id, currency, iif(direction = 'owed_to_me', 1, -1) * amount_minor AS minor FROM obligations
        UNION ALL
        SELECT person_id, currency, iif(direction = 'out', 1, -1) * amount_minor FROM repayments
    ) ON person_id = id
    GROUP BY id, currency HAVING sum(minor) <> 0";

#[derive(Debug, Clone)]
struct Step {
    verb: &'static str,
    text: String,
    edit: String,
    people: [&'static str; 2],
    record: Index,
}

fn step() -> impl Strategy<Value = Step> {
    let sum = select(&["5", "10", "10", "15", "33.33", "€10"][..]);
    (select(VERBS), select(TEXTS), select(EDITS), [select(PEOPLE), select(PEOPLE)], sum, any::<Index>())
        .prop_map(|(verb, text, edit, people, sum, record)| {
            let [text, edit] = [text, edit].map(|words| words.replace("WHO", people[0]).replace("SUM", sum));
            Step { verb, text, edit, people, record }
        })
}

/// Returns whether it did anything. Many random steps are rightly refused, but none by the storage.
fn take(life: &Life, step: Step) -> bool {
    let money = life.sql(
        "SELECT id FROM documents WHERE kind IN ('obligation', 'repayment', 'transaction') ORDER BY number",
    );
    let id = if money.is_empty() { Value::Null } else { json!(step.record.get(&money)) };
    let (name, request) = match step.verb {
        "say" => (
            "accept",
            json!({ "id": life.run("capture", json!({ "text": step.text }))["id"], "as_is": true }),
        ),
        "capture" => ("capture", json!({ "text": step.text })),
        "unaccept" => ("undo", json!({ "id": id })),
        "merge" => ("merge", json!({ "from": step.people[0], "into": step.people[1] })),
        how @ ("paid" | "forgiven" | "netted") => ("settle", json!({ "person": step.people[0], "how": how })),
        verb @ ("undo" | "redo") => (verb, json!({})),
        verb => (verb, json!({ "id": id, "fields": fields(&[&step.edit]) })),
    };
    let outcome = life.attempt(name, request);
    assert!(
        !outcome.as_ref().is_err_and(|code| ["storage", "damaged"].contains(&code.as_str())),
        "{name}: {outcome:?}"
    );
    outcome.is_ok()
}

fn sorted(mut lines: Vec<String>) -> Vec<String> {
    lines.sort();
    lines
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn through_any_edits_merges_and_undos(steps in prop::collection::vec(step(), 30..60)) {
        let (mut life, mut taken) = (Life::new(), 0);
        for (minute, step) in steps.into_iter().enumerate() {
            life.at(&format!("2026-03-10 09:{minute:02}"));
            let (before, is_draft) = ((life.balances(), life.look("report")), step.verb == "capture");
            taken += usize::from(take(&life, step));
            prop_assert_eq!(sorted(life.balances()), sorted(life.sql(DEBTS_LESS_REPAYMENTS)));
            prop_assert!(!is_draft || before == (life.balances(), life.look("report")), "a draft counted");
        }
        prop_assert!(taken > 0);
    }
}
