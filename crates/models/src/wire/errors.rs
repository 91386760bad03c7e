//! What providers' errors mean. They come as a status, inside a 200, or in the middle of a stream.

use qilife_domain::{Fault, FaultCode};
use serde_json::Value;

/// A 429 with one of these will not pass by waiting.
const NO_CREDIT: [&str; 2] = ["insufficient_quota", "enforced_spend_limit_reached"];

pub(crate) fn from_status(status: u16, retry_after: Option<u32>, body: &str) -> Fault {
    let code = match status {
        _ if NO_CREDIT.iter().any(|word| body.contains(word)) => FaultCode::QuotaSpent,
        400 | 403 if body.contains("content_filter") || body.contains("moderation") => FaultCode::Declined,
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
