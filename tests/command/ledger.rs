//! The commands that look at the ledger as a whole.

use serde_json::{Value, json};

use crate::support::*;

fn text(home: &Home, args: &[&str]) -> String {
    let output = home.piped(args, b"");
    assert!(output.status.success(), "{args:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into()
}

fn id(found: &Value) -> &str {
    found["id"].as_str().expect("an id")
}

#[test]
fn today_search_flags_and_ask_have_the_keys_that_scripts_rely_on() {
    let home = Home::new();
    home.record(&["Sam owes me 20", "Sam owes me 20", "post the form today"]);
    assert_eq!(home.json(&["today"])[0]["section"], "due");
    assert_eq!(home.json(&["search", "form"])[0]["kind"], "action");
    let asked = home.json(&["ask", "who", "owes", "me", "money"]);
    assert_eq!(
        (&asked["answer"], asked["records"].as_array().map(Vec::len)),
        (&json!("Sam owes you $40.00."), Some(2))
    );

    let flag = &home.json(&["flags"])[0];
    assert_eq!((&flag["kind"], flag["records"].as_array().map(Vec::len)), (&json!("duplicate"), Some(2)));
    assert!(text(&home, &["flags"]).contains("1. Keep the earlier one"));
    home.json(&["flags", "fix", &id(flag)[..8]]);
    assert_eq!((home.json(&["flags"]), &home.json(&["balances"])[0]["amount"]), (json!([]), &json!("20.00")));
}

#[test]
fn records_are_made_split_settled_deleted_and_brought_back() {
    let home = Home::new();
    let bill = home.json(&["add", "transaction", "title=dinner", "direction=out", "amount=90"]);
    home.json(&["split", id(&bill), "Ana", "Raj"]);
    assert!(text(&home, &["statement", "ana"]).contains("You owe $30.00 for dinner"));
    home.json(&["settle", "Ana"]);
    home.json(&["merge", "Raj", "Ana"]);
    assert_eq!(text(&home, &["balances"]), "Ana owes you 30.00 USD\n");
    assert!(text(&home, &["spending", "--csv"]).ends_with(",spending,dinner,,30.00,USD\n"));

    let note = home.json(&["add", "note", "text=slept badly"]);
    home.json(&["delete", id(&note)]);
    assert_eq!(home.json(&["timeline", "deleted"])[0]["record"]["id"], note["id"]);
    assert_eq!(home.json(&["undelete", id(&note)])["status"], "recorded");
    home.json(&["settings", "currency", "eur"]);
    assert_eq!(home.json(&["capture", "lunch 9"])["draft"]["items"][0]["currency"], "EUR");
}

#[test]
fn the_demo_types_a_life_of_any_size_into_a_new_vault_only() {
    for size in [1, 7, 150] {
        let home = Home::new();
        home.json(&["demo", "--captures", &size.to_string()]);
        let sources = home.listed("captures", "source");
        assert_eq!(sources.as_array().unwrap().iter().filter(|source| *source != "ledger").count(), size);
        assert_eq!(home.json(&["check"])["problems"], json!([]));
        assert_eq!(parsed(&home.piped(&["--json", "demo"], b""))["error"]["code"], "invalid_value");
        if size == 150 {
            for kind in ["actions", "obligations", "repayments", "transactions", "notes"] {
                let captures = home.listed(kind, "capture");
                assert!(
                    captures
                        .as_array()
                        .is_some_and(|all| !all.is_empty() && all.iter().all(Value::is_string)),
                    "{kind}"
                );
            }
        }
    }
}

#[test]
fn a_lesson_is_announced_and_can_be_declined() {
    let home = Home::new();
    let id = home.json(&["capture", "zorbas 18.40"])["id"].take();
    let said =
        home.piped(&["accept", id.as_str().expect("an id"), "--set", "1.category=Groceries"], b"").stdout;
    assert!(String::from_utf8_lossy(&said).contains("To decline: qilife lessons --forget 'zorbas'"));
    assert_eq!(home.json(&["lessons", "--forget", "zorbas"])[0]["means"], "Groceries");
    assert_eq!(home.json(&["lessons"]), json!([]));
    assert_eq!(home.piped(&["lessons", "--forget", "zorbas"], b"").status.code(), Some(1));
}

#[test]
fn a_snooze_says_when_it_wakes() {
    let home = Home::new();
    let id = home.json(&["capture", "buy milk"])["id"].take();
    let output = home.command(&["snooze", id.as_str().unwrap(), "2099-03-13 evening"]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), "Snoozed “buy milk” until 2099-03-13 18:00.");
}
