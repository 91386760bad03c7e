//! The window asks again only for what the engine says may have changed.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::random_use::{command, step};
use crate::support::*;

/// The names of the commands that need not be asked again after `work`.
fn unchanged_by(life: &Life, work: impl FnOnce()) -> Vec<String> {
    let marks = &life.run("changes", json!({ "since": [] }))["marks"];
    work();
    serde_json::from_value(life.run("changes", json!({ "since": marks }))["unchanged"].clone())
        .expect("names")
}

fn has(names: &[String], wanted: &str) -> bool {
    names.iter().any(|name| name == wanted)
}

#[test]
fn a_change_reaches_only_the_views_that_show_its_area() {
    let life = Life::on_a_tuesday();
    let action = life.say("call the dentist tomorrow");
    life.say("Ana owes me 30");
    let views = |work: &dyn Fn()| {
        let unchanged = unchanged_by(&life, work);
        Vec::from_iter(
            ["actions", "balances", "places", "batches"].into_iter().filter(|view| !has(&unchanged, view)),
        )
    };
    assert_eq!(views(&|| drop(life.look("today"))), NONE);
    assert_eq!(views(&|| drop(life.capture("lent Ana 5"))), ["actions", "batches"]);
    assert_eq!(views(&|| drop(life.edit(&action, "done=yes"))), ["actions", "places"]);
    assert_eq!(
        views(&|| drop(life.add("kind=transaction|title=tea|amount=3|direction=out"))),
        ["balances", "places"]
    );
    let set = || drop(life.run("set", json!({ "name": "currency", "value": "EUR" })));
    assert_eq!(views(&set), ["actions", "balances", "places", "batches"]);
}

#[test]
fn another_process_is_heard_as_exactly_and_another_vault_has_nothing_unchanged() {
    let life = Life::on_a_tuesday();
    let other = qilife_host::Host::new(options(&life.dir));
    let unchanged = unchanged_by(&life, || {
        drop(other.call("capture", json!({ "text": "buy milk" })).expect("a capture"))
    });
    assert!(has(&unchanged, "balances") && !has(&unchanged, "batches"));

    let marks = &Life::new().run("changes", json!({ "since": [] }))["marks"];
    assert_eq!(Life::new().run("changes", json!({ "since": marks }))["unchanged"], json!([]));
}

/// Each command that says what it reads, with requests that show as much of the vault as it can.
fn views(life: &Life) -> Vec<(&'static str, Value)> {
    let ids = |kind| Vec::from_iter(lines(&life.list(kind), "id"));
    let mut all = Vec::from_iter(
        [
            "debtors",
            "pinned",
            "subscriptions",
            "saved_filters",
            "balances",
            "total_balance",
            "report",
            "places",
            "vocabulary",
            "batches",
            "lessons",
            "profiles",
            "imports",
            "categories",
        ]
        .map(|name| (name, json!({}))),
    );
    all.extend(["open", "done", "waiting", "someday"].map(|tab| ("actions", json!({ "tab": tab }))));
    all.extend(["find", "find_totals"].map(|name| (name, json!({ "filter": "" }))));
    all.push(("calendar", json!({ "from": "2026-03-01", "to": "2026-04-10" })));

    let year = json!({ "from": "2026-01-01", "to": "2026-12-31", "by": "category", "kind": "spending" });
    all.extend([
        ("breakdown_records", json!({ "of": year, "year_before": false })),
        ("not_itemised", year.clone()),
        ("breakdown", year),
    ]);
    all.push(("members", json!({ "group": "flat" })));
    all.extend(ids("transaction").into_iter().map(|id| ("shares", json!({ "bill": id }))));
    all.extend(ids("obligation").into_iter().map(|id| ("repayments", json!({ "debt": id }))));
    all.extend(ids("thread").into_iter().map(|id| ("tab", json!({ "thread": id }))));
    all.extend(ids("person").into_iter().map(|id| ("statement", json!({ "person": id }))));
    all
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_called_unchanged_replies_as_before(steps in prop::collection::vec(step(), 30..50)) {
        let mut life = Life::on_a_tuesday();
        life.add("kind=person|title=Raj|groups=flat");
        life.say("paid 90 for dinner, split with Ana and Raj #Trip");
let description = "assemble the wardrobe at 12 Elm Street tomorrow 3pm, photo when done";
    let job = life.run("new_job", json!({ "description": description, "price": "80" }));
life.run("move_job", json!({ "id": job["id"], "step": { "to": "fund" } }));
let rename = ("edit", json!({ "id": job["id"], "fields": fields(&["title=wardrobe"]) }));
prop_assert!(!has(&unchanged_by(&life, || drop(life.run(rename.0, rename.1))), "debtors"));
        for step in steps.into_iter().filter(|step| !matches!(step, crate::random_use::Step::Restart)) {
            let Some((name, request)) = command(&mut life, step) else { continue };
            let views = views(&life);
            let ask = |(view, request): &(&str, Value)| life.attempt(view, request.clone());
            let before = Vec::from_iter(views.iter().map(ask));
            prop_assert!(before.iter().all(Result::is_ok), "{before:?}");
            let unchanged = unchanged_by(&life, || drop(life.attempt(name, request)));
            for (view, before) in views.iter().zip(before).filter(|((view, _), _)| has(&unchanged, view)) {
                prop_assert_eq!(ask(view), before, "{} changed {:?}", name, view);
            }
        }
        // So that a command which newly says what it reads is not left out above.
        let tried = ["shares", "repayments", "statement", "tab"].into_iter().chain(views(&life).into_iter().map(|(view, _)| view));
        let tried = Vec::from_iter(tried.map(String::from));
        prop_assert!(unchanged_by(&life, || ()).iter().all(|name| has(&tried, name)));
    }
}
