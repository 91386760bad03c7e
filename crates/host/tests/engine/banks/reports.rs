//! The table of all money, the reports on it, and what is coming up.

use serde_json::json;

use super::table;
use crate::support::{Life, each, fields, lines};

#[test]
fn the_table_tells_the_four_kinds_apart_and_sorts_filters_and_adds_them() {
    let life = Life::on_a_tuesday();
    life.book(
        "Current",
        &table("2026-03-02,FUEL STOP,-30.00|2026-03-03,SALARY,500.00|2026-03-04,TRANSFER TO SAVINGS,-100.00"),
    );
    life.add("kind=obligation|title=loan|direction=owed_to_me|people=Sam|amount=50");
    let by_size = life.run("find", json!({ "filter": "kind:money", "sort": "amount" }));
    assert_eq!(
        lines(&by_size, "counts_as signed"),
        ["income 500.00", "transfer -100.00", "debt -50.00", "spending -30.00"]
    );
    let count =
        |filter| life.run("find_totals", json!({ "filter": filter, "within": "kind:money" }))["count"].take();
    let filters = ["fuel", "account:Current", "person:Sam", "since:2026-03-04"];
    assert_eq!(filters.map(count), [1, 3, 1, 2]);

    let before = life.ledger();
    life.run("edit_many", json!({ "ids": each(&by_size, "id"), "fields": fields(&["thread=Trip"]) }));
    assert_eq!(count("thread:Trip"), 4);
    life.look("undo");
    assert_eq!(life.ledger(), before);
}

#[test]
fn a_period_stands_against_the_year_before_and_each_figure_leads_to_its_records() {
    let life = Life::on_a_tuesday();
    life.book("Visa", &table("2025-02-28,FUEL STOP 0412,-20.00|2025-03-01,FUEL STOP,-99.00|2026-02-03,FUEL STOP 0977,-30.00|2026-02-04,BUS,-2.00"));
    let of = json!({ "from": "2026-01-01", "to": "2026-02-28", "by": "payee", "kind": "spending" });
    assert_eq!(
        lines(&life.run("breakdown", of.clone())["rows"], "name amount year_before"),
        ["Fuel Stop 30.00 20.00", "Bus 2.00 0.00"]
    );
    let behind = life.run("breakdown_records", json!({ "of": of, "name": "Fuel Stop", "year_before": true }));
    assert_eq!(lines(&behind, "amount"), ["20.00"]);
}

#[test]
fn a_repeating_payment_to_a_card_moves_both_forecasts_and_is_drafted_as_a_transfer() {
    let life = Life::on_a_tuesday();
    life.add("kind=account|title=Current|amount=1000");
    life.add("kind=account|title=Visa|account_type=card|amount=-700");
    life.run("set", json!({ "name": "default_account", "value": "Current" }));
    let action = life.say("pay 300 to Visa every month on the 20th");
    let last = |account: &serde_json::Value| lines(&account["balances"], "balance").pop();
    let accounts = life.look("coming_up")["accounts"].take();
    assert_eq!([&accounts[0], &accounts[1]].map(last), [Some("400.00".into()), Some("-100.00".into())]);

    life.edit(&action, "done=yes");
    life.run("accept", json!({ "id": life.inbox()[0]["id"], "as_is": true }));
    assert_eq!(
        (life.accounts(), life.spent()),
        (vec!["Current 700.00".into(), "Visa -400.00".into()], "0.00".into())
    );
}

#[test]
fn a_subscription_is_suggested_and_an_accounts_balance_is_foreseen() {
    let life = Life::on_a_tuesday();
    life.add("kind=account|title=Current|amount=1000");
    let rows = "2025-12-15,STREAMBOX,-9.00|2026-01-15,STREAMBOX,-9.00|2026-02-16,STREAMBOX,-9.00|2026-01-03,BUS,-2.00|2026-01-09,BUS,-2.00|2026-02-27,BUS,-2.00";
    life.book("Current", &table(rows));
    life.add("kind=action|title=pay rent|direction=out|amount=400|account=Current|date=2026-04-01|rrule=every month");
    let (before, coming) = (life.ledger(), life.look("coming_up"));
    assert_eq!(
        (lines(&each(&coming["subscriptions"], "like"), "title amount"), life.ledger()),
        (vec!["Streambox 9.00".into()], before)
    );

    life.run("decide_subscription", json!({ "id": coming["subscriptions"][0]["id"], "keep": true }));
    let coming = life.look("coming_up");
    assert_eq!(lines(&coming["payments"], "amount"), ["-9.00", "-400.00", "-9.00", "-400.00"]);
    assert_eq!(
        (&coming["subscriptions"], &coming["accounts"][0]["lowest"]["balance"]),
        (&json!([]), &json!("149.00"))
    );
}

#[test]
fn a_payment_that_the_bank_has_made_already_is_not_coming_up() {
    let life = Life::on_a_tuesday();
    life.add("kind=action|title=pay rent|direction=out|amount=500|date=2026-03-11|rrule=every month");
    life.book("Current", &table("2026-03-10,LANDLORD RENT,-500.00"));
    assert_eq!(lines(&life.look("coming_up")["payments"], "day"), ["2026-04-11"]);
}
