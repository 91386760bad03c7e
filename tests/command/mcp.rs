//! `qilife mcp`, as the official SDK's client finds it.

use serde_json::{Value, json};

use crate::agent::Client;
use crate::support::Home;

fn ledger(home: &Home) -> [Value; 7] {
    ["actions", "obligations", "repayments", "transactions", "people", "threads", "notes"]
        .map(|kind| home.json(&["list", kind]))
}

#[test]
fn an_agent_is_told_what_exists_and_can_only_propose() {
    let home = Home::new();
    home.record(&["Ana owes me 5 #trip"]);
    let (before, mut client) = (ledger(&home), Client::connect(&home));
    assert_eq!(client.tools("name"), ["capture", "propose", "create_task", "proposal_status"]);
    home.json(&["profile", "set", "chef", "--purpose", "plan meals"]);
    assert!(client.tools("description")[2].contains("chef (plan meals)"));

    let task = |profile| json!({ "description": "check the rent", "profile": profile });
    assert_eq!(client.call("create_task", task("QA")).expect("a task")["profile"], "qa");
    let valid = client.call("create_task", task("wizard")).expect_err("no such profile");
    assert!(
        ["triage", "architect", "qa", "debug", "chef"].iter().all(|name| valid.contains(name)),
        "{valid}"
    );
    assert!(client.call("accept", json!({})).expect_err("no such tool").contains("capture, propose"));

    let debt = |amount| json!({ "kind": "obligation", "direction": "i_owe", "amount": amount, "people": ["Raj"], "thread": "TRIP" });
    let propose = |amount| json!({ "text": "I owe Raj 20 for fuel", "items": [debt(amount)] });
    assert!(
        client.call("propose", propose("900")).expect("a draft")["doubts"][0].to_string().contains("dropped")
    );
    let id = client.call("propose", propose("20")).expect("a draft")["id"].take();
    assert_eq!(ledger(&home), before);
    assert_eq!(home.json(&["inbox"])[0]["author"], "sdk-client");

    assert_eq!(client.call("proposal_status", json!({ "id": id })).expect("its fate")["status"], "pending");
    home.json(&["accept", id.as_str().expect("an id")]);
    assert_eq!(client.call("proposal_status", json!({ "id": id })).expect("its fate")["status"], "accepted");
}

#[test]
fn the_ledger_is_read_only_with_the_owners_leave() {
    let home = Home::new();
    home.record(&["Ana owes me 5"]);
    let mut client = Client::connect(&home);
    assert!(client.call("open_debts", json!({})).is_err());
    home.json(&["settings", "agents_read", "yes"]);
    assert_eq!(
        client.call("open_debts", json!({ "person": "ana" })).expect("the debts")["records"][0]["amount"],
        "5.00"
    );
}

#[test]
fn proposals_are_limited() {
    let home = Home::new();
    let mut client = Client::connect(&home);
    let refusal =
        (0..200).find_map(|number| client.call("capture", json!({ "text": format!("note {number}") })).err());
    assert!(refusal.expect("a refusal").contains("60 a minute"));
}

#[test]
fn a_capture_goes_to_the_vault_that_is_there_now() {
    let home = Home::new();
    let mut client = Client::connect(&home);
    client.call("capture", json!({ "text": "before" })).expect("a capture");
    std::fs::rename(home.vault(), home.vault().with_extension("old")).expect("a move");
    client.call("capture", json!({ "text": "after" })).expect("a capture");
    assert_eq!(home.listed("captures", "text"), json!(["after"]));
}

#[test]
fn an_agent_can_propose_a_bill_or_money_between_others_and_read_a_tab() {
    let home = Home::new();
    home.json(&["add", "thread", "title=Trip"]);
    home.json(&["settings", "agents_read", "yes"]);
    let mut client = Client::connect(&home);
    let mut propose = |text: &str, mut item: Value| {
        item["thread"] = "Trip".into();
        client.call("propose", json!({ "text": text, "items": [item] })).expect("a draft")["id"].take()
    };
    let bill =
        json!({ "kind": "bill", "title": "the car", "amount": "90", "payer": "Ana", "people": ["Raj"] });
    let sure = [
        propose("Ana paid 90 for the car, split with Raj and me", bill.clone()),
        propose(
            "Raj owes Ana 5",
            json!({ "kind": "obligation", "amount": "5", "payer": "Raj", "payee": "Ana" }),
        ),
    ];
    propose("Ana paid 90 for the car, split 50/25/25 with Raj and me", bill);
    assert_eq!(home.json(&["inbox"])[0]["draft"]["questions"][0]["field"], "shares");
    sure.iter().for_each(|id| drop(home.json(&["accept", id.as_str().expect("an id")])));

    let tab = client.call("show_tab", json!({ "thread": "trip" })).expect("the tab");
    assert_eq!(tab["plan"], home.json(&["tab", "Trip"])["plan"]);
    assert_eq!(tab["plan"][1], json!({ "from": "Raj", "to": "Ana", "currency": "USD", "amount": "35.00" }));
}
