//! Chat completions, as OpenAI, llama.cpp, Ollama, LM Studio and OpenRouter speak them.

use qilife_domain::Model;
use serde_json::{Value, json};

use super::{End, MOST_TOKENS, Reply, Request, Turn, list, text};

pub(super) fn body(request: &Request, model: &Model) -> Value {
    let mut messages = vec![json!({ "role": "system", "content": request.system })];
    for turn in &request.turns {
        match turn {
            Turn::User(words) => messages.push(json!({ "role": "user", "content": words })),
            Turn::Tools(said, calls) => {
                let made = calls.iter().map(|(call, _)| {
                    json!({ "id": call.id, "type": "function", "function": { "name": call.name, "arguments": call.arguments } })
                });
                messages.push(
                    json!({ "role": "assistant", "content": said, "tool_calls": made.collect::<Value>() }),
                );
                messages.extend(
                    calls.iter().map(
                        |(call, gave)| json!({ "role": "tool", "tool_call_id": call.id, "content": gave }),
                    ),
                );
            }
        }
    }
    // OpenAI refuses the older name, and Ollama ignores the newer.
    let cap =
        if model.url.host_str() == Some("api.openai.com") { "max_completion_tokens" } else { "max_tokens" };
    let format = json!({ "type": "json_schema", "json_schema": { "name": "reply", "strict": true, "schema": request.schema } });
    let mut body = json!({ "model": model.model, "messages": messages, "stream": true, cap: MOST_TOKENS, "response_format": format });
    if !request.tools.is_empty() {
        let tools = request.tools.iter().map(|tool| {
            json!({ "type": "function", "function": { "name": tool.name, "description": tool.description, "parameters": tool.schema } })
        });
        body["tools"] = tools.collect();
    }
    body
}

pub(super) fn absorb(reply: &mut Reply, event: &Value) {
    let choice = &event["choices"][0];
    let part = choice.get("delta").unwrap_or(&choice["message"]);
    reply.text += text(&part["content"]);
    reply.reasoning += text(part.get("reasoning_content").unwrap_or(&part["reasoning"]));
    for (position, piece) in (0..).zip(list(&part["tool_calls"])) {
        let Some(call) = reply.call(piece["index"].as_u64().unwrap_or(position)) else { continue };
        if let Some(id) = piece["id"].as_str().filter(|id| !id.is_empty()) {
            call.id = id.into();
        }
        if let Some(name) = piece["function"]["name"].as_str().filter(|name| !name.is_empty()) {
            call.name = name.into();
        }
        match &piece["function"]["arguments"] {
            whole @ Value::Object(_) => call.arguments = whole.to_string(),
            more => call.arguments += text(more),
        }
    }
    if !text(&part["refusal"]).is_empty() {
        reply.finish(End::Declined);
    }
    match text(&choice["finish_reason"]) {
        "" => {}
        "length" => reply.finish(End::OutOfTokens),
        "content_filter" => reply.finish(End::Declined),
        _ => reply.finish(End::Finished),
    }
}
