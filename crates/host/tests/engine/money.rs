use serde_json::json;

use crate::support::*;

#[test]
fn repayments_settle_the_oldest_debt_and_never_rewrite_it() {
    let life = Life::new();
    for (text, at) in
        [("Raj owes me 25 for pizza", "2026-03-01"), ("Raj owes me 40 for tickets", "2026-03-02")]
    {
        life.run("accept", json!({ "id": life.run("capture", json!({ "text": text, "at": at }))["id"] }));
    }
    life.record("Raj paid me back 30");
    let debts = life.list("obligation");
    assert_eq!(each(&debts, "amount"), json!(["40.00", "25.00"]));
    assert_eq!(each(&debts, "remaining"), json!(["35.00", null]));
    assert_eq!(each(&debts, "status"), json!(["open", "settled"]));
    assert_eq!(life.balances(), ["Raj 35.00 USD"]);
}

#[test]
fn a_debt_lists_each_repayment_that_went_to_it_once() {
    let life = Life::new();
    let accept = |text: &str, day: u32| {
        let capture = life.run("capture", json!({ "text": text, "at": format!("2026-03-0{day}") }));
        life.run("accept", json!({ "id": capture["id"] }))["records"][0]["id"].clone()
    };
    let repaid = |debt| each(&life.run("repayments", json!({ "debt": debt })), "amount");
    let pizza = accept("Raj owes me 25 for pizza", 1);
    let tickets = accept("Raj owes me 40 for tickets", 2);
    let taxi = accept("I owe Raj 12 for the taxi", 3);
    accept("Raj paid me back 10", 4);
    assert_eq!([&pizza, &tickets, &taxi].map(repaid), [json!(["10.00"]), json!([]), json!([])]);

    accept("Raj paid me back 20", 5);
    accept("Raj paid me back 23", 6);
    assert_eq!(life.balances(), [""; 0]);
    let expected = [json!(["10.00", "20.00"]), json!(["20.00", "23.00"]), json!(["23.00"])];
    assert_eq!([&pizza, &tickets, &taxi].map(repaid), expected);
}

#[test]
fn currencies_are_never_added_together() {
    let life = Life::new();
    life.record("Ana owes me €20; I owe Ana $5");
    assert_eq!(life.balances(), ["Ana 20.00 EUR", "Ana -5.00 USD"]);
}

#[test]
fn repaying_an_unrecorded_debt_leaves_both_square_unless_switched_off() {
    let life = Life::new();
    let id = life.capture("paid Sam back 20");
    assert_eq!(life.draft(&id)["items"][0]["writes_debt"], true);
    let records = life.run("accept", json!({ "id": id }))["records"].clone();
    assert_eq!(each(&records, "kind"), json!(["repayment", "person", "obligation"]));
    assert_eq!(life.balances(), [""; 0]);

    let set = json!([{ "item": 1, "fields": fields(&["write_debt=no"]) }]);
    life.run("accept", json!({ "id": life.capture("paid Sam back 5"), "set": set }));
    assert_eq!(life.balances(), ["Sam 5.00 USD"]);
}

#[test]
fn a_stated_remainder_is_what_is_left_whichever_is_accepted_first() {
    for order in [[1, 2], [2, 1]] {
        let life = Life::new();
        let id = life.capture("paid Sam back 20, still owe 15");
        for item in order {
            life.run("accept", json!({ "id": id, "items": [item] }));
        }
        assert_eq!(life.balances(), ["Sam -15.00 USD"]);
    }
}

#[test]
fn pending_drafts_are_read_again_after_an_accept() {
    let life = Life::new();
    let (debt, payment) = (life.capture("Sam owes me 40"), life.capture("Sam paid 20"));
    let draft = life.draft(&payment)["id"].clone();
    life.run("accept", json!({ "id": debt }));
    life.run("accept", json!({ "id": draft }));
    assert_eq!(life.balances(), ["Sam 20.00 USD"]);
}

#[test]
fn shares_follow_a_corrected_bill_before_and_after_it_is_accepted() {
    let life = Life::new();
    let id = life.capture("paid 100 for dinner, split with Ana and Raj");
    let set = json!([{ "item": 1, "fields": fields(&["amount=120"]) }]);
    let bill = &life.run("accept", json!({ "id": id, "set": set }))["records"][0]["id"];
    assert_eq!(life.balances(), ["Ana 40.00 USD", "Raj 40.00 USD"]);
    life.run("edit", json!({ "id": bill, "fields": fields(&["amount=91"]) }));
    assert_eq!(life.balances(), ["Ana 30.33 USD", "Raj 30.33 USD"]);
}

#[test]
fn a_share_follows_its_own_bill_and_no_other_expense() {
    let life = Life::new();
    let id = life.capture("taxi 12; paid 60 for dinner. split with Ana; gum 2.50");
    let set = [(1, "amount=15"), (2, "amount=80")]
        .map(|(item, typed)| json!({ "item": item, "fields": fields(&[typed]) }));
    life.run("accept", json!({ "id": id, "set": set }));
    assert_eq!(life.balances(), ["Ana 40.00 USD"]);
}

#[test]
fn a_returned_thing_settles_its_loan() {
    let life = Life::new();
    life.record("lent Ana my cordless drill");
    life.record("Ana returned my drill");
    assert_eq!(each(&life.list("obligation"), "status"), json!(["settled"]));
}

#[test]
fn a_debt_written_for_a_repayment_goes_wherever_the_repayment_goes() {
    let life = Life::new();
    let (first, second) = (life.record("paid Sam back 200"), life.record("paid Sam back 30"));
    life.run("edit", json!({ "id": second, "fields": fields(&["amount=35"]) }));
    assert_eq!(life.balances(), [""; 0]);
    life.run("undo", json!({ "id": first }));
    assert_eq!(each(&life.list("obligation"), "amount"), json!(["35.00"]));
    life.run("delete", json!({ "id": second }));
    assert_eq!(life.list("obligation"), json!([]));
    life.run("undo", json!({}));
    life.run("redo", json!({}));
    assert_eq!(life.list("obligation"), json!([]));
}

#[test]
fn a_repayment_accepted_before_its_pending_debt_writes_no_second_debt() {
    let life = Life::new();
    let debt = life.capture("Sam owes me 40");
    life.record("Sam paid me back 15");
    life.run("accept", json!({ "id": debt }));
    assert_eq!(life.balances(), ["Sam 25.00 USD"]);
}

#[test]
fn a_debt_typed_twice_is_accepted_once_in_bulk() {
    let life = Life::new();
    for _ in 0..2 {
        life.capture("Sam owes me 40");
    }
    assert_eq!(life.run("accept_ready", json!({}))["skipped_flagged"], 1);
    assert_eq!(life.balances(), ["Sam 40.00 USD"]);
}

#[test]
fn a_bill_with_shares_stays_a_bill() {
    let life = Life::new();
    let bill = life.say("groceries 84, 12 is mine, split the rest with Ana and Raj");
    let before = life.balances();
    for edit in ["amount=0", "direction=in", "nature=transfer"] {
        life.refused("edit", json!({ "id": bill, "fields": fields(&[edit]) }));
    }
    assert_eq!((before.len(), life.balances()), (2, before));
}

#[test]
fn a_repayment_goes_to_the_debt_that_it_names_and_otherwise_to_the_oldest() {
    let mut life = Life::on_a_tuesday();
    let texts = [
        "lent Priya 40",
        "paid 80 for dinner, split with Priya",
        "Priya paid me back 25 for dinner",
        "Priya paid me back 5",
    ];
    for (minute, text) in texts.into_iter().enumerate() {
        life.at(&format!("2026-03-10 09:0{minute}"));
        life.say(text);
    }
    assert_eq!(lines(&life.list("obligation"), "remaining"), ["15.00", "35.00"]);
    life.say("groceries 10");
    assert!(
        life.run("ask", json!({ "question": "what did I spend on food" }))["answer"]
            .to_string()
            .contains("$50.00")
    );
}

#[test]
fn a_bare_repayment_of_a_debt_in_another_currency_is_asked_about() {
    let life = Life::new();
    life.say("I owe Raj 30 euros");
    let id = life.capture("paid Raj back 30");
    assert_eq!(life.look("accept_ready")["accepted"], 0);
    assert!(life.draft(&id).to_string().contains("money was paid back, and what is owed is in EUR"));
    life.run("answer", json!({ "question": life.draft(&id)["questions"][0]["id"], "answer": "EUR" }));
    life.run("accept", json!({ "id": id }));
    assert_eq!((life.balances(), each(&life.list("obligation"), "currency")), (vec![], json!(["EUR"])));
}

#[test]
fn deleting_the_debt_that_a_repayment_implied_is_redone() {
    let life = Life::new();
    life.say("Zoe paid me back 82");
    life.run("delete", json!({ "id": life.list("obligation")[0]["id"] }));
    life.look("undo");
    life.look("redo");
    assert_eq!(life.balances(), ["Zoe -82.00 USD"]);
}
