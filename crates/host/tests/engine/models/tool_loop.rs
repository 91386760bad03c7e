//! Looking things up, and then asking for the schema.

use serde_json::{Value, json};

use super::provider::{Beat, DONE, Provider, calls, fails, reads, says};
use super::tasks::done;
use super::traps::{delta, event};
use super::{Rig, WORDS, on_both_protocols, outcome, taxi};
use crate::support::lines;

const QUESTION: &str = "who should I chase first?";
const CUT_OFF: Beat = Beat::End("length", "max_tokens");

/// What each request had, of tools and a schema.
fn modes(rig: &Rig) -> Vec<String> {
    let mode = |body: Value| {
        let has = [("tools", "tools"), ("response_format", "schema"), ("output_config", "schema")];
        has.into_iter().filter(|(key, _)| body.get(key).is_some()).map(|(_, mode)| mode).collect()
    };
    rig.server.requests().into_iter().map(|request| mode(request.body)).collect()
}

fn refusals_of_tools() -> [Vec<Beat>; 3] {
    let no_endpoints = "No endpoints found that support tool use. Try disabling \"find_people\".";
    [
        fails(
            400,
            "",
            json!({ "error": { "message": "registry.ollama.ai/library/gemma:2b does not support tools" } }),
        ),
        fails(404, "", json!({ "error": { "message": no_endpoints, "code": 404 } })),
        fails(500, "", json!({ "error": { "code": 500, "message": "tools param requires --jinja flag" } })),
    ]
}

#[test]
fn no_request_has_both_tools_and_a_schema_and_the_last_has_what_was_looked_up() {
    on_both_protocols(|rig| {
        let debt = rig.life.add("kind=obligation|title=lunch|direction=owed_to_me|amount=12|people=Ana");
        rig.server.will(calls("open_debts", json!({}))).will(says("Ana, I think."));
        rig.server.will(says(json!({ "answer": "Ana, for lunch.", "records": [debt] })));
        let run = done(&rig, json!({ "ask": QUESTION }));
        assert_eq!(modes(&rig), ["tools", "tools", "schema"]);
        assert_eq!(
            (outcome(&run), lines(&run["output"]["records"], "title")),
            ("complete".into(), vec!["lunch".into()])
        );
        let last = rig.server.requests()[2].body["messages"].to_string();
        assert!(last.contains(QUESTION) && last.contains("12.00") && !last.contains("\"tool"), "{last}");
    });
}

#[test]
fn only_a_reply_that_does_not_fit_is_asked_for_again_with_the_schema() {
    on_both_protocols(|rig| {
        let loose = json!({ "kind": "expense", "amount": 18 });
        rig.server.will(reads(&[taxi()])).will(reads(&[loose])).will(reads(&[taxi()]));
        for _ in 0..2 {
            assert_eq!(lines(&rig.read(WORDS)["rival"]["items"], "amount"), ["18.00"]);
        }
        assert_eq!(modes(&rig), ["tools", "tools", "schema"]);
    });
}

#[test]
fn a_capture_is_read_without_the_tools_that_a_server_refuses_and_the_owner_is_told() {
    on_both_protocols(|rig| {
        for refusal in refusals_of_tools().into_iter().chain([fails(400, "", json!({}))]) {
            rig.server.will(refusal).will(reads(&[taxi()]));
            let run = rig.read(WORDS)["run"].take();
            assert!(
                run["state"] == "review_required" && run["message"].to_string().contains("refused tools"),
                "{run}"
            );
        }
        assert_eq!(modes(&rig), ["tools", "schema"].repeat(4));
    });
}

#[test]
fn a_question_is_not_put_to_a_model_that_cannot_look() {
    on_both_protocols(|rig| {
        for refusal in refusals_of_tools() {
            rig.server.will(refusal);
            let run = done(&rig, json!({ "ask": QUESTION }));
            assert_eq!(
                (outcome(&run), &run["changesAt"]),
                ("provider_error tools_refused".into(), &Value::Null)
            );
        }
        assert_eq!(modes(&rig), ["tools"; 3]);

        // llama.cpp drops the tools without a word when the model's template has none.
        rig.server.will(says(json!({ "answer": "Nobody owes you.", "records": [] })));
        assert!(done(&rig, json!({ "ask": QUESTION }))["message"].to_string().contains("looked nothing up"));
    });
}

/// The model's own turn, as it is sent back after it has thought and called a tool.
fn sent_back(protocol: &str, reply: Vec<Beat>) -> Value {
    let rig = Rig::new(protocol, Provider::start());
    rig.server.will(reply).will(reads(&[taxi()]));
    assert_eq!(outcome(&rig.read(WORDS)["run"]), "review_required");
    let messages = rig.server.requests()[1].body["messages"].take();
    messages
        .as_array()
        .into_iter()
        .flatten()
        .find(|turn| turn["role"] == "assistant")
        .expect("its turn")
        .clone()
}

#[test]
fn anthropics_thinking_goes_back_unchanged_and_in_its_place() {
    let start = |index: u8, block: &Value| {
        event(json!({ "type": "content_block_start", "index": index, "content_block": block }))
    };
    let more = |index: u8, delta: Value| {
        event(json!({ "type": "content_block_delta", "index": index, "delta": delta }))
    };
    let blocks = json!([
        { "type": "thinking", "thinking": "Who is Ana?", "signature": "c2ln" },
        { "type": "text", "text": "Looking." },
        { "type": "redacted_thinking", "data": "ZGF0YQ==" },
        { "type": "tool_use", "id": "c1", "name": "find_people", "input": {} },
    ]);
    let streamed = vec![
        start(0, &json!({ "type": "thinking", "thinking": "", "signature": "" })),
        more(0, json!({ "type": "thinking_delta", "thinking": "Who is " })),
        more(0, json!({ "type": "thinking_delta", "thinking": "Ana?" })),
        more(0, json!({ "type": "signature_delta", "signature": "c2ln" })),
        start(1, &json!({ "type": "text", "text": "" })),
        more(1, json!({ "type": "text_delta", "text": "Looking." })),
        start(2, &blocks[2]),
        start(3, &blocks[3]),
        Beat::End("", "tool_use"),
    ];
    let whole = fails(200, "", json!({ "type": "message", "content": blocks, "stop_reason": "tool_use" }));
    for reply in [streamed, whole] {
        assert_eq!(sent_back("anthropic", reply)["content"], blocks);
    }
}

#[test]
fn reasoning_goes_back_in_the_fields_that_it_came_in() {
    let after = |thoughts: Vec<Value>| {
        sent_back("openai", thoughts.into_iter().map(delta).chain(calls("find_people", json!({}))).collect())
    };
    for field in ["reasoning_content", "reasoning"] {
        assert_eq!(after(vec![json!({ field: "Who is " }), json!({ field: "Ana?" })])[field], "Who is Ana?");
    }
    let piece = |text, signature: Value| json!({ "type": "reasoning.text", "text": text, "signature": signature, "index": 0 });
    let sealed = json!({ "type": "reasoning.encrypted", "data": "ZGF0YQ==", "index": 0 });
    let pieces = [piece("Who is ", Value::Null), piece("Ana?", "c2ln".into()), sealed.clone()];
    assert_eq!(
        after(pieces.map(|piece| json!({ "reasoning_details": [piece] })).into())["reasoning_details"],
        json!([piece("Who is Ana?", "c2ln".into()), sealed])
    );
    let signed = json!({ "google": { "thought_signature": "c2ln" } });
    let turn = after(vec![json!({ "tool_calls": [{ "index": 0, "extra_content": signed }] })]);
    assert_eq!(turn["tool_calls"][0]["extra_content"], signed);
}

#[test]
fn what_a_model_only_tried_out_in_its_thoughts_is_no_answer() {
    let tried = json!({ "answer": "Nobody.", "records": [], "items": [taxi()] });
    let thought = format!("Perhaps {tried}. No, wait");
    for (reply, end) in [
        (vec![delta(json!({ "reasoning_content": format!("Perhaps {tried}") })), CUT_OFF], "out_of_tokens"),
        (vec![delta(json!({ "reasoning": thought })), DONE], "unreadable"),
        (vec![Beat::Say(format!("<thinking>{thought}")), CUT_OFF], "out_of_tokens"),
        // The model's template opened the thought, so the reply has no mark.
        (vec![Beat::Say(thought.clone()), CUT_OFF], "out_of_tokens"),
    ] {
        let rig = Rig::new("openai", Provider::start());
        for _ in 0..4 {
            rig.server.will(reply.clone());
        }
        for run in [done(&rig, json!({ "ask": QUESTION })), rig.read(WORDS)["run"].take()] {
            assert_eq!(outcome(&run), format!("provider_error {end}"));
            assert_eq!((&run["output"]["text"], &run["output"]["items"]), (&Value::Null, &json!([])));
        }
    }
}
