//! Steps in review and by hand that say they worked, and must have.

use serde_json::{Value, json};

use crate::support::*;

fn when_mention(draft: &Value) -> Value {
    let mut mentions = draft["mentions"].as_array().into_iter().flatten();
    mentions.find(|mention| mention["type"] == "when").expect("a date")["span"].clone()
}

#[test]
fn words_that_are_not_a_date_give_none_though_a_question_was_answered() {
    let life = Life::on_a_tuesday();
    life.add("kind=person|title=Alex Kim");
    life.add("kind=person|title=Alex Rivera");
    let id = life.capture("call Alex friday");
    let draft = life.draft(&id);
    life.run("answer", json!({ "question": draft["questions"][0]["id"], "answer": "Alex Kim" }));
    life.run("amend", json!({ "id": id, "item": 1, "fields": fields(&["priority=high"]) }));
    assert_eq!(life.draft(&id)["items"][0]["date"], "2026-03-13");

    life.run("dismiss", json!({ "id": id, "literal": [when_mention(&draft)] }));
    let draft = life.draft(&id);
    assert_eq!(
        lines(&draft["items"], "title date people priority complete"),
        [r#"call Alex friday ["Alex Kim"] high true"#]
    );
    life.run("dismiss", json!({ "id": id, "literal": [] }));
    assert_eq!(lines(&life.draft(&id)["items"], "date people"), [r#"2026-03-13 ["Alex Kim"]"#]);
}

#[test]
fn a_highlight_in_an_accepted_item_cannot_be_changed() {
    let life = Life::on_a_tuesday();
    let id = life.capture("dentist fri 3pm; lunch 12");
    let span = when_mention(&life.draft(&id));
    life.run("accept", json!({ "id": id, "items": [1] }));
    assert_eq!(life.refused("dismiss", json!({ "id": id, "literal": [span] })), "HX701");
}

#[test]
fn returning_to_the_inbox_and_waking_are_undo_steps() {
    for (away, back) in [("reject", "reread"), ("snooze", "reread"), ("snooze", "snooze")] {
        let life = Life::on_a_tuesday();
        let id = life.capture("lunch 12");
        life.run(away, json!({ "ids": [id], "until": "tomorrow" }));
        life.say("coffee 4");
        life.run(back, json!({ "id": id, "ids": [id] }));
        assert_eq!(lines(&life.inbox(), "text"), ["lunch 12"]);
        life.look("undo");
        assert_eq!(
            (life.inbox(), lines(&life.list("transaction"), "title")),
            (json!([]), vec!["coffee".into()]),
            "{away} {back}"
        );
        life.look("redo");
        assert_eq!(lines(&life.inbox(), "text"), ["lunch 12"]);
    }
}

#[test]
fn an_amount_in_a_title_follows_the_amount() {
    let life = Life::on_a_tuesday();
    let rent = life.say("pay rent 900 on friday");
    assert_eq!(life.edit(&rent, "amount=950")["title"], "pay rent 950");
}

#[test]
fn a_deleted_thread_is_restored_beside_one_that_took_its_name() {
    let life = Life::on_a_tuesday();
    let old = life.add("kind=thread|title=Lisbon");
    let flight = life.add("kind=action|title=book flight|thread=Lisbon");
    life.run("delete", json!({ "id": old }));
    life.add("kind=thread|title=lisbon");
    assert_eq!(life.run("undelete", json!({ "id": old }))["title"], "Lisbon 2");
    assert_eq!(life.run("show_record", json!({ "id": flight }))["thread"], "Lisbon 2");
}

#[test]
fn no_money_of_zero_is_saved() {
    let life = Life::on_a_tuesday();
    let debt = life.say("lent Sam 50");
    for typed in [
        "kind=transaction|title=lunch|direction=out|amount=0",
        "kind=repayment|title=paid|people=Sam|direction=in|amount=0.00",
    ] {
        let request = json!({ "fields": fields(&typed.split('|').collect::<Vec<_>>()) });
        assert_eq!(life.refused("create", request), "invalid_value");
    }
    assert_eq!(life.refused("edit", json!({ "id": debt, "fields": fields(&["amount=0"]) })), "invalid_value");
    let id = life.capture("spent $0 on lunch");
    assert_eq!(life.draft(&id)["state"], "INCOMPLETE");
    assert_eq!(life.refused("accept", json!({ "id": id, "as_is": true })), "invalid_value");
}

#[test]
fn a_payment_is_in_the_currency_of_what_it_pays() {
    let life = Life::on_a_tuesday();
    let debt = life.say("lent Sam 50");
    let sam = &life.list("person")[0]["id"];
    let paid = |amount: &str| {
        life.attempt("try_payment", json!({ "person": sam, "amount": amount })).map(|all| each(&all, "paid"))
    };
    assert_eq!([paid("€5"), paid("0")], [Err("invalid_value".into()), Err("invalid_value".into())]);
    life.say("lent Sam €30");
    let five = |currency| json!({ "amount": "5.00", "currency": currency });
    assert_eq!([paid("€5"), paid("5")], [Ok(json!([five("EUR")])), Ok(json!([five("EUR"), five("USD")]))]);

    let euros = fields(&["kind=repayment", "title=paid", "people=Sam", "direction=in", "amount=€5"]);
    assert_eq!(life.refused("create", json!({ "fields": euros, "toward": debt })), "invalid_value");
}

#[test]
fn a_draft_far_down_a_long_inbox_is_read_again_before_it_is_accepted() {
    let life = Life::on_a_tuesday();
    life.say("Ana owes me 20 for the taxi");
    let (repayment, other) = (life.capture("Ana paid me back"), life.capture("buy stamps"));
    (0..200).for_each(|_| drop(life.capture("tea 2")));
    life.say("Ana paid me back 5");
    assert_eq!(life.draft(&repayment)["items"][0]["amount"], "20.00");

    assert_eq!(life.refused("accept", json!({ "id": repayment, "as_is": true })), "stale_draft");
    assert_eq!(life.draft(&repayment)["items"][0]["amount"], "15.00");
    for id in [repayment, other] {
        life.run("accept", json!({ "id": id, "as_is": true }));
    }
    assert_eq!(life.balances(), [""; 0]);
}
