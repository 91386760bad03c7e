use serde_json::json;

use crate::support::*;

fn a_life() -> Life {
    let mut life = Life::new();
    life.add("kind=person|title=Noor Haddad");
    life.at("2026-02-20 09:00");
    life.say("gas 30; got paid 900");
    life.at("2026-03-09 09:00");
    life.say("gas 42.50; Noor owes me 12 for lunch; I owe Sam 20; lent Sam my drill");
    life.edit(&life.say("buy milk"), "done=yes");
    life.at("2026-03-10 09:00");
    life.add("kind=thread|title=Flat move");
    for text in [
        "gas €10",
        "paid 60 for dinner, split with Ana",
        "waiting on Noor for the lease",
        "bins out every thursday",
    ] {
        life.say(text);
    }
    life.add("kind=action|title=book the van|date=friday|thread=Flat move");
    life.add("kind=transaction|title=boxes|direction=out|amount=18|thread=Flat move|people=Noor");
    life.run("capture", json!({ "text": "gas 999; Raj owes me 5" }));
    life
}

#[test]
fn answers_are_computed_from_the_ledger_and_list_their_records() {
    let life = a_life();
    for (question, answer, records) in [
        ("who owes me money", "Ana owes you $30.00. Noor Haddad owes you $12.00.", 2),
        ("Who do I owe?", "You owe Sam $20.00.", 1),
        ("how much does noor owe me", "Noor Haddad owes you $12.00.", 1),
        ("who has my drill", "Sam has your drill.", 1),
        ("what am I waiting on", "Still waiting: “waiting on Noor for the lease”.", 1),
        (
            "what did I spend on gas this month",
            "You spent €10.00 and $42.50 on gas this month, in 2 records.",
            2,
        ),
        ("how much did I spend on gas last month?", "You spent $30.00 on gas last month, in 1 record.", 1),
        (
            "what did I spend on eating out in march",
            "You spent $30.00 on eating out in march, in 1 record. Of a shared bill, only your part counts.",
            1,
        ),
        ("what did I spend on the move", "You spent $18.00 on Flat move in all, in 1 record.", 1),
        ("what did I spend yesterday", "You spent $42.50 yesterday, in 1 record.", 1),
        ("what did I spend on gas in 2025", "You spent nothing on gas in 2025.", 0),
        ("what did I spend last month on gas", "You spent $30.00 on gas last month, in 1 record.", 1),
        (
            "how much did I spend on dinner and boxes in the last two months",
            "You spent $48.00 on dinner and boxes in the last two months, in 2 records. Of a shared bill, only your part counts.",
            2,
        ),
        ("how much did I pay Noor", "You spent $18.00 on Noor Haddad in all, in 1 record.", 1),
        ("what did I borrow", "You have no borrowed things.", 0),
        (
            "how much did I earn in the last 30 days",
            "You earned $900.00 in the last 30 days, in 1 record.",
            1,
        ),
        (
            "what’s open with Noor",
            "Noor Haddad owes you $12.00. To do with Noor Haddad: “waiting on Noor for the lease”.",
            2,
        ),
        ("what happened yesterday", "Your ledger has 1 action done, 1 payment and 3 debts yesterday.", 5),
        ("what's next on the move", "Next on Flat move: “book the van”, due Mar 13.", 1),
        ("what's due this week", "Due this week: “bins out” and “book the van”.", 2),
        ("whats due next week", "Due next week: “bins out”.", 1),
        ("what is overdue", "Nothing is overdue.", 0),
    ] {
        let reply = life.run("ask", json!({ "question": question }));
        assert_eq!(
            (reply["answer"].as_str(), lines(&reply["records"], "id").len()),
            (Some(answer), records),
            "{question}"
        );
    }
}

#[test]
fn anything_else_is_searched_for_and_says_so() {
    let life = a_life();
    for (question, found) in [
        ("where did the boxes go?", 1),
        ("what's open with Zed", 0),
        ("what did I spend on hats", 0),
        ("what did I spend on hats before march", 0),
        ("what did I spend with Zed", 0),
        ("what did i spend in the last -2147483648 days", 0),
        ("", 0),
        ("what is due in 99999999999 years", 0),
    ] {
        let reply = life.run("ask", json!({ "question": question }));
        assert_eq!(
            (&reply["understood"], lines(&reply["records"], "id").len()),
            (&json!(false), found),
            "{question}"
        );
        assert!(reply["answer"].as_str().unwrap().contains("search"));
    }
}

#[test]
fn a_bill_is_searched_for_though_its_name_is_also_a_verb() {
    let life = Life::on_a_tuesday();
    life.say("pay rent on the 1st");
    let reply = life.run("ask", json!({ "question": "when is rent due" }));
    assert_eq!(lines(&reply["records"], "title"), ["pay rent"]);
}
