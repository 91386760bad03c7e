//! Models, against a server on loopback.

mod checking;
mod privacy;
#[path = "../../../../../tests/support/provider.rs"]
mod provider;
mod scenarios;
mod sending;
mod tasks;
mod tool_loop;
mod traps;

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use provider::{PROTOCOLS, Provider};
use serde_json::{Value, json};

use crate::support::Life;

const WORDS: &str = "paid 18 for the taxi and Ana owes me 12 for lunch";

fn taxi() -> Value {
    json!({ "kind": "transaction", "quote": "paid 18 for the taxi", "title": "taxi", "direction": "out", "amount": "18" })
}

fn lunch() -> Value {
    json!({ "kind": "obligation", "quote": "Ana owes me 12 for lunch", "title": "lunch", "direction": "owed_to_me", "amount": "12", "people": ["Ana"] })
}

/// A vault whose `triage` reads every capture with the server.
struct Rig {
    life: Life,
    server: Provider,
}

fn on_both_protocols(test: impl Fn(Rig)) {
    for protocol in PROTOCOLS {
        println!("on {protocol}");
        test(Rig::new(protocol, Provider::start()));
    }
}

impl Rig {
    fn new(protocol: &str, server: Provider) -> Self {
        let life = Life::on_a_tuesday();
        life.run("set_profile", json!({ "name": "triage", "server": served(protocol, &server) }));
        life.run("set", json!({ "name": "model_use", "value": "always" }));
        Self { life, server }
    }

    fn capture(&self, text: &str) -> Value {
        self.life.run("capture", json!({ "text": text }))["id"].clone()
    }

    fn view(&self, capture: &Value) -> Value {
        self.life.run("show_capture", json!({ "id": capture }))
    }

    /// Captures, and has the queue worked through. Whatever came of it, the capture, its own draft and
    /// the ledger are as they were.
    #[track_caller]
    fn read(&self, text: &str) -> Value {
        let id = self.capture(text);
        let (before, ledger) = (self.view(&id), self.life.ledger());
        self.life.look("process");
        let after = self.view(&id);
        assert_eq!((&after["text"], &after["status"]), (&json!(text), &json!("pending")));
        assert_eq!(after["draft"]["items"], before["draft"]["items"]);
        assert_eq!(self.life.ledger(), ledger);
        after
    }

    fn process_meanwhile(&self) -> JoinHandle<Value> {
        let host = self.life.host.clone();
        std::thread::spawn(move || host.call("process", json!({})).expect("the queue is worked through"))
    }

    #[track_caller]
    fn reaches(&self, capture: &Value, is_so: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let run = self.view(capture)["run"].take();
            if is_so(&run) {
                return run;
            }
            assert!(start.elapsed() < Duration::from_secs(30), "it stayed at {run}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn steer(&self, run: &Value, how: &str) -> Value {
        self.life.run("steer", json!({ "id": run["requestId"], "how": how }))
    }

    /// The states that runs went through, in order.
    fn states(&self) -> String {
        self.life.sql("SELECT detail FROM events WHERE name = 'ai_state_changed'").join(" ")
    }
}

fn served(protocol: &str, server: &Provider) -> Value {
    json!({ "provider": protocol, "url": server.url, "model": "small", "allow_http": false })
}

/// A run's state and, when it has one, its error's code.
fn outcome(run: &Value) -> String {
    let words = [&run["state"], &run["error"]["code"]].into_iter().filter_map(Value::as_str);
    words.collect::<Vec<_>>().join(" ")
}
