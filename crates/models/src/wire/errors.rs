//! What providers' errors mean. They come as a status, inside a 200, or in the middle of a stream.

use qilife_domain::{Fault, FaultCode};
use serde_json::Value;

/// These will not pass by waiting, whatever their status: OpenAI's comes as a 429, and Anthropic's as a 400 too.
const NO_CREDIT: [&str; 5] = [
    "insufficient_quota",
    "enforced_spend_limit_reached",
    "billing_error",
    "credit balance is too low",
    "api usage limits",
];
const TOOLS: [&str; 2] = ["tool", "function call"];
/// With one of [`TOOLS`], these tell a lack of tools from a fault in using one.
const LACKS: [&str; 7] = [
    "not support",
    "unsupported",
    "no endpoints found",
    "no tools",
    "not enabled",
    "--jinja",
    "--enable-auto-tool-choice",
];

pub(crate) fn from_status(status: u16, retry_after: Option<u32>, body: &str) -> Fault {
    let body = body.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| body.contains(phrase));
    let code = match status {
        _ if says(&NO_CREDIT) => FaultCode::QuotaSpent,
        400 | 403 if says(&["content_filter", "moderation"]) => FaultCode::Declined,
        // Ollama and vLLM say so with a 400, OpenRouter with a 404, and llama.cpp with a 500.
        400 | 404 | 422 | 500 | 501 if says(&TOOLS) && says(&LACKS) => FaultCode::ToolsRefused,
        // OpenRouter has the model, but no provider of it takes the schema.
        404 if says(&["requested parameters"]) => FaultCode::RequestRefused,
        300..=399 => FaultCode::Redirected,
        401 | 403 => FaultCode::KeyNeeded,
        402 if retry_after.is_none() => FaultCode::QuotaSpent,
        402 | 429 => FaultCode::RateLimited,
        404 => FaultCode::NotFound,
        408 => FaultCode::TimedOut,
        400..=499 => FaultCode::RequestRefused,
        _ => FaultCode::ServerFailed,
    };
    Fault { code, status: Some(status), retry_after }
}

/// `error` may be an object or a bare string, and its code a number or a word.
pub(super) fn in_event(event: &Value) -> Option<Fault> {
    let error =
        [&event["error"], &event["choices"][0]["error"]].into_iter().find(|error| !error.is_null())?;
    let number = error["code"].as_u64().and_then(|code| u16::try_from(code).ok());
    let status = number.unwrap_or(match error["type"].as_str().or(error["code"].as_str()) {
        Some("rate_limit_error" | "rate_limit_exceeded") => 429,
        Some("authentication_error" | "permission_error") => 401,
        Some("invalid_request_error") => 400,
        _ => 500,
    });
    Some(from_status(status, None, &error.to_string()))
}
