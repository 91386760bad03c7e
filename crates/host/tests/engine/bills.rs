//! A bill is one record. Its effect on the owner follows from it.

use serde_json::{Value, json};

use crate::support::{Life, NONE, fields, lines};

fn with_a_flat() -> Life {
    let life = Life::on_a_tuesday();
    for name in ["Ana", "Ben", "Dev"] {
        life.add(&format!("kind=person|title={name}|groups=Flat"));
    }
    life
}

fn shares(life: &Life, bill: &Value) -> Value {
    life.run("show_record", json!({ "id": bill }))["shares"].take()
}

fn share_of(life: &Life, name: &str) -> Value {
    let all = life.list("obligation");
    all.as_array().and_then(|all| all.iter().find(|debt| debt["people"][0] == name)).expect("a share")["id"]
        .clone()
}

#[test]
fn each_way_of_typing_payers_and_shares() {
    let life = with_a_flat();
    for (typed, expected) in [
        ("shares=me, Ana and Ben", json!({ "me": "33.34", "Ana": "33.33", "Ben": "33.33" })),
        ("paid=Ben|shares=me, Ana and Ben", json!({ "me": "33.33", "Ana": "33.33", "Ben": "33.34" })),
        ("paid=Ana 30, Ben|shares=me, Ana, Ben", json!({ "me": "33.33", "Ana": "33.33", "Ben": "33.34" })),
        ("paid=Dev|shares=Ana, me, Ben", json!({ "me": "33.33", "Ana": "33.34", "Ben": "33.33" })),
        ("shares=Kim and Lee", json!({ "Kim": "50.00", "Lee": "50.00" })),
        ("shares=the flat except Dev", json!({ "me": "33.34", "Ana": "33.33", "Ben": "33.33" })),
        ("shares=me 60%, Ana 40%", json!({ "me": "60.00", "Ana": "40.00" })),
        ("shares=me 2x, Ben 1x, Dev 1x", json!({ "me": "50.00", "Ben": "25.00", "Dev": "25.00" })),
        ("shares=Ana 20, Ben 35, me", json!({ "me": "45.00", "Ana": "20.00", "Ben": "35.00" })),
        ("shares=me +12, the flat", json!({ "me": "34.00", "Ana": "22.00", "Ben": "22.00", "Dev": "22.00" })),
        ("shares=You and 3 friends", json!({ "me": "25.00", "others": "75.00" })),
        ("shares=Ana, two kids", json!({ "Ana": "33.34", "others": "66.66" })),
        ("paid=Ana paid|shares=me 3 shares, Ana 1 share", json!({ "me": "75.00", "Ana": "25.00" })),
        ("shares=me, Ana and 5 others", json!({ "me": "14.32", "Ana": "14.28", "others": "71.40" })),
        (
            r#"shares=[{"name": "Agent 99, retired", "figure": "10"}, {"name": "me"}]"#,
            json!({ "me": "90.00", "Agent 99, retired": "10.00" }),
        ),
    ] {
        assert_eq!(
            shares(&life, &life.add(&format!("kind=bill|title=x|amount=100|{typed}"))),
            expected,
            "{typed}"
        );
    }
    assert!(!lines(&life.list("person"), "name").contains(&"others".into()));
}

#[test]
fn what_does_not_add_up_is_refused_in_plain_words() {
    let life = with_a_flat();
    let before = life.ledger();
    for (typed, says) in [
        (&["shares=me 50, Ana 40"][..], "The shares come to 90.00 USD, and the bill is 100.00 USD"),
        (&["shares=me, Ana", "paid=me 50, Ana 60"], "The payers come to 110.00 USD"),
        (&["shares=me, Ana 101%"], "more than 100%"),
        (&["shares=Ana, me, ana"], "“Ana” is named twice"),
        (&["shares=me and 100 others"], "100 people at most"),
        (&["paid=Ana"], "its shares"),
        (&["shares=me, Ana", "paid=card"], "is no person or group"),
    ] {
        let request = json!({ "fields": fields(&[&["kind=bill", "title=x", "amount=100"], typed].concat()) });
        let failure = life.host.call("create", request).expect_err(says);
        assert!(failure.message.contains(says), "{}", failure.message);
    }
    assert_eq!(life.ledger(), before);
}

#[test]
fn the_grid_is_told_what_is_left_to_assign() {
    let life = with_a_flat();
    let tried = life.run(
        "try_bill",
        json!({ "fields": fields(&["amount=90", "paid=me 100", "shares=Ana 20, Kim 50%"]) }),
    );
    assert_eq!(
        lines(&tried["shares"], "name figure amount is_new"),
        ["Ana 20.00 20.00 false", "Kim 50% 45.00 true"]
    );
    assert_eq!((&tried["paid_left"], &tried["shares_left"]), (&json!("-10.00"), &json!("25.00")));
}

#[test]
fn the_lists_show_its_effect_on_me_under_ids_that_stay() {
    let life = with_a_flat();
    let bill = life.add("kind=bill|title=dinner|amount=90|shares=me 50%, Ana 30%, Ben 20%");
    let ids = (lines(&life.list("transaction"), "id"), share_of(&life, "Ana"));
    life.edit(&bill, "amount=200|title=supper");
    assert_eq!(lines(&life.list("transaction"), "title direction amount"), ["supper out 200.00"]);
    assert_eq!((lines(&life.list("transaction"), "id"), share_of(&life, "Ana")), ids);
    assert_eq!(
        (life.balances(), life.spent()),
        (vec!["Ana 60.00 USD".into(), "Ben 40.00 USD".into()], "100.00".into())
    );

    life.edit(&bill, "paid=Ana");
    assert_eq!(
        (life.list("transaction"), lines(&life.list("obligation"), "title direction amount")),
        (json!([]), vec!["supper i_owe 100.00".into()])
    );
    assert_eq!((life.spent(), life.problems()), ("100.00".into(), json!([])));
    assert_eq!(
        life.run("why", json!({ "id": share_of(&life, "Ana") }))["history"].as_array().map(Vec::len),
        Some(3)
    );
}

#[test]
fn editing_or_deleting_a_share_edits_the_bill() {
    let life = with_a_flat();
    let bill = life.add("kind=bill|title=dinner|amount=60|shares=me, Ana, Ben");
    life.edit(&share_of(&life, "Ana"), "amount=35|date=friday");
    assert_eq!(shares(&life, &bill), json!({ "me": "5.00", "Ana": "35.00", "Ben": "20.00" }));
    assert_eq!(lines(&life.list("obligation"), "date"), ["2026-03-13"; 2]);
    for (change, code) in [
        ("amount=50", "split_mismatch"),
        ("direction=i_owe", "invalid_value"),
        ("amount=€5", "invalid_value"),
    ] {
        assert_eq!(
            life.refused("edit", json!({ "id": share_of(&life, "Ben"), "fields": fields(&[change]) })),
            code
        );
    }
    life.edit(&share_of(&life, "Ben"), "people=Dev");
    assert_eq!(life.run("delete", json!({ "id": share_of(&life, "Ana") }))["status"], "deleted");
    assert_eq!(
        (shares(&life, &bill), life.problems()),
        (json!({ "me": "40.00", "Dev": "20.00" }), json!([]))
    );
    life.look("undo");
    assert_eq!(life.balances(), ["Ana 35.00 USD", "Dev 20.00 USD"]);
}

#[test]
fn a_negative_total_is_a_shared_refund() {
    let life = with_a_flat();
    life.add("kind=bill|title=power|amount=120|shares=me, Ana");
    let refund = life.add("kind=bill|title=power back|amount=-40|shares=me, Ana");
    assert_eq!(shares(&life, &refund), json!({ "me": "-20.00", "Ana": "-20.00" }));
    assert_eq!((life.balances(), life.spent()), (vec!["Ana 40.00 USD".into()], "40.00".into()));
}

#[test]
fn a_share_that_i_forgive_is_my_spending_and_a_loan_is_not() {
    for thread in ["", "Trip"] {
        let life = with_a_flat();
        life.add(&format!("kind=bill|title=dinner|amount=90|shares=me, Ana, Ben|thread={thread}"));
        life.say("lent Ana 500");
        life.run("settle", json!({ "person": "Ana", "how": "forgiven" }));
        assert_eq!(
            (life.spent(), life.balances(), life.problems()),
            ("60.00".into(), vec!["Ben 30.00 USD".into()], json!([]))
        );
        life.look("undo");
        assert_eq!(life.spent(), "30.00");
    }
}

#[test]
fn merged_people_keep_both_shares() {
    let life = with_a_flat();
    let bill = life.add("kind=bill|title=dinner|amount=90|paid=Ben|shares=me, Ana, Ben|thread=Trip");
    life.run("merge", json!({ "from": "Ben", "into": "Ana" }));
    assert_eq!(
        shares(&life, &life.edit(&bill, "amount=120")["id"]),
        json!({ "me": "40.00", "Ana": "80.00" })
    );
    assert_eq!(
        (life.nets("Trip"), life.problems()),
        (vec!["me -40.00 USD".into(), "Ana 40.00 USD".into()], json!([]))
    );
}

#[test]
fn a_draft_is_one_bill_and_cannot_be_accepted_unbalanced() {
    let life = with_a_flat();
    let id = life.capture("paid 90 for dinner, split 60/40 with Ana");
    assert_eq!(lines(&life.draft(&id)["items"], "kind"), ["bill"]);
    let set = |typed: &str| json!({ "id": id, "set": [{ "item": 1, "fields": fields(&[typed]) }] });
    assert_eq!(life.refused("accept", set("shares=me 60%, Ana 30%")), "split_mismatch");
    assert_eq!(lines(&life.run("accept", set("shares=me 60%, Ana 40%"))["records"], "kind"), ["bill"]);
    assert_eq!(life.balances(), ["Ana 36.00 USD"]);
}

#[test]
fn a_repayment_that_came_before_its_bill_counts_once() {
    for thread in ["", " #Trip"] {
        let life = with_a_flat();
        life.say("Ana paid me back 45");
        let id = life.capture(&format!("paid 90 for dinner yesterday, split with Ana{thread}"));
        let flag = life.draft(&id)["flags"][0].take();
        assert_eq!(flag["fixes"][0]["label"], "Accept it as that debt");
        life.run("accept", json!({ "id": id }));
        life.choose("It is the same debt");
        assert_eq!((life.balances(), life.flags(), life.problems()), (vec![], vec![], json!([])));
    }
}

#[test]
fn a_bill_is_found_flagged_as_a_duplicate_and_erased_whole() {
    let life = with_a_flat();
    life.say("paella 90");
    let bill = life.say("paid 90 for paella, split with Ana");
    assert_eq!(life.flags().len(), 1);
    assert!(
        life.run("search", json!({ "words": "paella", "limit": 9 })).to_string().contains(r#""kind":"bill""#)
    );
    life.run("erase", json!({ "id": share_of(&life, "Ana"), "yes": true }));
    assert_eq!(
        (life.refused("show_record", json!({ "id": bill })).as_str(), life.problems()),
        ("not_found", json!([]))
    );
    assert_eq!(life.balances(), NONE);
}
