//! What providers really send. Each ends in a named state, and `Rig::read` checks that nothing else changed.

use std::time::Duration;

use qilife_app::Engine;
use qilife_models::{Limits, Turn};
use serde_json::{Value, json};

use super::provider::{Beat, DONE, Provider, begins, calls, fails, reads, says};
use super::{Rig, WORDS, on_both_protocols, outcome, taxi};
use crate::support::options;

const READ: &str = "review_required";

pub(super) fn event(data: Value) -> Beat {
    Beat::Raw(format!("data: {data}\n\n"))
}

pub(super) fn delta(delta: Value) -> Beat {
    event(json!({ "choices": [{ "delta": delta }] }))
}

fn good() -> String {
    json!({ "items": [taxi()] }).to_string()
}

/// Each row is a trap, what it ends in, and whether it will be tried again unasked.
#[track_caller]
fn expect(rig: &Rig, rows: Vec<(&str, Vec<Beat>, &str, bool)>) {
    for (trap, reply, end, is_retried) in rows {
        // A reply that is not in the form is asked for again, this time with the schema.
        let is_asked_again =
            end.ends_with("unreadable") && trap != "a web page" || trap == "items of no kind";
        if is_asked_again {
            rig.server.will(reply.clone());
        }
        rig.server.will(reply);
        let run = rig.read(WORDS)["run"].take();
        assert_eq!((outcome(&run).as_str(), !run["changesAt"].is_null()), (end, is_retried), "{trap}");
    }
}

#[test]
fn a_200_does_not_mean_that_the_schema_was_applied() {
    on_both_protocols(|rig| {
        let unreadable = "provider_error unreadable";
        expect(
            &rig,
            vec![
                ("prose", says("You paid for a taxi."), unreadable, false),
                ("a code fence", says(format!("Here {{it}} is:\n```json\n{}\n```", good())), READ, false),
                ("thoughts first", says(format!(r#"<think>{{"items": []}}</think>{}"#, good())), READ, false),
                ("empty content", says(""), unreadable, false),
                ("another shape", says(json!({ "items": "none" })), unreadable, false),
                ("items of no kind", reads(&[json!(7), json!({ "kind": "spell" })]), "low_confidence", false),
                ("deep nesting", says(format!(r#"{{"items": {}"#, "[".repeat(100_000))), unreadable, false),
                ("a web page", vec![Beat::Whole(200, "", "<html>Sign in</html>".into())], unreadable, false),
                (
                    "endless white space",
                    vec![Beat::Say("{".into()), Beat::SayForEver("\n")],
                    "provider_error endless",
                    false,
                ),
                ("endless words", vec![Beat::SayForEver("and on ")], "provider_error endless", false),
                ("no finish reason", vec![Beat::Say("{".into())], "provider_error cut_short", true),
                (
                    "out of tokens",
                    vec![Beat::Say("{\"it".into()), Beat::End("length", "max_tokens")],
                    "provider_error out_of_tokens",
                    false,
                ),
                (
                    "out of tokens, later",
                    vec![begins(&taxi()), Beat::End("length", "max_tokens")],
                    "partial out_of_tokens",
                    false,
                ),
                (
                    "a refusal",
                    vec![begins(&taxi()), Beat::End("content_filter", "refusal")],
                    "safety_blocked declined",
                    false,
                ),
            ],
        );
    });
}

#[test]
fn each_status_is_retried_only_if_waiting_could_help() {
    on_both_protocols(|rig| {
        let error = |code: &str| json!({ "error": { "type": code, "message": "No." } });
        let too_low =
            "Your credit balance is too low to access the Anthropic API. Please go to Plans & Billing.";
        let no_credit =
            json!({ "type": "error", "error": { "type": "invalid_request_error", "message": too_low } });
        let (failed, spent) = ("provider_error server_failed", "provider_error quota_spent");
        expect(
            &rig,
            vec![
                ("a timeout", fails(408, "", json!({})), "provider_error timed_out", true),
                ("loading", fails(503, "", json!({ "error": { "code": 503 } })), failed, true),
                ("overload", fails(529, "", error("overloaded_error")), failed, true),
                ("no quota", fails(429, "", error("insufficient_quota")), spent, false),
                ("a spend limit", fails(429, "", error("enforced_spend_limit_reached")), spent, false),
                ("Anthropic’s no credit", fails(400, "", no_credit), spent, false),
                ("payment", fails(402, "", json!({})), spent, false),
                (
                    "payment, for now",
                    fails(402, "retry-after: 9\r\n", json!({})),
                    "rate_limited rate_limited",
                    true,
                ),
                (
                    "a wait given as a date",
                    fails(429, "retry-after: Fri, 31 Dec 9999 00:00:00 GMT\r\n", json!({})),
                    "rate_limited rate_limited",
                    true,
                ),
                (
                    "a bare string",
                    fails(404, "", json!({ "error": "no such model" })),
                    "provider_error not_found",
                    false,
                ),
                ("an error in a 200", fails(200, "", json!({ "error": { "code": 502 } })), failed, true),
                (
                    "an error in the stream",
                    vec![event(json!({ "type": "error", "error": { "type": "overloaded_error" } }))],
                    failed,
                    true,
                ),
                (
                    "a redirect",
                    fails(307, "location: /v1/elsewhere\r\n", json!({})),
                    "provider_error redirected",
                    false,
                ),
            ],
        );
        assert_eq!(rig.server.requests().len(), 13);
    });
}

#[test]
fn the_habits_of_openai_compatible_servers() {
    let noise = [
        Beat::Raw(": OPENROUTER PROCESSING\n\n".into()),
        delta(json!({ "content": null })),
        event(json!({ "choices": [] })),
    ];
    let whole = |message: Value| {
        fails(200, "", json!({ "choices": [{ "message": message, "finish_reason": "stop" }] }))
    };
    expect(
        &Rig::new("openai", Provider::start()),
        vec![
            ("comments, a null and a usage chunk", [&noise[..], &says(good())].concat(), READ, false),
            (
                "the answer among the thoughts",
                vec![delta(json!({ "reasoning_content": good() })), DONE],
                READ,
                false,
            ),
            ("no stream", whole(json!({ "content": good() })), READ, false),
            (
                "a refusal",
                whole(json!({ "content": null, "refusal": "No." })),
                "safety_blocked declined",
                false,
            ),
            (
                "done with no finish reason",
                vec![Beat::Say("{".into()), Beat::Raw("data: [DONE]\n\n".into())],
                "provider_error cut_short",
                true,
            ),
        ],
    );
}

#[test]
fn anthropics_text_is_picked_from_its_blocks_by_type() {
    let blocks =
        json!([{ "type": "thinking", "thinking": r#"{"items": []}"# }, { "type": "text", "text": good() }]);
    let message = json!({ "type": "message", "content": blocks, "stop_reason": "end_turn" });
    expect(
        &Rig::new("anthropic", Provider::start()),
        vec![("thinking first", fails(200, "", message), READ, false)],
    );
}

#[test]
fn a_model_that_only_calls_tools_is_stopped() {
    on_both_protocols(|rig| {
        for _ in 0..9 {
            rig.server.will(calls("open_debts", json!({})));
        }
        assert_eq!(outcome(&rig.read(WORDS)["run"]), "provider_error too_many_tools");
    });
}

#[test]
fn a_server_that_never_answers_meets_the_deadline() {
    on_both_protocols(|rig| {
        rig.server.will(vec![Beat::Hold]);
        let id = rig.capture(WORDS);
        let limits = Limits { deadline: Duration::from_millis(200), ..Limits::default() };
        Engine::open(&options(&rig.life.dir))
            .and_then(|mut engine| {
                engine
                    .here()
                    .map(|here| qilife_models::process(engine.vault(), &here, Turn::Due, limits).unwrap())
            })
            .expect("it ends");
        assert_eq!(outcome(&rig.view(&id)["run"]), "provider_error timed_out");
    });
}

#[test]
fn a_capture_that_a_server_might_cut_silently_is_not_sent() {
    let rig = Rig::new("openai", Provider::start());
    assert_eq!(outcome(&rig.read(&"many words ".repeat(800))["run"]), "provider_error input_too_long");
    assert!(rig.server.requests().is_empty());
}
