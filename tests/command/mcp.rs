//! `qilife mcp`, as the official SDK's client finds it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{Home, binary};

struct Client(Child, Lines<BufReader<ChildStdout>>);

impl Client {
    fn connect(home: &Home) -> Self {
        let mut node = home.program("node");
        node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/ui/tools/mcp-client.mjs"));
        node.arg(binary("qilife", env!("CARGO_BIN_EXE_qilife"))).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = node.spawn().expect("node starts");
        let replies = BufReader::new(child.stdout.take().expect("a pipe")).lines();
        Self(child, replies)
    }

    fn send(&mut self, line: Value) -> Value {
        writeln!(self.0.stdin.as_mut().expect("a pipe"), "{line}").expect("the client listens");
        serde_json::from_str(&self.1.next().and_then(Result::ok).expect("the client answers")).expect("JSON")
    }

    fn tools(&mut self, key: &str) -> Vec<String> {
        let listed = self.send(Value::Null);
        listed["tools"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|tool| tool[key].as_str().map(Into::into))
            .collect()
    }

    /// What the tool gave, or its error's text.
    fn call(&mut self, name: &str, arguments: Value) -> Result<Value, String> {
        let mut result = self.send(json!({ "name": name, "arguments": arguments }));
        if result["isError"] == true {
            Err(result["content"][0]["text"].to_string())
        } else {
            Ok(result["structuredContent"].take())
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        let _ = self.0.wait();
    }
}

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
