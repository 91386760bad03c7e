//! Rates on records and threads, totals in the home currency, and settling across currencies.

use qilife_domain::{Currency, Rate};
use serde_json::{Value, json};

use crate::support::*;

fn in_pounds() -> Life {
    let life = Life::on_a_tuesday();
    life.run("set", json!({ "name": "currency", "value": "GBP" }));
    life
}

/// Friday the 6th and Monday the 9th of March.
fn with_reference_rates(life: &Life) {
    let day = |day: &str, pounds, dollars| {
        let rates = [(pounds, Currency::GBP), (dollars, Currency::USD)];
        (
            day.parse().expect("a day"),
            rates.map(|(worth, to)| Rate::parse(Currency::EUR, worth, to).expect("a rate")).into(),
        )
    };
    let mut vault = qilife_vault::Owner::open(life.dir.path(), qilife_authority::OWNER).expect("the vault");
    vault
        .store_reference_rates(&[day("2026-03-06", "0.8", "1.25"), day("2026-03-09", "0.9", "1.2")])
        .expect("the rates");
}

fn spend(life: &Life, fields: &str) -> Value {
    life.add(&format!("kind=transaction|direction=out|title=thing|{fields}"))
}

fn march(life: &Life) -> Value {
    life.look("report")[0]["converted"][11].clone()
}

#[test]
fn the_rate_is_the_records_then_the_threads_then_the_days() {
    let life = in_pounds();
    with_reference_rates(&life);
    life.add("kind=thread|title=Lisbon|rate=EUR=0.7; JPY=0.005");
    for (fields, expected) in [
        ("amount=€100|thread=Lisbon|rate=0.6", "60.00 record"),
        ("amount=€100|rate=1 GBP = 1.25 eur", "80.00 record"),
        ("amount=€100|thread=Lisbon", "70.00 thread"),
        ("amount=1200 JPY|thread=Lisbon", "6.00 thread"),
        ("amount=€100|rate=EUR=1.1 USD", "90.00 reference 2026-03-09"),
        ("amount=€100|date=2026-03-08", "80.00 reference 2026-03-06"),
        ("amount=100 USD|thread=Lisbon", "75.00 reference 2026-03-09"),
        ("amount=€100|nature=refund", "-90.00 reference 2026-03-09"),
        ("amount=€100|date=2026-03-05", ""),
        ("amount=€100|date=2026-03-17", ""),
        ("amount=100 CHF", ""),
        ("amount=100", ""),
    ] {
        spend(&life, fields);
        let converted = &life.run("breakdown_records", json!({ "of": { "from": "2026-03-01", "to": "2026-03-31", "by": "month", "kind": "spending" }, "year_before": false }))[0]["converted"];
        let said = [&converted["amount"], &converted["source"]["from"], &converted["source"]["day"]];
        assert_eq!(
            Vec::from_iter(said.into_iter().filter_map(Value::as_str)).join(" "),
            expected,
            "{fields}"
        );
        life.look("undo");
    }
}

#[test]
fn what_has_no_rate_is_listed_apart_and_each_currency_keeps_its_own_report() {
    let life = in_pounds();
    spend(&life, "amount=10");
    let euros = spend(&life, "amount=€100");
    spend(&life, "amount=500 JPY");
    assert_eq!(march(&life), Value::Null);

    life.edit(&euros, "rate=0,86");
    assert_eq!(march(&life)["spending"], "96.00");
    assert_eq!(lines(&march(&life)["without_rate"], "amount currency kind"), ["500 JPY spending"]);
    let own = |totals: &Value| totals["months"][11]["spending"].clone();
    assert_eq!(
        Vec::from_iter(life.look("report").as_array().unwrap().iter().map(own)),
        ["10.00", "100.00", "500"]
    );
    assert_eq!(
        lines(&json!([life.run("show_record", json!({ "id": euros }))]), "amount currency"),
        ["100.00 EUR"]
    );

    // An answer with a part missing would be a wrong sum.
    let answer =
        || life.run("ask", json!({ "question": "how much did I spend this month" }))["answer"].to_string();
    assert!(!answer().contains("Converted"), "{}", answer());
    life.edit(&life.list("transaction").as_array().unwrap().iter().find(|own| own["currency"] == "JPY").unwrap()["id"], "rate=0.005");
    assert!(answer().contains("Converted, that is about £98.50."), "{}", answer());
}

#[test]
fn only_my_share_is_converted_and_the_others_have_the_bills_rate() {
    let life = in_pounds();
    let bill = spend(&life, "amount=€90|rate=0.8");
    life.run("split", json!({ "id": bill, "with": "Ana, Raj" }));
    assert_eq!(march(&life)["spending"], "24.00");
    life.edit(&bill, "rate=0.9");
    life.add("kind=obligation|direction=i_owe|title=tea|people=Ana|amount=5");
    assert_eq!(
        life.look("total_balance"),
        json!({ "currency": "GBP", "owed_to_me": "54.00", "i_owe": "5.00" })
    );
    life.add("kind=obligation|direction=i_owe|title=tea|people=Ana|amount=5 CHF");
    assert_eq!(life.look("total_balance"), Value::Null);
}

#[test]
fn a_rate_that_could_mean_two_things_or_nothing_is_refused() {
    let life = in_pounds();
    let (euros, pounds) = (spend(&life, "amount=€100"), spend(&life, "amount=100"));
    for (id, typed, says) in [
        (&euros, "0", "not a rate"),
        (&euros, "-0.86", "not a rate"),
        (&euros, "1,475", "thousands"),
        (&euros, "euros=0.86", "such as EUR=0.86"),
        (&euros, "10 EUR=8.6", "such as EUR=0.86"),
        (&euros, "EUR=0.86; GBP=1.2 EUR", "a second rate"),
        (&euros, "USD=0.75", "which is in EUR"),
        (&pounds, "0.86", "GBP on both sides"),
    ] {
        let failure =
            life.host.call("edit", json!({ "id": id, "fields": [{ "field": "rate", "value": typed }] }));
        let message = failure.expect_err(typed).message;
        assert!(message.contains(says), "{typed}: {message}");
    }
}

fn owed_pounds_and_euros() -> Life {
    let life = in_pounds();
    life.add("kind=obligation|direction=owed_to_me|title=train|people=Chloe|amount=55");
    life.add("kind=obligation|direction=owed_to_me|title=hotel|people=Chloe|amount=€120");
    life.add("kind=obligation|direction=i_owe|title=lunch|people=Chloe|amount=€20");
    life
}

#[test]
fn one_payment_settles_every_currency_as_one_step() {
    let life = owed_pounds_and_euros();
    let settle = |currency, rates| {
        life.host.call("settle_in", json!({ "person": "Chloe", "currency": currency, "rates": rates }))
    };
    let before = life.balances();
    for (currency, rates, said) in [
        ("GBP", "EUR=0.86", "Chloe paid you 141.00 GBP, at 1 EUR = 0.86 GBP"),
        ("GBP", "0.86", "Chloe paid you 141.00 GBP, at 1 EUR = 0.86 GBP"),
        ("EUR", "EUR=0.88 GBP", "Chloe paid you 162.50 EUR, at 1 EUR = 0.88 GBP"),
        ("USD", "EUR=1.1; GBP=1.3", "Chloe paid you 181.50 USD, at 1 EUR = 1.1 USD and 1 GBP = 1.3 USD"),
    ] {
        assert_eq!(settle(currency, rates).unwrap()["step"], format!("Settled up with Chloe: {said}"));
        assert_eq!(
            (life.balances(), life.flags(), life.look("report").as_array().unwrap().len()),
            (vec![], vec![], 1)
        );
        life.look("undo");
        assert_eq!(life.balances(), before);
    }
    assert!(settle("GBP", "").unwrap_err().message.contains("no rate from EUR to GBP"));
    with_reference_rates(&life);
    assert!(settle("GBP", "USD=0.75").unwrap_err().message.contains("needs EUR in GBP"));
    assert_eq!(life.balances(), before);

    assert!(settle("GBP", "").unwrap()["step"].to_string().contains("145.00 GBP, at 1 EUR = 0.9 GBP"));
    let repayments = life.list("repayment");
    let euros = repayments.as_array().unwrap().iter().find(|own| own["amount"] == "100.00").unwrap();
    assert_eq!(
        (&euros["currency"], &euros["rates"]),
        (&json!("EUR"), &json!([{ "of": "EUR", "to": "GBP", "worth": "0.9" }]))
    );
}

#[test]
fn balances_that_go_both_ways_are_paid_as_their_difference() {
    let life = in_pounds();
    life.add("kind=obligation|direction=owed_to_me|title=train|people=Chloe|amount=50");
    life.add("kind=obligation|direction=i_owe|title=hotel|people=Chloe|amount=€100");
    let request = json!({ "person": "Chloe", "currency": "GBP", "rates": "0.86" });
    assert_eq!(life.run("try_settle_in", request.clone())["amount"], "-36.00");
    assert!(life.run("settle_in", request)["step"].to_string().contains("you paid 36.00 GBP"));
    assert_eq!(life.balances(), NONE);
}

#[test]
fn a_currency_that_an_earlier_version_kept_for_one_device_becomes_the_vaults() {
    let mut life = Life::on_a_tuesday();
    life.database().execute("INSERT INTO local_settings VALUES ('currency', 'CHF')", []).unwrap();
    life.restart();
    assert_eq!(life.look("overview")["currency"], "CHF");
    assert_eq!(life.sql("SELECT currency FROM home_currency"), ["CHF"]);
    life.run("set", json!({ "name": "currency", "value": "" }));
    life.restart();
    assert_eq!(life.look("overview")["currency"], "USD");
}
