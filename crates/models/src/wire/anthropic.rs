//! Anthropic's Messages.

use qilife_domain::Model;
use serde_json::{Value, json};

use super::{End, MOST_TOKENS, Reply, Request, Turn, list, text};

pub(super) fn body(request: &Request, model: &Model) -> Value {
    let mut messages = Vec::new();
    for turn in &request.turns {
        match turn {
            Turn::User(words) => messages.push(json!({ "role": "user", "content": words })),
            Turn::Tools(said, calls) => {
                let said = Some(json!({ "type": "text", "text": said })).filter(|_| !said.trim().is_empty());
                let made = calls.iter().map(|(call, _)| {
                    let input = serde_json::from_str(&call.arguments)
                        .ok()
                        .filter(Value::is_object)
                        .unwrap_or(json!({}));
                    json!({ "type": "tool_use", "id": call.id, "name": call.name, "input": input })
                });
                let gave = calls.iter().map(
                    |(call, gave)| json!({ "type": "tool_result", "tool_use_id": call.id, "content": gave }),
                );
                messages.push(json!({ "role": "assistant", "content": said.into_iter().chain(made).collect::<Value>() }));
                messages.push(json!({ "role": "user", "content": gave.collect::<Value>() }));
            }
        }
    }
    let mut body = json!({
        "model": model.model,
        "max_tokens": MOST_TOKENS,
        "system": request.system,
        "messages": messages,
        "stream": true,
        "output_config": { "format": { "type": "json_schema", "schema": request.schema } },
    });
    if !request.tools.is_empty() {
        let tools = request.tools.iter();
        body["tools"] = tools.map(|tool| json!({ "name": tool.name, "description": tool.description, "input_schema": tool.schema })).collect();
    }
    body
}

pub(super) fn absorb(reply: &mut Reply, event: &Value) {
    let (index, delta) = (event["index"].as_u64().unwrap_or(0), &event["delta"]);
    match (text(&event["type"]), text(&delta["type"])) {
        ("message", _) => {
            (0..).zip(list(&event["content"])).for_each(|(index, block)| begin(reply, index, block))
        }
        ("content_block_start", _) => begin(reply, index, &event["content_block"]),
        (_, "text_delta") => reply.text += text(&delta["text"]),
        (_, "input_json_delta") => {
            reply.call(index).into_iter().for_each(|call| call.arguments += text(&delta["partial_json"]))
        }
        _ => {}
    }
    match text(delta.get("stop_reason").unwrap_or(&event["stop_reason"])) {
        "" => {}
        "max_tokens" | "model_context_window_exceeded" => reply.finish(End::OutOfTokens),
        "refusal" => reply.finish(End::Declined),
        _ => reply.finish(End::Finished),
    }
}

fn begin(reply: &mut Reply, index: u64, block: &Value) {
    match text(&block["type"]) {
        "text" => reply.text += text(&block["text"]),
        "tool_use" => {
            let Some(call) = reply.call(index) else { return };
            (call.id, call.name) = (text(&block["id"]).into(), text(&block["name"]).into());
            // In a stream the input starts empty, and follows in pieces.
            if block["input"].as_object().is_some_and(|input| !input.is_empty()) {
                call.arguments = block["input"].to_string();
            }
        }
        _ => {}
    }
}
