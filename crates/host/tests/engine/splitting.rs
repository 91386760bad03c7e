//! Splitting an expense by hand, with people and shares as they are typed.

use serde_json::{Value, json};

use crate::support::*;

fn with_a_flat() -> Life {
    let life = Life::on_a_tuesday();
    for name in ["Ana Ruiz", "Ben", "Dev"] {
        life.add(&format!("kind=person|title={name}|groups=flat"));
    }
    life.add("kind=person|title=Marks and Spencer");
    life
}

fn expense(life: &Life) -> Value {
    life.add("kind=transaction|direction=out|title=dinner|amount=100")
}

#[test]
fn shares_are_read_as_people_type_them() {
    let life = with_a_flat();
    let bill = expense(&life);
    for (typed, expected) in [
        ("Kim and Lee", "Kim 33.33, Lee 33.33"),
        ("me, Kim, and Lee", "Kim 33.33, Lee 33.33"),
        ("Kim, and, Lee", "Kim 33.33, Lee 33.33"),
        ("@kim & Ana", "Ana Ruiz 33.33, kim 33.33"),
        ("Marks and Spencer", "Marks and Spencer 50.00"),
        ("The flat", "Ana Ruiz 25.00, Ben 25.00, Dev 25.00"),
        ("the flat except Dev", "Ana Ruiz 33.33, Ben 33.33"),
        ("flat, except Dev and me", "Ana Ruiz 50.00, Ben 50.00"),
        ("me 60%, Ana 40%", "Ana Ruiz 40.00"),
        ("Ana Ruiz 12,5 %", "Ana Ruiz 12.50"),
        ("me 2x, Ben 1x, Dev 1x", "Ben 25.00, Dev 25.00"),
        ("Dev 2x and the flat", "Ana Ruiz 20.00, Ben 20.00, Dev 40.00"),
        ("Ana 20, Ben $35.50, me", "Ana Ruiz 20.00, Ben 35.50"),
        ("the\tflat\texcept\tDev", "Ana Ruiz 33.33, Ben 33.33"),
        ("me\t+12\tthe\tflat", "Ana Ruiz 22.00, Ben 22.00, Dev 22.00"),
        ("Ana\tRuiz\tKim\tLee", "Ana Ruiz 25.00, Kim 25.00, Lee 25.00"),
        ("Ben Carter\tKim", "Ben Carter 33.33, Kim 33.33"),
        ("Ana 20 Ben 35", "Ana Ruiz 20.00, Ben 35.00"),
        ("me 60% Kim 40%", "Kim 40.00"),
        ("Ana Ben", "Ana Ruiz 33.33, Ben 33.33"),
        ("Kim + Lee", "Kim 33.33, Lee 33.33"),
        ("Kim/Lee", "Kim 33.33, Lee 33.33"),
        ("with\tKim\tequally", "Kim 50.00"),
        ("Kim half, Lee", "Kim 50.00, Lee 25.00"),
        ("Kim\t20\tdollars\tLee\t10\tpercent", "Kim 20.00, Lee 10.00"),
        ("flat but not Dev", "Ana Ruiz 33.33, Ben 33.33"),
        ("Ana, 20, Ben", "Ana Ruiz 20.00, Ben 40.00"),
        ("Ana: 20 and Ben 0", "Ana Ruiz 20.00"),
        ("me +12, the flat", "Ana Ruiz 22.00, Ben 22.00, Dev 22.00"),
    ] {
        let reply = life.run("split", json!({ "id": bill, "with": typed }));
        assert_eq!(life.balances().join(", ").replace(" USD", ""), expected, "{typed}");
        let previewed = lines(&reply["shares"], "name amount");
        assert!(expected.split(", ").all(|share| previewed.iter().any(|own| own == share)), "{previewed:?}");
        life.look("undo");
    }
}

#[test]
fn shares_that_cannot_be_right_are_refused_in_plain_words() {
    let life = with_a_flat();
    let (bill, before) = (expense(&life), life.ledger());
    let crowd = Vec::from_iter(
        (b'a'..=b'k').flat_map(|a| (b'a'..=b'k').map(move |b| format!("Z{}{}", a as char, b as char))),
    );
    for (typed, says) in [
        ("Ana 70, Ben 50", "come to 120.00 USD, and the bill is 100.00 USD"),
        ("me 60%, Ana 30%", "come to 90.00 USD"),
        ("Ana 140%", "more than 100%"),
        ("Ana 20, ana ruiz 30", "“Ana Ruiz” is named twice"),
        ("Ana €20", "in USD"),
        ("Ana 60/40", "cannot be read as shares"),
        ("Ana -5", "cannot be read as shares"),
        ("20", "cannot be read as shares"),
        ("the flat except Deb", "Deb is not among them"),
        ("Ana 20 euros", "in USD"),
        ("Ana 20 30", "cannot be read as shares"),
        ("the flta", "“the flta” is no person or group"),
        ("the flat excpet Dev", "is no person or group"),
        ("everyone", "is no person or group"),
        ("Ana and Ben, 20 each", "is no person or group"),
        ("me", "Nobody else"),
        ("", "Nobody else"),
        (&crowd.join(", "), "100 people at most"),
    ] {
        let failure = life.host.call("split", json!({ "id": bill, "with": typed })).expect_err(typed);
        assert!(failure.message.contains(says), "{typed}: {}", failure.message);
    }
    assert_eq!(life.ledger(), before);
}

#[test]
fn percents_follow_a_corrected_total() {
    let life = with_a_flat();
    let bill = expense(&life);
    life.run("split", json!({ "id": bill, "with": "me 60%, Ben 40%" }));
    life.edit(&bill, "amount=150");
    assert_eq!(life.balances(), ["Ben 60.00 USD"]);
}

#[test]
fn shares_together_cannot_be_edited_past_their_bill() {
    let life = Life::on_a_tuesday();
    life.say("paid 60 for dinner, split with Ana and Raj");
    let shares = lines(&life.list("obligation"), "id");
    life.edit(&json!(shares[0]), "amount=40");
    assert_eq!(
        life.refused("edit", json!({ "id": shares[1], "fields": fields(&["amount=50"]) })),
        "split_mismatch"
    );
    life.edit(&json!(shares[1]), "amount=10");
    assert_eq!(
        life.refused("edit", json!({ "id": shares[1], "fields": fields(&["amount=€9"]) })),
        "invalid_value"
    );
}

#[test]
fn a_list_of_people_takes_and_and_except_too() {
    let life = with_a_flat();
    let people = |typed| {
        life.run("try_fields", json!({ "kind": "action", "fields": fields(&[typed]) }))["people"].clone()
    };
    assert_eq!(people("people=Kim and Lee"), json!(["Kim", "Lee"]));
    assert_eq!(people("people=me and the flat without Ben"), json!(["Ana Ruiz", "Dev"]));
    assert_eq!(people("people=Agent 99, 7 Eleven"), json!(["Agent 99", "7 Eleven"]));
}
