//! Anthropic's Messages.

use qilife_domain::Model;
use serde_json::{Value, json};

use super::{End, MOST_TOKENS, Mode, Reply, Request, Turn, append, list, text};
use crate::ToolSpec;

pub(super) fn body(request: &Request<'_>, model: &Model) -> Value {
    let mut messages = Vec::new();
    for turn in request.turns {
        match turn {
            Turn::User(words) => messages.push(json!({ "role": "user", "content": words })),
            Turn::Assistant(words) => messages.push(json!({ "role": "assistant", "content": words })),
            Turn::Tools(reply, results) => {
                let gave = reply.calls.iter().zip(results).map(
                    |((_, call), gave)| json!({ "type": "tool_result", "tool_use_id": call.id, "content": gave }),
                );
                messages.push(json!({ "role": "assistant", "content": as_it_came(reply) }));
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
    });
    match request.mode {
        Mode::Schema(schema) => {
            body["output_config"] = json!({ "format": { "type": "json_schema", "schema": schema } })
        }
        Mode::Tools(tools) => {
            let spec = |tool: &ToolSpec| json!({ "name": tool.name, "description": tool.description, "input_schema": tool.schema });
            body["tools"] = tools.iter().map(spec).collect();
        }
    }
    body
}

/// A reply's blocks in their order. Anthropic refuses a turn whose thinking was changed or left out, and blank text.
fn as_it_came(reply: &Reply) -> Value {
    let calls = reply.calls.iter().map(|(index, call)| {
        let input = serde_json::from_str(&call.arguments).ok().filter(Value::is_object).unwrap_or(json!({}));
        (*index, json!({ "type": "tool_use", "id": call.id, "name": call.name, "input": input }))
    });
    let mut blocks: Vec<_> = reply.blocks.iter().cloned().chain(calls).collect();
    blocks.retain(|(_, block)| block["type"] != "text" || !text(&block["text"]).trim().is_empty());
    blocks.sort_by_key(|(index, _)| *index);
    blocks.into_iter().map(|(_, block)| block).collect()
}

pub(super) fn absorb(reply: &mut Reply, event: &Value) {
    let (index, delta) = (event["index"].as_u64().unwrap_or(0), &event["delta"]);
    match (text(&event["type"]), text(&delta["type"])) {
        ("message", _) => {
            (0..).zip(list(&event["content"])).for_each(|(index, block)| begin(reply, index, block))
        }
        ("content_block_start", _) => begin(reply, index, &event["content_block"]),
        (_, "text_delta") => {
            reply.text += text(&delta["text"]);
            grow(reply, index, "text", "text", delta);
        }
        (_, "thinking_delta") => grow(reply, index, "thinking", "thinking", delta),
        (_, "signature_delta") => grow(reply, index, "thinking", "signature", delta),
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
        "text" => {
            reply.text += text(&block["text"]);
            grow(reply, index, "text", "text", block);
        }
        "thinking" | "redacted_thinking" => reply.add_block(index, block.clone()),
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

/// Adds to a block's `field`. Some servers send a block's pieces without announcing it.
fn grow(reply: &mut Reply, index: u64, kind: &str, field: &str, delta: &Value) {
    if reply.blocks.iter().all(|(own, _)| *own != index) {
        reply.add_block(index, json!({ "type": kind }));
    }
    if let Some((_, block)) = reply.blocks.iter_mut().find(|(own, _)| *own == index) {
        append(block, field, text(&delta[field]));
    }
}
