use serde_json::json;

use crate::support::*;

fn debts(life: &Life) -> Vec<String> {
    let mut debts = lines(&life.list("obligation"), "direction amount status remaining");
    debts.sort();
    debts
}

fn both_ways() -> Life {
    let mut life = Life::on_a_tuesday();
    life.say("Ana owes me 40 for the tickets");
    life.say("I owe Ana 25 for dinner");
    life.at("2026-03-11 09:00");
    life
}

#[test]
fn an_overpayment_is_owed_back_and_paying_it_back_invents_no_debt() {
    let life = Life::on_a_tuesday();
    life.say("Sam owes me 40");
    life.say("Sam paid me back 50");
    assert_eq!(life.balances(), ["Sam -10.00 USD"]);
    life.say("paid Sam back 10");
    assert_eq!((life.balances(), debts(&life)), (vec![], vec!["owed_to_me 40.00 settled".into()]));
}

#[test]
fn being_square_proposes_the_balance_and_settles_both_sides() {
    let life = both_ways();
    let draft = life.run("capture", json!({ "text": "Ana and I are square" }))["draft"].clone();
    assert_eq!(lines(&draft["items"], "kind direction amount"), ["repayment in 15.00"]);
    assert_eq!((&draft["flags"], life.balances()), (&json!([]), vec!["Ana 15.00 USD".into()]));
    life.run("accept", json!({ "id": draft["id"] }));
    assert_eq!(debts(&life), ["i_owe 25.00 settled", "owed_to_me 40.00 settled"]);
}

#[test]
fn netting_cancels_the_smaller_debt_and_keeps_the_balance() {
    let life = both_ways();
    life.run("settle", json!({ "person": "ana", "how": "netted" }));
    assert_eq!(debts(&life), ["i_owe 25.00 settled", "owed_to_me 40.00 open 15.00"]);
    assert_eq!(life.balances(), ["Ana 15.00 USD"]);
    assert_eq!(life.refused("settle", json!({ "person": "Ana", "how": "netted" })), "invalid_value");
}

#[test]
fn settling_up_and_forgiving_take_one_currency_or_each_and_can_be_undone() {
    let life = both_ways();
    life.say("I owe Ana €12");
    life.run("settle", json!({ "person": "Ana", "how": "paid", "currency": "EUR" }));
    assert_eq!(life.balances(), ["Ana 15.00 USD"]);
    life.look("undo");
    life.run("settle", json!({ "person": "Ana", "how": "forgiven" }));
    assert_eq!(life.balances(), [""; 0]);
    life.add("kind=obligation|title=bus|direction=owed_to_me|people=Annie|amount=5|incurred=tomorrow");
    life.run("merge", json!({ "from": "Annie", "into": "Ana" }));
    assert_eq!(
        lines(&life.list("obligation"), "remaining").concat(),
        "5.00",
        "nothing that was forgiven comes back"
    );
}

#[test]
fn a_group_shares_a_bill_unequally() {
    let life = Life::on_a_tuesday();
    for name in ["Ana", "Raj"] {
        life.add(&format!("kind=person|title={name}|groups=Flat"));
    }
    life.say("groceries 84, 12 is mine, split the rest with the flat");
    assert_eq!(life.balances(), ["Ana 24.00 USD", "Raj 24.00 USD"]);

    let taxi = life.say("taxi 10");
    life.run("split", json!({ "id": taxi, "with": "the flat" }));
    assert_eq!(life.balances(), ["Ana 27.33 USD", "Raj 27.33 USD"]);
    assert_eq!(life.run("show_record", json!({ "id": taxi }))["shares"]["me"], "3.34");

    life.edit(&taxi, "amount=12");
    assert_eq!(life.balances(), ["Ana 28.00 USD", "Raj 28.00 USD"]);
}

#[test]
fn a_statement_lists_what_has_passed_since_the_two_were_last_square() {
    let mut life = Life::on_a_tuesday();
    life.say("Ana owes me 5 for coffee");
    life.say("Ana paid me back 5");
    life.at("2026-03-12 09:00");
    life.say("Ana owes me 40 for tickets");
    life.say("lent Ana my drill");
    life.at("2026-03-14 09:00");
    life.say("Ana paid me back 15");
    life.say("I owe Ana €8 for wine");
    assert_eq!(
        life.run("statement", json!({ "person": "Ana" })),
        "Ana, this is where we stand on Mar 14.\n\n\
         Mar 14 · I owe €8.00 for wine\nIn all, I owe you €8.00.\n\n\
         Mar 12 · You owe $40.00 for tickets\nMar 14 · You paid me $15.00\nIn all, you owe me $25.00.\n\n\
         You have my drill, since Mar 12."
    );
}

#[test]
fn a_repayment_made_from_a_debt_pays_that_one_first() {
    let mut life = Life::on_a_tuesday();
    life.say("Sam owes me 20 for lunch");
    life.at("2026-03-11 09:00");
    let tickets = life.say("Sam owes me 50 for tickets");
    let typed = fields(&["kind=repayment", "title=tickets", "direction=in", "people=Sam", "amount=55"]);
    life.run("create", json!({ "fields": typed, "toward": tickets }));
    assert_eq!(debts(&life), ["owed_to_me 20.00 open 15.00", "owed_to_me 50.00 settled"]);
}

#[test]
fn a_debt_remembered_late_reopens_nothing() {
    let mut life = both_ways();
    life.say("Ana paid me back 15");
    life.at("2026-03-12 09:00");
    life.add("kind=obligation|title=bus|direction=owed_to_me|people=Ana|amount=5|incurred=9 March");
    assert_eq!(
        debts(&life),
        ["i_owe 25.00 settled", "owed_to_me 40.00 settled", "owed_to_me 5.00 open 5.00"]
    );
}

#[test]
fn a_returned_thing_closes_the_loan_of_that_very_name_first() {
    let mut life = Life::on_a_tuesday();
    for (minute, pairs) in [
        "obligation|direction=owed_to_me|thing=drill",
        "obligation|direction=owed_to_me|thing=drill bits",
        "repayment|direction=in|thing=Drill bits",
    ]
    .into_iter()
    .enumerate()
    {
        life.at(&format!("2026-03-10 09:0{minute}"));
        life.add(&format!("title=loan|people=Sam|kind={pairs}"));
    }
    assert_eq!(lines(&life.list("person")[0]["things"], "thing"), ["drill"]);
}

#[test]
fn a_bills_shares_are_deleted_and_restored_with_it() {
    let life = Life::on_a_tuesday();
    let bill = life.say("paid 90 for dinner, split with Ana and Raj");
    life.run("delete", json!({ "id": bill }));
    assert_eq!(life.balances(), [""; 0]);
    life.say("buy milk");
    life.run("undelete", json!({ "id": bill }));
    life.edit(&bill, "thread=Trip");
    assert_eq!(lines(&life.list("obligation"), "remaining thread"), ["30.00 Trip"; 2]);
}

#[test]
fn a_netting_that_passes_through_zero_leaves_the_difference_owed() {
    for (lent, borrowed, left) in [(50, 25, "Sam 25.00 USD"), (25, 50, "Sam -25.00 USD")] {
        // The halves are written at one instant, and their ids decide which comes first.
        for _ in 0..4 {
            let life = Life::on_a_tuesday();
            life.say(&format!("lent Sam {lent}"));
            life.say(&format!("borrowed {borrowed} from Sam"));
            life.run("settle", json!({ "person": "Sam", "how": "netted" }));
            assert_eq!((life.balances(), life.flags()), (vec![left.into()], vec![]));
            assert_eq!(lines(&life.list("obligation"), "remaining").concat(), "25.00");
        }
    }
}

#[test]
fn a_payment_between_the_halves_of_its_netting_still_ends_the_statement() {
    let life = Life::on_a_tuesday();
    // The three repayments are written at one instant, and their ids decide their order.
    for name in "Ana Ben Cy Dev Eve Flo Gus Hal Ivy Jo Kim Lee".split(' ') {
        life.add(&format!("kind=obligation|direction=owed_to_me|title=hotel|people={name}|amount=100"));
        life.add(&format!("kind=obligation|direction=i_owe|title=lunch|people={name}|amount=30"));
        life.run("settle", json!({ "person": name, "how": "paid" }));
        let statement = life.run("statement", json!({ "person": name })).to_string();
        assert!(statement.contains("We are square") && !statement.contains('$'), "{statement}");
    }
}
