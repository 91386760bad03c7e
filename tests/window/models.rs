//! Models in the window, against a server on loopback.

use serde_json::{Value, json};

use crate::desktop::Desktop;
use crate::ledger::open_at;
use crate::provider::{Beat, DONE, PROTOCOLS, Provider, begins, calls, fails, reads, says};
use crate::window::Window;

const WORDS: &str = "paid 18 for the taxi and Ana owes me 12 for lunch";

fn taxi() -> Value {
    json!({ "kind": "transaction", "quote": "paid 18 for the taxi", "title": "taxi", "direction": "out", "amount": "18" })
}

fn lunch(direction: &str) -> Value {
    json!({ "kind": "obligation", "quote": "Ana owes me 12 for lunch", "title": "lunch", "direction": direction, "amount": "12", "people": ["Ana"] })
}

fn with_model(protocol: &str, server: &Provider) -> Desktop {
    let desktop = Desktop::new();
    desktop.home.json(&[
        "profile",
        "set",
        "triage",
        "--provider",
        protocol,
        "--url",
        &server.url,
        "--model",
        "small",
    ]);
    desktop
}

#[test]
fn a_model_is_chosen_in_settings_from_the_servers_own_list_and_tested() {
    let (desktop, server) = (Desktop::new(), Provider::start());
    server.will(fails(200, "", json!({ "data": [{ "id": "small" }] }))).will(says(json!({ "ok": true })));
    let window = Window::open(&desktop);
    window.press("Escape g s bracketright");
    window.sees("main", "Nothing leaves this machine");
    window.click("main .primary");
    window.sees("dialog select", "Ollama");
    window.press("Tab");
    window.write("http://models.example/v1");
    window.sees("dialog .doubt", "not encrypted");
    window.inspect("choosing-a-model");
    window.press("ctrl+a");
    window.write(&server.url);
    window.press("Tab Tab Tab Return");
    window.sees("dialog [list]", "small");
    window.press("Tab Tab Return");
    window.sees("dialog", "It works");
    window.press("Tab Return");
    window.sees("main", "When the rules are unsure");
    window.inspect("models");

    window.press("c ctrl+p");
    window.enter("Jo 40");
    window.press("Escape g i");
    window.sees(".source", "Private");
    assert_eq!(server.requests().len(), 2);
}

#[test]
fn a_reading_streams_in_beside_the_built_in_one_and_the_owner_picks() {
    for protocol in PROTOCOLS {
        let server = Provider::start();
        let rest = Beat::Say(format!(", {}]}}", lunch("i_owe")));
        server.will([vec![Beat::Hold], calls("find_people", json!({}))].concat());
        server.will(vec![Beat::Hold, begins(&taxi()), Beat::Hold, rest, DONE]);
        let desktop = with_model(protocol, &server);
        desktop.home.capture(WORDS);
        let window = Window::open(&desktop);
        window.resize(1440, 860);
        window.sees(".source", "Read with the model");
        window.press("m");
        window.sees(".run", "Reading your words");
        server.go_on();
        window.sees(".run", "Looking up people");
        window.press("c");
        server.go_on();
        window.sees(".rival .card", "Taxi · $18.00");
        window.inspect("streaming");
        server.go_on();
        window.sees(".rival .differs", "Differs: which way");
        window.sees(".rival .doubt", "going another way");
        assert_eq!(window.eval("return document.activeElement.tagName"), "TEXTAREA");
        window.press("Escape");
        window.inspect("two-readings");
        assert_eq!(desktop.home.listed("obligations", "amount"), json!([]));

        window.click(".run footer .link");
        window.sees(".sent", WORDS);
        window.inspect("sent");
        window.press("Escape");
        window.counts("dialog", 0);
        window.click(".rival .card .link");
        window.sees("[role=status]", "model");
        window.press("a");
        window.sees("[role=status]", "Accepted");
        assert_eq!(desktop.home.listed("obligations", "direction"), json!(["owed_to_me"]));
        window.press("g o");
        window.counts(".recharts-bar", 2);
        window.inspect("insights");
    }
}

#[test]
fn every_failure_is_recovered_from_by_keyboard_alone_with_long_words_in_a_narrow_window() {
    for protocol in PROTOCOLS {
        let server = Provider::down();
        let desktop = with_model(protocol, &server);
        let id = desktop.home.capture(&format!("{WORDS} {}", "Donaudampfschifffahrt".repeat(12)));
        desktop.home.json(&["reread", &id]);
        let window = Window::open(&desktop);
        window.resize(720, 760);
        let shows = |state: &str, words: &str| {
            window.sees(&format!(".run[data-state={state}]"), words);
            window.eval("document.querySelector('.run').scrollIntoView()");
            window.inspect(&format!("run-{state}"));
            assert_eq!(window.eval("const all = document.querySelector('.review-scroll'); return all.scrollWidth <= all.clientWidth"), true);
        };
        shows("offline", "will be read when it is back");
        window.press("M");
        shows("idle", "Your words are as you left them");
        server.come_up();
        for (reply, state, words) in [
            (fails(401, "", json!({})), "needs_input", "wants a key"),
            (says("Certainly"), "provider_error", "Your words are safe"),
            (vec![begins(&taxi())], "partial", "It read 1 item, and not the rest"),
            (fails(429, "retry-after: 600\r\n", json!({})), "rate_limited", "Next try"),
        ] {
            server.will(reply);
            window.press("m");
            shows(state, words);
        }
        server.will(reads(&[taxi(), lunch("owed_to_me")])).will(vec![Beat::End("content_filter", "refusal")]);
        window.press("M");
        window.sees(".run", "Cancelled");
        window.press("m");
        shows("review_required", "Nothing is written until you accept");
        window.press("q");
        shows("safety_blocked", "declined");
        window.press("u");
        window.sees("[role=status]", "model");
        window.press("a");
        window.sees("[role=status]", "Accepted");
        assert_eq!(desktop.home.listed("transactions", "category"), json!(["Transport"]));
        assert_eq!(server.requests().len(), 6);
    }
}

#[test]
fn an_action_is_broken_into_steps_and_a_free_question_is_answered_with_its_records() {
    let server = Provider::start();
    let desktop = with_model("openai", &server);
    desktop.home.record(&["plan the house move"]);
    server
        .will(says(json!({ "remark": "", "next_action": "", "steps": ["Book a van", "Pack the kitchen"] })));
    let window = open_at(&desktop, "a");
    window.sees(".record", "Break into steps");
    window.press("m");
    window.sees(".run", "Review it");
    window.inspect("steps-suggested");
    window.press("v");
    window.sees(".suggested", "Pack the kitchen");
    window.inspect("steps-draft");
    window.press("a");
    window.sees("[role=status]", "Accepted");

    let answer =
        json!({ "answer": "The move has two steps left.", "records": desktop.home.listed("actions", "id") });
    server.will(calls("open_actions", json!({}))).will(says(answer));
    window.press("slash");
    window.counts(".picker", 1);
    window.write("is anything worrying?");
    window.sees("[role=option]", "Ask the model");
    window.press("Return");
    window.sees("dialog", "The move has two steps left. Plan the house move");
    window.inspect("answer");
}
