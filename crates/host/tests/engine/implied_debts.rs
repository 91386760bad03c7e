//! A repayment and its debt, in every order, count once.

use serde_json::json;

use crate::support::*;

fn repaid_first(debt: &str) -> Life {
    let mut life = Life::on_a_tuesday();
    life.say("Sam paid me back 50");
    life.at("2026-03-11 09:00");
    life.run("capture", json!({ "text": debt }));
    life
}

#[test]
fn the_real_debt_is_offered_as_the_one_that_was_repaid() {
    for (debt, left) in [
        ("lent Sam 50 last week", vec![]),
        ("lent Sam 50", vec![]),
        ("lent Sam 30 last week", vec![]),
        ("lent Sam 80 last week", vec!["Sam 30.00 USD"]),
    ] {
        let life = repaid_first(debt);
        assert_eq!(life.look("accept_ready")["skipped_flagged"], 1, "{debt}");
        life.choose("Accept it as that debt");
        assert_eq!(
            (life.balances(), life.flags()),
            (left.iter().map(|&line| line.into()).collect(), vec![]),
            "{debt}"
        );
        life.look("undo");
        assert_eq!(
            (life.balances(), life.flags()),
            (vec![], vec!["duplicate: Accept it as that debt".into()])
        );

        life.run("accept", json!({ "id": life.inbox()[0]["id"] }));
        life.choose("It is the same debt");
        assert_eq!(life.balances(), left, "{debt}");
        assert_eq!(life.flags(), NONE);
    }
}

#[test]
fn another_debt_is_not_taken_for_it() {
    for debt in ["lent Sam 12", "I owe Sam 50", "lent Sam €50 last week", "lent Ana 50 last week"] {
        assert_eq!(repaid_first(debt).flags(), NONE, "{debt}");
    }
    let life = repaid_first("lent Sam 50");
    life.run("dismiss_flag", json!({ "id": life.look("flags")[0]["id"] }));
    life.look("accept_ready");
    assert_eq!((life.balances(), life.flags()), (vec!["Sam 50.00 USD".into()], vec![]));
}

#[test]
fn a_repayment_that_is_accepted_before_its_waiting_debt_never_turns_the_balance_round() {
    for (owed, decision, left) in [
        (20, "reject", vec![]),
        (20, "accept", vec![]),
        (15, "accept", vec![]),
        (35, "accept", vec!["Hal -15.00 USD"]),
    ] {
        let life = Life::new();
        let [debt, repayment] =
            [&format!("owe Hal {owed}"), "paid Hal back 20"].map(|text| life.capture(text));
        life.run("accept", json!({ "id": repayment }));
        assert_eq!(life.balances(), NONE);
        assert_eq!(life.draft(&debt)["items"][0]["replaces_debt"], true);
        life.run(decision, json!({ "id": debt, "ids": [debt] }));
        assert_eq!(life.balances(), left, "{owed} {decision}");
        assert_eq!(life.flags(), NONE);
        life.look("undo");
        assert_eq!(life.balances(), NONE);
    }
}

#[test]
fn what_is_left_of_an_implied_debt_still_follows_its_repayment() {
    let life = repaid_first("lent Sam 30 last week");
    life.choose("Accept it as that debt");
    let repayment = &life.list("repayment")[0]["id"];
    life.edit(repayment, "amount=45");
    assert_eq!(life.balances(), NONE);
    life.run("delete", json!({ "id": repayment }));
    assert_eq!(life.balances(), ["Sam 30.00 USD"]);
}

#[test]
fn undoing_the_real_debt_later_brings_the_implied_one_back_in_its_place() {
    let life = Life::new();
    let [debt, repayment] = ["lent Sam 50", "Sam paid me back 20"].map(|text| life.capture(text));
    for id in [&repayment, &debt] {
        life.run("accept", json!({ "id": id }));
    }
    life.run("undo", json!({ "id": debt }));
    assert_eq!((life.balances(), lines(&life.inbox(), "text")), (vec![], vec!["lent Sam 50".into()]));
}

#[test]
fn two_settlements_of_one_size_on_one_day_are_no_duplicates() {
    let life = Life::on_a_tuesday();
    for debt in ["lent Sam 50", "lent Sam 50 yesterday"] {
        life.say(debt);
        life.run("settle", json!({ "person": "Sam", "how": "paid" }));
    }
    assert_eq!(life.flags(), NONE);
}
