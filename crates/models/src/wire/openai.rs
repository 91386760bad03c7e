//! Chat completions, as OpenAI, llama.cpp, Ollama, LM Studio and OpenRouter speak them.

use qilife_domain::Model;
use serde_json::{Value, json};

use super::{End, MOST_TOKENS, Mode, Reply, Request, Turn, append, list, text};

pub(super) fn body(request: &Request<'_>, model: &Model) -> Value {
    let mut messages = vec![json!({ "role": "system", "content": request.system })];
    for turn in request.turns {
        match turn {
            Turn::User(words) => messages.push(json!({ "role": "user", "content": words })),
            Turn::Assistant(words) => messages.push(json!({ "role": "assistant", "content": words })),
            Turn::Tools(reply, results) => {
                let gave = reply.calls.iter().zip(results);
                messages.push(as_it_came(reply));
                messages.extend(gave.map(
                    |((_, call), gave)| json!({ "role": "tool", "tool_call_id": call.id, "content": gave }),
                ));
            }
        }
    }
    // OpenAI refuses the older name, and Ollama ignores the newer.
    let cap =
        if model.url.host_str() == Some("api.openai.com") { "max_completion_tokens" } else { "max_tokens" };
    let mut body = json!({ "model": model.model, "messages": messages, "stream": true, cap: MOST_TOKENS });
    match request.mode {
        Mode::Schema(schema) => {
            let schema = json!({ "name": "reply", "strict": true, "schema": schema });
            body["response_format"] = json!({ "type": "json_schema", "json_schema": schema });
        }
        Mode::Tools(tools) => {
            let tools = tools.iter().map(|tool| {
                let function =
                    json!({ "name": tool.name, "description": tool.description, "parameters": tool.schema });
                json!({ "type": "function", "function": function })
            });
            body["tools"] = tools.collect();
        }
    }
    body
}

/// A reply that called tools, with its reasoning in whichever fields the server put that.
fn as_it_came(reply: &Reply) -> Value {
    let calls = reply.calls.iter().map(|(_, call)| {
        let function = json!({ "name": call.name, "arguments": call.arguments });
        let mut made = json!({ "id": call.id, "type": "function", "function": function });
        if let Some(extra) = &call.extra_content {
            made["extra_content"] = extra.clone();
        }
        made
    });
    let mut message =
        json!({ "role": "assistant", "content": reply.text, "tool_calls": calls.collect::<Value>() });
    if let Some(field) = reply.reasoning_field {
        message[field] = reply.reasoning.as_str().into();
    }
    if !reply.blocks.is_empty() {
        message["reasoning_details"] = reply.blocks.iter().map(|(_, block)| block.clone()).collect();
    }
    message
}

pub(super) fn absorb(reply: &mut Reply, event: &Value) {
    let choice = &event["choices"][0];
    let part = choice.get("delta").unwrap_or(&choice["message"]);
    reply.text += text(&part["content"]);
    if let Some(field) =
        ["reasoning_content", "reasoning"].into_iter().find(|field| !text(&part[field]).is_empty())
    {
        reply.reasoning += text(&part[field]);
        reply.reasoning_field = Some(field);
    }
    list(&part["reasoning_details"]).for_each(|piece| add_reasoning_detail(reply, piece));
    for (position, piece) in (0..).zip(list(&part["tool_calls"])) {
        let Some(call) = reply.call(piece["index"].as_u64().unwrap_or(position)) else { continue };
        if let Some(id) = piece["id"].as_str().filter(|id| !id.is_empty()) {
            call.id = id.into();
        }
        if let Some(name) = piece["function"]["name"].as_str().filter(|name| !name.is_empty()) {
            call.name = name.into();
        }
        if piece["extra_content"].is_object() {
            call.extra_content = Some(piece["extra_content"].clone());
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

/// OpenRouter streams a block of reasoning as pieces of one type and index, with the signature in the last.
fn add_reasoning_detail(reply: &mut Reply, piece: &Value) {
    let (index, kind) = (piece["index"].as_u64().unwrap_or(0), &piece["type"]);
    let is_continued = |(own, block): &&mut (u64, Value)| {
        *own == index
            && block["type"] == *kind
            && kind != "reasoning.encrypted"
            && text(&block["signature"]).is_empty()
    };
    let Some((_, block)) = reply.blocks.last_mut().filter(is_continued) else {
        return reply.add_block(index, piece.clone());
    };
    for (field, value) in piece.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        match field.as_str() {
            "text" | "summary" => append(block, field, text(value)),
            _ => block[field] = value.clone(),
        }
    }
}
