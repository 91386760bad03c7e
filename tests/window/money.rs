use serde_json::json;

use crate::desktop::Desktop;
use crate::ledger::{answer, open_at};

#[test]
fn a_dinner_is_split_repaid_in_parts_and_counts_only_as_my_share() {
    let desktop = Desktop::new();
    desktop.home.record(&["dinner 90"]);
    let window = open_at(&desktop, "m bracketright");
    window.sees(".review-bar", "Split");
    answer(&window, "s", "Ana, Raj");
    window.sees(".record", "YOUR SHARE IS $30.00");

    window.press("bracketleft");
    window.sees(".filters", "You are owed $60.00");
    window.sees(".review-bar", "Settle up");
    answer(&window, "s", "3");
    window.sees(".record .balance", "Owes you $27.00");
    window.press("b");
    window.sees(".statement", "You paid me $3.00 In all, you owe me $27.00.");
    window.inspect("statement");
    window.press("Return");
    window.sees("[role=status]", "Copied the statement");
    window.counts("dialog", 0);
    window.press("s");
    window.sees("dialog", "Ana paid you $27.00");
    window.inspect("settling");
    window.press("Return");
    window.sees(".record h2", "Raj");
    window.sees(".review-bar", "Settle up");
    answer(&window, "s", "forgive");
    window.sees("main", "You are square with everyone");

    window.press("bracketleft");
    window.sees(".totals", "Spent $30.00 Earned $0.00");
    window.sees(".category", "Eating out $30.00");
    window.click("header .link");
    window.sees("[role=status]", "QiLife spending.csv");
    assert_eq!(desktop.home.json(&["check"])["problems"], json!([]));
}

#[test]
fn a_debt_that_is_part_paid_shows_its_repayments() {
    let desktop = Desktop::new();
    desktop.home.record(&["Raj owes me 40 for tickets", "Raj paid me back 10", "Raj paid me back 5"]);
    let window = open_at(&desktop, "m bracketright");
    window.sees(".row-list", "Tickets");
    window.press("j j");
    window.sees(".record", "REPAYMENTS");
    window.counts(".record [data-look=dated] li", 2);
    window.inspect("part-paid");
}

#[test]
fn ticking_off_the_rent_offers_its_expense_in_the_same_step() {
    let desktop = Desktop::new();
    desktop.home.record(&["pay rent 900"]);
    let window = open_at(&desktop, "a");
    window.sees(".record h2", "Pay rent");
    window.press("d");
    window.sees("dialog .suggested", "Rent · $900.00");
    window.inspect("offer");
    assert_eq!(desktop.home.listed("transactions", "amount"), json!([]));
    window.press("Return");
    window.sees("[role=status]", "Recorded the payment");
    assert_eq!(desktop.home.listed("transactions", "amount"), json!(["900.00"]));
}
