//! A payment that two sources tell of counts once, and only by the owner's decision.

use serde_json::json;

use super::table;
use crate::support::{Life, lines};

#[test]
fn a_row_joins_what_was_typed_which_keeps_its_words_and_shows_both_sources() {
    let life = Life::on_a_tuesday();
    let typed = life.say("paid 43.20 for groceries on 3 March");
    let (before, batch) = (life.ledger(), life.stage("", &table("2026-03-05,HARVEST MKT 0412,-43.20")));
    assert_eq!((life.rows(&batch)[0]["choice"]["as"].take(), life.ledger()), (json!("join"), before));
    assert_eq!(life.accept_ticked(&batch)["joined"], 1);
    assert_eq!(life.activity(), ["groceries spending -43.20"]);
    let why = life.run("why", json!({ "id": typed }));
    assert_eq!(lines(&why["joined"], "text"), ["2026-03-05 · HARVEST MKT 0412 · -43.20"]);

    life.run("unjoin", json!({ "id": typed }));
    assert_eq!((life.spent(), life.flags()), ("86.40".into(), vec![]));
}

#[test]
fn a_round_sum_at_another_shop_is_asked_about() {
    for (typed, row, is_joined) in [
        ("groceries at Lidl 30", "TESCO STORES 2041,-30.00", false),
        ("paid 30 for groceries from Lidl", "TESCO STORES 2041,-30.00", false),
        ("groceries at Lidl 30", "LIDL GB LEEDS,-30.00", true),
        ("groceries 30", "TESCO STORES 2041,-30.00", true),
        ("groceries at the market 31.47", "TESCO STORES 2041,-31.47", true),
    ] {
        let life = Life::on_a_tuesday();
        life.say(&format!("{typed} on 3 March"));
        let row = life.rows(&life.stage("", &table(&format!("2026-03-04,{row}"))))[0].take();
        assert_eq!(
            (&row["ticked"], &row["matches"][0]["choice"]["as"]),
            (&json!(is_joined), &json!("join")),
            "{typed}"
        );
    }
}

#[test]
fn a_tip_is_asked_about_and_the_banks_sum_then_counts() {
    let life = Life::on_a_tuesday();
    life.say("paid 40 for dinner at Osteria on 3 March");
    let batch = life.book("Visa", &table("2026-03-04,OSTERIA LUNA,-46.00"));
    let row = life.rows(&batch)[0].take();
    assert_eq!((&row["ticked"], life.spent()), (&json!(false), "40.00".into()));
    life.run(
        "tick",
        json!({ "id": batch["id"], "rows": [row["id"]], "choice": row["matches"][0]["choice"] }),
    );
    life.accept_ticked(&batch);
    assert_eq!((life.spent(), life.accounts()), ("46.00".into(), vec!["Visa -46.00".into()]));
}

#[test]
fn money_to_a_card_is_not_itemised_until_its_statement_is_imported_or_it_is_counted() {
    let life = Life::on_a_tuesday();
    let waiting = || life.run("not_itemised", json!({ "from": "2026-03-01", "to": "2026-03-31" }));
    life.book("Current", &table("2026-03-06,CREDIT CARD PAYMENT,-400.00"));
    assert_eq!((life.spent(), lines(&waiting(), "amount")), ("0.00".into(), vec!["400.00".into()]));
    life.run("count_as_spending", json!({ "ids": [waiting()[0]["record"]["id"]] }));
    assert_eq!((life.spent(), waiting()), ("400.00".into(), json!([])));
    life.look("undo");

    life.book("Visa", &table("2026-03-02,FUEL STOP,-400.00|2026-03-07,PAYMENT THANK YOU,400.00"));
    assert_eq!((life.spent(), waiting()), ("400.00".into(), json!([])));
    assert_eq!(
        (life.accounts(), life.activity().len()),
        (vec!["Current -400.00".into(), "Visa 0.00".into()], 2)
    );
}

#[test]
fn a_friends_payment_is_offered_as_their_repayment() {
    let life = Life::on_a_tuesday();
    life.say("lent Sam 50 on 1 February");
    let batch =
        life.stage("Current", &table("2026-03-04,FUEL STOP,-30.00|2026-03-05,ZELLE FROM SAM OKORO,20.00"));
    let row = life.rows(&batch)[1].take();
    assert_eq!(row["matches"][0]["choice"]["as"], "repayment");
    life.run(
        "tick",
        json!({ "id": batch["id"], "rows": [row["id"]], "choice": row["matches"][0]["choice"] }),
    );
    life.accept_ticked(&batch);
    assert_eq!(
        (life.balances(), life.accounts()),
        (vec!["Sam 30.00 USD".into()], vec!["Current -10.00".into()])
    );
    assert_eq!(life.look("report")[0]["months"][11]["income"], "0.00");
}

fn first_match(life: &Life, batch: &serde_json::Value) {
    let row = life.rows(batch)[0].take();
    life.run(
        "tick",
        json!({ "id": batch["id"], "rows": [row["id"]], "choice": row["matches"][0]["choice"] }),
    );
    life.accept_ticked(batch);
}

#[test]
fn a_transfer_with_one_end_does_not_take_a_salary_of_its_size() {
    let life = Life::on_a_tuesday();
    life.book("Current", &table("2026-03-03,TRANSFER TO SAVINGS,-100.00"));
    let batch = life.stage("Monzo", &table("2026-03-04,ACME LTD SALARY,100.00"));
    assert_eq!(life.rows(&batch)[0]["choice"]["as"], "leave_out");
}

#[test]
fn a_purchase_through_a_wallet_counts_once_in_either_order() {
    let wallet = "Date,Name,Type,Gross,Fee,Net\n2026-03-03,Etsy,Express Checkout Payment,-25.00,0.00,-25.00\n2026-03-03,,General Card Deposit,25.00,0.00,25.00\n";
    let mut files = [("PayPal", wallet.to_owned()), ("Current", table("2026-03-04,PAYPAL *ETSY,-25.00"))];
    for _ in 0..2 {
        let life = Life::on_a_tuesday();
        files.iter().for_each(|(account, text)| drop(life.book(account, text)));
        assert_eq!(
            (life.spent(), life.accounts()),
            ("25.00".into(), vec!["Current -25.00".into(), "PayPal 0.00".into()])
        );
        files.reverse();
    }
}

#[test]
fn a_transfer_arrives_in_the_other_accounts_currency() {
    let life = Life::on_a_tuesday();
    life.add("kind=account|title=Current");
    life.add("kind=account|title=Berlin|currency=EUR");
    life.say("transferred $100 from Current to Berlin on 3 March");
    let batch = life.stage("Berlin", &table("2026-03-04,FROM R SMITH,92.00|2026-03-05,ALDI,-16.00"));
    first_match(&life, &batch);
    assert_eq!(
        (life.accounts(), life.flags()),
        (vec!["Berlin 76.00".into(), "Current -100.00".into()], vec![])
    );
}

#[test]
fn a_record_whose_amount_is_not_the_banks_is_flagged() {
    let life = Life::on_a_tuesday();
    life.say("paid 50 for dinner at Dishoom on 3 March, split with Ana");
    first_match(&life, &life.stage("Current", &table("2026-03-03,DISHOOM,-55.00")));
    life.choose("Change it to $55.00");
    assert_eq!(
        (life.spent(), life.balances(), life.flags()),
        ("27.50".into(), vec!["Ana 27.50 USD".into()], vec![])
    );
}

#[test]
fn what_was_paid_in_cash_is_not_joined_unasked_and_a_return_is_a_refund() {
    let life = Life::on_a_tuesday();
    life.say("coffee 3.20 cash on 3 March");
    let batch = life
        .stage("", &table("2026-03-04,COSTA COFFEE,-3.20|2026-03-05,AMAZON,-20.00|2026-03-06,AMAZON,20.00"));
    assert_eq!(
        (life.rows(&batch)[0]["ticked"].take(), lines(&batch["items"], "nature")),
        (json!(false), ["", "", "refund"].map(String::from).into())
    );
}

#[test]
fn undoing_an_import_takes_back_its_end_of_a_transfer() {
    let life = Life::on_a_tuesday();
    let current = table("2026-03-03,TRANSFER TO SAVINGS,-100.00");
    let wrong = life.book("Wrong", &current);
    life.book("Savings", &table("2026-03-03,TRANSFER FROM CURRENT,100.00"));
    life.run("undo", json!({ "id": wrong["id"] }));
    life.book("Current", &current);
    assert_eq!(life.accounts(), ["Current -100.00", "Savings 100.00", "Wrong 0.00"]);
}

#[test]
fn rent_to_a_flatmate_and_a_bill_that_was_entered_late_are_asked_about_in_either_order() {
    let flat = "Date,Description,Category,Cost,Currency,Me,Ana Lee\n2026-03-01,Rent,Rent,1000.00,USD,-500.00,500.00\n2026-03-08,Tesco shop,Groceries,63.48,USD,31.74,-31.74\n";
    let bank = table("2026-03-01,ANA LEE RENT,-500.00|2026-03-03,TESCO,-63.48");
    let life = Life::on_a_tuesday();
    life.book("", flat);
    assert_eq!(lines(&life.rows(&life.stage("Current", &bank)), "ticked"), ["false", "false"]);

    let life = Life::on_a_tuesday();
    life.book("Current", &bank);
    life.run("accept_import", json!({ "id": life.stage("", flat)["id"], "selection": { "with": [2, 3] } }));
    life.choose("It is a repayment");
    life.choose("Join them");
    assert_eq!(life.spent(), "531.74");
}
