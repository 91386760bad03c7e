//! Balances, the register, reconciling and net worth.

use serde_json::json;

use crate::support::{Life, lines};

const STATEMENT: &str = "Date,Payee,Amount,Balance\n2026-03-02,FUEL STOP,-30.00,970.00\n2026-03-04,SALARY,500.00,1470.00\n2026-03-05,BUS,-2.00,1468.00\n";

#[test]
fn a_running_balance_gives_a_new_account_its_opening_one_which_is_no_income() {
    let life = Life::on_a_tuesday();
    assert_eq!(life.book("Current", STATEMENT)["matches_balance"], true);
    let register = life.run("register", json!({ "account": "current" }));
    assert_eq!(lines(&register, "amount balance")[..3], ["-2.00 1468.00", "500.00 1470.00", "-30.00 970.00"]);
    assert_eq!(life.look("report")[0]["months"][11]["income"], "500.00");

    life.book(
        "Current",
        "Date,Payee,Amount,Balance\n2026-02-02,RENT,-600.00,1005.00\n2026-02-20,BUS,-5.00,1000.00\n",
    );
    assert_eq!(life.accounts(), ["Current 1468.00"]);
}

#[test]
fn reconciling_names_what_explains_a_difference() {
    let life = Life::on_a_tuesday();
    life.book("Current", STATEMENT);
    life.add("kind=transaction|title=cheque|direction=out|amount=75|date=2026-03-04|account=Current");
    let against = |balance| {
        life.run("reconcile", json!({ "account": "Current", "balance": balance, "day": "2026-03-05" }))
    };
    let found = against("1468.00");
    assert_eq!(lines(&json!([found]), "ledger matches"), ["1393.00 false"]);
    let first = &found["explanations"][0];
    assert_eq!((&first["record"]["title"], &first["is_exact"]), (&json!("cheque"), &json!(true)));
    assert_eq!(against("1393")["matches"], true);
}

#[test]
fn a_transfer_moves_two_balances_and_net_worth_counts_debts() {
    let life = Life::on_a_tuesday();
    life.add("kind=account|title=Current|amount=1000");
    life.add("kind=account|title=Visa|account_type=card|amount=-200");
    life.say("moved 150 from Current to Visa");
    life.say("lent Sam 50 from Current");
    life.say("I owe Ana 20");
    let lunch = life.run("show_record", json!({ "id": life.say("lunch 12 on the visa") }));
    assert_eq!(lines(&json!([lunch]), "title account bucket"), ["lunch Visa"]);
    assert_eq!(
        (life.accounts(), life.spent()),
        (vec!["Current 800.00".into(), "Visa -62.00".into()], "12.00".into())
    );
    assert_eq!(
        lines(&life.look("net_worth")["currencies"], "accounts owed_to_me i_owe total"),
        ["738.00 50.00 20.00 768.00"]
    );

    let answer = |question| life.run("ask", json!({ "question": question }))["answer"].to_string();
    assert!(answer("how much is in Current?").contains("$800.00"));
    assert!(answer("what is my net worth").contains("$768.00"));
}

#[test]
fn cash_that_is_withdrawn_goes_to_the_purse_and_a_name_within_other_words_is_no_account() {
    let life = Life::on_a_tuesday();
    life.add("kind=account|title=Current|amount=100");
    life.add("kind=account|title=Cash|account_type=cash");
    for text in ["withdrew 60 cash from Current", "coffee 3.50 cash", "paid 20 to Current Electric"] {
        life.say(text);
    }
    assert_eq!(
        (life.accounts(), life.spent()),
        (vec!["Cash 56.50".into(), "Current 40.00".into()], "23.50".into())
    );
}

#[test]
fn an_account_is_named_in_many_ways() {
    let life = Life::on_a_tuesday();
    life.add("kind=account|title=Current|amount=100");
    for text in ["Current: taxi 10", "plumber 20, paid out of Current", "parking 4, tapped the Current"] {
        life.say(text);
    }
    assert_eq!(life.accounts(), ["Current 66.00"]);
}

#[test]
fn the_default_account_pays_for_what_names_none() {
    let life = Life::on_a_tuesday();
    life.add("kind=account|title=Current|amount=100");
    life.say("paid 3 for tea");
    life.run("set", json!({ "name": "default_account", "value": "Current" }));
    life.say("paid 4 for coffee");
    life.say("paid 90 for dinner, split with Ana and Raj");
    life.say("Ana paid 30 for the taxi, split with me");
    assert_eq!(life.accounts(), ["Current 6.00"]);
}

#[test]
fn a_row_that_is_dated_back_leaves_the_balance_alone() {
    let life = Life::on_a_tuesday();
    life.book("Current", STATEMENT);
    life.edit(
        &life.run("find", json!({ "filter": "kind:money", "rising": true }))[0]["id"],
        "date=2026-02-27",
    );
    assert_eq!(life.accounts(), ["Current 1468.00"]);
}
