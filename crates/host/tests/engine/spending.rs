use serde_json::{Value, json};

use crate::support::*;

/// The spending and income of each month that has any, in the first currency.
fn months(life: &Life, within: Value) -> Vec<String> {
    let all = lines(&life.run("report", json!({ "within": within }))[0]["months"], "month spending income");
    all.into_iter().filter(|line| !line.ends_with("01 0.00 0.00")).collect()
}

#[test]
fn what_counts_as_spending_and_income() {
    for (captures, counted) in [
        (&["lent Sam 50", "Sam paid me back 20", "borrowed 30 from Jo", "paid Jo back 30"][..], None),
        (&["paid 90 for dinner, split with Ana and Raj", "Ana paid me back 30"], Some("30.00 0.00")),
        (&["Ana paid 60 for internet, split 3 ways", "paid Ana back 20"], Some("20.00 0.00")),
        (&["Sam covered my ticket, 30"], Some("30.00 0.00")),
        (&["groceries 50", "$20 refund for groceries"], Some("30.00 0.00")),
        (&["transferred 500 to my savings", "paid off my credit card 300"], None),
        (&["got paid 1,250"], Some("0.00 1250.00")),
        (&["invoiced Acme 1200"], None),
        (&["pay rent 900 on the 20th"], None),
    ] {
        let life = Life::on_a_tuesday();
        captures.iter().for_each(|text| drop(life.say(text)));
        life.run("capture", json!({ "text": "lunch 12" }));
        let expected = Vec::from_iter(counted.map(|figures| format!("2026-03-01 {figures}")));
        assert_eq!(months(&life, Value::Null), expected, "{captures:?}");
    }
}

#[test]
fn a_refund_lowers_its_own_category() {
    let life = Life::on_a_tuesday();
    for text in ["groceries 50", "taxi 40", "$20 refund for groceries"] {
        life.say(text);
    }
    let categories = &life.look("report")[0]["months"][11]["categories"];
    assert_eq!(
        lines(categories, "kind category amount"),
        ["spending Transport 40.00", "spending Groceries 30.00"]
    );
}

#[test]
fn my_share_counts_once_on_the_day_of_the_bill() {
    let mut life = Life::new();
    life.at("2026-04-01 09:00");
    life.say("Ana paid 60 for dinner yesterday, split 2 ways");
    life.say("paid Ana back 30");
    assert_eq!(months(&life, Value::Null), ["2026-03-01 30.00 0.00"]);
}

#[test]
fn an_invoice_becomes_income_as_it_is_paid_and_not_when_it_is_forgiven() {
    let mut life = Life::on_a_tuesday();
    life.say("invoiced Acme 1200");
    life.at("2026-04-02 09:00");
    life.say("Acme paid me 500");
    life.at("2026-05-02 09:00");
    life.say("Acme paid");
    assert_eq!(months(&life, Value::Null), ["2026-04-01 0.00 500.00", "2026-05-01 0.00 700.00"]);
    life.look("undo");
    life.run("settle", json!({ "person": "Acme", "how": "forgiven" }));
    assert_eq!(months(&life, Value::Null), ["2026-04-01 0.00 500.00"]);
}

#[test]
fn each_currency_has_its_own_report() {
    let life = Life::on_a_tuesday();
    life.say("lunch €12; taxi $8");
    let report = life.look("report");
    assert_eq!(each(&report, "currency"), json!(["USD", "EUR"]));
    assert_eq!([0, 1].map(|at| report[at]["months"][11]["spending"].clone()), ["8.00", "12.00"]);
}

#[test]
fn money_kept_apart_has_its_own_report_and_export() {
    let life = Life::on_a_tuesday();
    life.add("kind=thread|title=Mum|apart=yes");
    life.add("kind=bucket|title=Shop|apart=yes");
    life.add("kind=thread|title=Stall|bucket=Shop");
    for pairs in ["amount=1", "amount=20|thread=Mum", "amount=300|bucket=Shop", "amount=4000|thread=Stall"] {
        life.add(&format!("kind=transaction|direction=out|title==SUM(A1), \"x\"|{pairs}"));
    }
    for (within, spent) in [(Value::Null, "1.00"), (json!("mum"), "20.00"), (json!("Shop"), "4300.00")] {
        assert_eq!(months(&life, within), [format!("2026-03-01 {spent} 0.00")]);
    }
    assert_eq!(
        life.run("export_report", json!({ "within": "Mum", "save": false })),
        "date,kind,title,category,amount,currency\n2026-03-10,spending,\"'=SUM(A1), \"\"x\"\"\",,20.00,USD\n"
    );
}

#[test]
fn a_salary_that_is_ticked_off_is_drafted_as_income() {
    let life = Life::on_a_tuesday();
    for (title, direction) in
        [("Salary", "in"), ("get paid by Acme", "in"), ("pay the nanny’s salary", "out")]
    {
        let action = life.add(&format!("kind=action|title={title}|amount=3000|rrule=every month"));
        let draft = life.draft(&life.edit(&action, "done=yes")["offer"]);
        assert_eq!(lines(&draft["items"], "kind direction"), [format!("transaction {direction}")], "{title}");
    }
}
