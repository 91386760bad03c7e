//! A thread's tab, and how repayments count in it.

use serde_json::{Value, json};

use crate::support::{Life, NONE, fields, lines};

fn tab(life: &Life) -> Value {
    life.run("tab", json!({ "thread": "Trip" }))
}

fn plan(life: &Life) -> Vec<String> {
    lines(&tab(life)["plan"], "from to amount currency")
}

/// Each comes a minute after the last.
fn with(records: &[&str]) -> Life {
    let mut life = Life::on_a_tuesday();
    for (minute, record) in records.iter().enumerate() {
        life.at(&format!("2026-03-10 10:{minute:02}"));
        life.add(&format!("title=x{minute}|{record}"));
    }
    life.at("2026-03-10 11:00");
    life
}

const CIRCLE: [&str; 3] = [
    "kind=bill|amount=10|shares=Ben|thread=Trip",
    "kind=bill|amount=10|paid=Ana|shares=me|thread=Trip",
    "kind=repayment|from=Ben|to=Ana|amount=10|thread=Trip",
];

#[test]
fn it_gives_the_cost_the_nets_and_a_plan_that_stays_as_it_is_paid() {
    let life = with(&[
        "kind=bill|amount=150|shares=me, Ana, Ben, Cy, Dev|thread=Trip",
        "kind=bill|amount=200|paid=Ana|shares=everyone|thread=Trip",
        "kind=obligation|from=Dev|to=Ana|amount=25|thread=Trip",
        "kind=transaction|direction=out|amount=7|thread=Trip",
    ]);
    assert_eq!(lines(&tab(&life)["costs"], "total mine"), ["357.00 77.00"]);
    assert_eq!(
        life.nets("Trip"),
        ["me 80.00 USD", "Ana 155.00 USD", "Ben -70.00 USD", "Cy -70.00 USD", "Dev -95.00 USD"]
    );
    let mut expected = vec!["Ben me 70.00 USD", "Cy me 10.00 USD", "Cy Ana 60.00 USD", "Dev Ana 95.00 USD"];
    for at in [2, 0, 1, 0] {
        assert_eq!(plan(&life), expected);
        let step: Vec<_> = expected.remove(at).split(' ').collect();
        life.run("pay_in_tab", json!({ "tab": { "thread": "Trip" }, "from": step[0], "to": step[1] }));
        assert_eq!(life.flags(), NONE);
    }
    assert_eq!((life.nets("Trip"), life.balances(), life.problems()), (vec![], vec![], json!([])));
    assert!(lines(&life.list("obligation"), "status").iter().all(|status| status != "open"));
    assert_eq!(
        life.refused("pay_in_tab", json!({ "tab": { "thread": "Trip" }, "from": "Ben", "to": "me" })),
        "invalid_value"
    );
}

#[test]
fn a_debt_that_a_circle_cancelled_is_not_paid_again() {
    let life = with(
        &[&CIRCLE[..], &["kind=obligation|from=Ben|amount=25", "kind=repayment|from=Ben|amount=25"]].concat(),
    );
    assert_eq!((life.nets("Trip"), life.balances(), life.flags()), (vec![], vec![], vec![]));
}

#[test]
fn a_debt_that_was_paid_is_in_no_circle() {
    let life = with(&[
        CIRCLE[0],
        "kind=repayment|from=Ben|amount=10",
        CIRCLE[1],
        "kind=obligation|from=Ana|to=Ben|amount=10|thread=Trip",
    ]);
    assert_eq!(
        (life.nets("Trip"), life.balances()),
        (vec!["me -10.00 USD".into(), "Ben 10.00 USD".into()], vec!["Ana -10.00 USD".into()])
    );
}

#[test]
fn a_repayment_in_a_thread_pays_only_that_tab_and_one_with_none_the_oldest_debts() {
    let debts = [
        "kind=obligation|from=Ana|amount=30",
        "kind=obligation|from=Ana|amount=50|thread=Trip",
        "kind=bill|amount=40|shares=me, Ana|thread=Flat",
    ];
    let open = |life: &Life| lines(&life.list("obligation"), "status");
    let life = with(&[&debts[..], &["kind=repayment|from=Ana|amount=50|thread=Trip"]].concat());
    assert_eq!(
        (life.nets("Trip"), open(&life)),
        (vec![], ["open", "settled", "open"].map(Into::into).into())
    );

    let life = with(&[&debts[..], &["kind=repayment|from=Ana|amount=85"]].concat());
    assert_eq!(
        (life.nets("Trip"), life.nets("Flat")),
        (vec![], vec!["me 15.00 USD".into(), "Ana -15.00 USD".into()])
    );
    let share = life.list("obligation")[0].take();
    assert_eq!(
        (&share["remaining"], lines(&life.run("repayments", json!({ "debt": share["id"] })), "amount")),
        (&json!("15.00"), vec!["85.00".into()])
    );
}

#[test]
fn settling_or_paying_the_difference_closes_every_tab() {
    let debts = [
        "kind=bill|amount=100|shares=me, Ana|thread=Trip",
        "kind=bill|amount=40|paid=Ana|shares=me, Ana|thread=Flat",
        "kind=obligation|to=Ana|amount=5",
    ];
    let settled = with(&debts);
    settled.run("settle", json!({ "person": "Ana", "how": "paid" }));
    for life in [settled, with(&[&debts[..], &["kind=repayment|from=Ana|amount=25"]].concat())] {
        assert_eq!(
            (life.nets("Trip"), life.nets("Flat"), life.balances(), life.flags()),
            (vec![], vec![], vec![], vec![])
        );
        assert_eq!(
            (lines(&life.list("obligation"), "status"), life.problems()),
            (vec!["settled".into(); 3], json!([]))
        );
    }
}

#[test]
fn a_typed_payment_of_the_plan_finds_its_tab_and_writes_no_debt() {
    let life = with(&[
        "kind=bill|amount=30|shares=Ana|thread=Trip",
        "kind=bill|amount=50|paid=Ana|shares=Ben|thread=Trip",
    ]);
    assert_eq!(plan(&life), ["Ben me 30.00 USD", "Ben Ana 20.00 USD"]);
    let id = life.capture("Ben paid me back 30");
    assert_eq!(
        (&life.draft(&id)["items"][0]["writes_debt"], &life.draft(&id)["flags"]),
        (&json!(false), &json!([]))
    );
    life.run("accept", json!({ "id": id }));
    life.add("kind=repayment|from=Ben|to=Ana|amount=20");
    assert_eq!((life.nets("Trip"), life.balances(), life.flags()), (vec![], vec![], vec![]));
}

#[test]
fn paying_too_much_in_a_tab_of_two_is_flagged() {
    let life = with(&[
        "kind=bill|amount=60|shares=me, Ana|thread=Trip",
        "kind=repayment|from=Ana|amount=300|thread=Trip",
    ]);
    life.choose("Change it to $30.00");
    assert_eq!(life.balances(), NONE);
}

#[test]
fn people_who_are_not_named_are_listed_apart_and_hold_up_the_plan() {
    let life = with(&["kind=bill|amount=200|paid=Ana|shares=me, Ana, 2 others|thread=Trip"]);
    let before = tab(&life);
    assert_eq!((lines(&before["others"], "amount"), &before["plan"]), (vec!["-100.00".into()], &json!([])));
    life.edit(&before["needs_names"][0]["id"], "people=Ana, Ben, Cy");
    assert_eq!(plan(&life), ["me Ana 50.00 USD", "Ben Ana 50.00 USD", "Cy Ana 50.00 USD"]);
}

#[test]
fn one_plan_in_one_currency_squares_everyone_in_both() {
    let life = with(&[
        "kind=bill|amount=€300|shares=me, Ana, Ben|thread=Trip",
        "kind=bill|amount=£90|paid=Ana|shares=everyone|thread=Trip",
    ]);
    let in_pounds = json!({ "thread": "Trip", "plan_in": "GBP" });
    assert_eq!(life.refused("tab", in_pounds.clone()), "missing_field");
    life.edit(&tab(&life)["id"], "rate=EUR=0.86 GBP");
    assert_eq!(
        lines(&life.run("tab", in_pounds.clone())["plan"], "from to amount"),
        ["Ana me 26.00", "Ben me 116.00"]
    );
    for from in ["Ben", "Ana"] {
        life.run("pay_in_tab", json!({ "tab": in_pounds, "from": from, "to": "me" }));
    }
    assert_eq!((life.nets("Trip"), life.balances(), life.flags()), (vec![], vec![], vec![]));
}

#[test]
fn money_between_two_others_changes_no_balance_of_mine() {
    let life = with(&["kind=obligation|from=Dev|to=Ana|amount=25"]);
    assert_eq!(
        (lines(&life.list("obligation"), "kind from to amount"), life.balances()),
        (vec!["obligation Dev Ana 25.00".into()], vec![])
    );
    let id = life.list("obligation")[0]["id"].take();
    assert_eq!(lines(&json!([life.edit(&id, "from=Ana|to=Dev")]), "from to"), ["Ana Dev"]);
    for change in ["to=Ana", "to=me"] {
        assert_eq!(life.refused("edit", json!({ "id": id, "fields": fields(&[change]) })), "invalid_value");
    }
}

#[test]
fn a_statement_gives_the_whole_of_a_payment_that_partly_went_to_a_tab() {
    let life = with(&[
        "kind=bill|amount=49|shares=me, Ana|thread=Trip",
        "kind=bill|amount=1000|shares=me, Ana",
        "kind=repayment|direction=in|amount=100|people=Ana",
    ]);
    let statement = life.run("statement", json!({ "person": "Ana" })).to_string();
    let wanted = r"You paid me $100.00, which counts as $75.50 here after what it settled in Trip\nIn all, you owe me $424.50.";
    assert!(statement.contains(wanted), "{statement}");
}

#[test]
fn the_statement_the_text_and_ask_agree_with_it() {
    let life = with(&[
        "kind=bill|amount=90|shares=me, Ana, Ben|thread=Trip",
        "kind=bill|amount=20|paid=Ana|shares=me, Ana|thread=Trip",
    ]);
    let statement = life.run("statement", json!({ "person": "Ana" })).to_string();
    assert!(
        statement.contains(r"You owe $20.00 for x0 (Trip, of $30.00)\nIn all, you owe me $20.00."),
        "{statement}"
    );
    assert!(
        tab(&life)["text"]
            .as_str()
            .is_some_and(|text| text.ends_with("To settle up:\nAna pays me $20.00.\nBen pays me $30.00."))
    );
    let answer = life.run("ask", json!({ "question": "who pays whom for the trip?" }));
    assert_eq!(answer["answer"], "Ana pays you $20.00. Ben pays you $30.00. It has cost $110.00 in all.");
}

#[test]
fn words_stay_text_in_the_page() {
    let life = with(&[
        r#"kind=bill|amount=9|shares=[{"name": "<img src=x>"}]|thread=Trip|title=</li><script>alert(1)</script>"#,
    ]);
    let folder = tempfile::tempdir().expect("a folder");
    let out = folder.path().join("tab.html");
    life.run("save_tab", json!({ "tab": { "thread": "Trip" }, "me": "<b>Rob", "out": out }));
    let page = std::fs::read_to_string(out).expect("the page");
    assert!(
        page.contains("&lt;img src=x&gt; pays &lt;b&gt;Rob $9.00.") && page.contains("&lt;script&gt;"),
        "{page}"
    );
    assert!(["<img", "<script", "<b>Rob", "http:", "https:"].iter().all(|part| !page.contains(part)));
}

#[test]
fn a_payment_that_is_said_to_leave_us_square_closes_both_currencies() {
    for thread in ["", "Trip"] {
        let life = with(&[
            &format!("kind=bill|amount=£100|shares=me, Chloe|thread={thread}"),
            &format!("kind=bill|amount=€200|shares=me, Chloe|thread={thread}"),
        ]);
        life.say("Chloe sent me £141, we are square");
        assert_eq!((life.balances(), life.flags()), (vec![], vec![]));
        assert!(
            life.list("repayment")
                .as_array()
                .into_iter()
                .flatten()
                .all(|own| own["rates"][0]["worth"] == "0.91")
        );
    }
}

#[test]
fn settling_takes_each_bills_own_rate_before_the_threads() {
    let life = with(&["kind=bill|amount=€200|shares=me, Chloe|thread=Trip|rate=0.8"]);
    life.edit(&tab(&life)["id"], "rate=EUR=0.9");
    assert_eq!(
        lines(&life.run("tab", json!({ "thread": "Trip", "plan_in": "USD" }))["plan"], "amount"),
        ["80.00"]
    );
    life.add("kind=bill|title=wine|amount=€100|shares=me, Chloe|thread=Trip");
    assert_eq!(
        life.run("try_settle_in", json!({ "person": "Chloe", "currency": "USD", "rates": "" }))["amount"],
        "125.00"
    );
}

#[test]
fn a_payment_between_two_others_is_not_taken_for_mine() {
    for text in ["Dev paid Ana back 45", "Dev repaid Ana 45"] {
        let life = with(&[
            "kind=obligation|from=Ana|amount=100",
            "kind=obligation|from=Dev|to=Ana|amount=45|thread=Trip",
        ]);
        let id = life.capture(text);
        life.run("accept", json!({ "id": id }));
        assert_eq!((life.balances(), life.nets("Trip")), (vec!["Ana 100.00 USD".into()], vec![]));
    }
}
