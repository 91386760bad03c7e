//! What the interpreter drafts for lists, budgets, accounts and reminders reaches the ledger.

use serde_json::json;

use crate::support::{Life, lines};

#[test]
fn a_list_is_started_added_to_and_ticked_by_capture() {
    let life = Life::on_a_tuesday();
    let steps = || lines(&life.list("action")[0]["steps"], "title done");
    life.say("add milk and eggs to the shopping list");
    life.say("add butter to the shopping list");
    life.say("got the milk");
    assert_eq!(steps(), ["milk true", "eggs false", "butter false"]);
    life.say("put milk on the shopping list");
    assert_eq!((steps()[0].as_str(), steps().len()), ("milk false", 3));
    life.run("undo", json!({}));
    assert_eq!(steps()[0], "milk true");
}

#[test]
fn a_typed_budget_counts_the_expenses_that_name_it() {
    let life = Life::on_a_tuesday();
    life.say("budget 120 a month for petrol");
    life.say("petrol 40");
    assert_eq!(lines(&life.list("budget"), "category amount"), ["Petrol 120.00"]);
    assert_eq!(lines(&life.list("transaction"), "category"), ["Petrol"]);
}

#[test]
fn a_debt_is_corrected_by_capture() {
    let life = Life::on_a_tuesday();
    life.say("Jo owes me 100");
    life.say("change Jo's debt to 115");
    assert_eq!(life.balances(), ["Jo 115.00 USD"]);
}

#[test]
fn an_alert_goes_to_the_account_of_its_card() {
    let life = Life::on_a_tuesday();
    life.add("kind=account|title=Oak|digits=3318");
    life.say("Oak Bank: your card x3318 was used for $42.67 at HOLT HARDWARE on 03/04. Balance $906.12");
    assert_eq!(
        lines(&life.list("transaction"), "title amount date account"),
        ["HOLT HARDWARE 42.67 2026-03-04 Oak"]
    );
}

#[test]
fn each_early_reminder_rings_and_they_can_be_edited() {
    let mut life = Life::on_a_tuesday();
    let id = life.say("dentist fri 3pm remind me 1 hour before and the day before");
    let mut ringing = |wall| {
        life.at(wall);
        life.look("ring");
        let due = life.look("reminders");
        life.run("dismiss_reminders", json!({ "ids": crate::support::each(&due, "id") }));
        due.as_array().map_or(0, Vec::len)
    };
    let rings = ["2026-03-12 15:01", "2026-03-13 14:01", "2026-03-13 15:01"].map(&mut ringing);
    assert_eq!(rings, [1, 1, 1]);
    life.edit(&id, "remind=10 min, 2 days and 3 hours");
    let action = &life.list("action")[0];
    assert_eq!((&action["remind"], &action["remind_again"]), (&json!(2880), &json!([180, 10])));
}

#[test]
fn the_account_is_found_by_a_remark_or_by_its_name_without_digits() {
    let life = Life::on_a_tuesday();
    life.add("kind=account|title=Visa 4471|account_type=card");
    life.add("kind=account|title=Cash|account_type=cash");
    for (text, account, other) in [
        ("laundry 56, paid cash", json!("Cash"), json!(null)),
        ("$19.99 was charged to your Visa card by CLOUDQUILL.", json!("Visa 4471"), json!(null)),
        ("prescription 14.20, used the Visa card", json!("Visa 4471"), json!(null)),
        (
            "We received your payment of $500.00 to your Visa ending in 4471. Thank you.",
            json!(null),
            json!("Visa 4471"),
        ),
    ] {
        let item = &life.draft(&life.capture(text))["items"][0];
        assert_eq!((&item["account"], &item["other_account"]), (&account, &other), "{text}");
    }
}
