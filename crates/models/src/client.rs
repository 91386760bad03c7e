//! One model's server, over HTTP.

use std::time::Duration;

use chrono::{DateTime, Utc};
use futures_util::{StreamExt, TryStreamExt};
use qilife_domain::{Fault, FaultCode, Model, Provider};
use reqwest::header::{CONTENT_TYPE, HeaderValue, RETRY_AFTER};
use reqwest::{RequestBuilder, Response, redirect};
use serde_json::{Value, json};
use sse_stream::SseByteStream;

use crate::Result;
use crate::keys::Key;
use crate::wire::{self, End, Mode, Reply, Request, Turn};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const LONGEST_RETRY_AFTER: i64 = 24 * 60 * 60;
/// No JSON has this much blank space in a row, and some models write nothing else.
const MOST_BLANKS: usize = 1000;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// For one request, from start to end.
    pub deadline: Duration,
    /// On the wire, where each token comes wrapped in a few hundred bytes.
    pub bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { deadline: Duration::from_secs(180), bytes: 4 << 20 }
    }
}

pub(crate) struct Client {
    http: reqwest::Client,
    pub model: Model,
    key: Key,
    limits: Limits,
}

/// The names of the models that a server has.
pub fn list_models(model: &Model, key: Key) -> Result<Vec<String>> {
    let client = Client::new(model, key, Limits { deadline: Duration::from_secs(20), bytes: 16 << 20 })?;
    let body = runtime()?.block_on(async {
        client.whole(client.send(client.http.get(model.endpoint("models"))).await?).await
    })?;
    let list: Value = serde_json::from_str(&body).map_err(|_| FaultCode::Unreadable)?;
    let names =
        list["data"].as_array().ok_or(FaultCode::Unreadable)?.iter().filter_map(|entry| entry["id"].as_str());
    Ok(names.map(str::to_owned).collect())
}

/// Asks for a tiny structured reply, with nothing of the owner's in the request.
pub fn try_model(model: &Model, key: Key) -> Result<()> {
    let schema = crate::reading::schema::object(json!({ "ok": { "type": "boolean" } }));
    let turns = &[Turn::User(r#"Reply with {"ok": true}"#.into())];
    let (path, body) =
        Request { system: "You answer in JSON.", turns, mode: Mode::Schema(&schema) }.encode(model);
    let client = Client::new(model, key, Limits::default())?;
    let reply = runtime()?.block_on(client.complete(path, body.to_string(), |_| Ok(())))?;
    crate::reading::extract::whole(&reply, "ok").map(drop)
}

pub(crate) fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

impl Client {
    pub fn new(model: &Model, key: Key, limits: Limits) -> Result<Self, Fault> {
        if matches!(key, Key::Found(_)) && !model.may_carry_key() {
            return Err(FaultCode::PlainHttp.into());
        }
        // A redirect would take the key and the words to a host that the owner never chose.
        let mut http = reqwest::Client::builder()
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(limits.deadline);
        if model.is_loopback() {
            http = http.no_proxy();
        }
        if model.url.scheme() == "http" {
            // It then starts on a system that has no certificates.
            http = http.tls_certs_only([]);
        }
        Ok(Self { http: http.build().map_err(|_| FaultCode::Untrusted)?, model: model.clone(), key, limits })
    }

    /// Posts a request and gathers its reply, telling `on_more` as it grows.
    pub async fn complete(
        &self,
        path: &str,
        body: String,
        mut on_more: impl FnMut(&Reply) -> Result<()>,
    ) -> Result<Reply> {
        let response = self
            .send(
                self.http.post(self.model.endpoint(path)).header(CONTENT_TYPE, "application/json").body(body),
            )
            .await?;
        let kind = response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
        let mut reply = Reply::default();
        if !kind.is_some_and(|kind| kind.starts_with("text/event-stream")) {
            let whole =
                serde_json::from_str(&self.whole(response).await?).map_err(|_| FaultCode::Unreadable)?;
            reply.absorb(self.model.provider, &whole)?;
            return if reply.end.is_some() { Ok(reply) } else { Err(FaultCode::Unreadable.into()) };
        }

        let broke = std::cell::Cell::new(FaultCode::Unreadable);
        let bytes = self.capped(response).map_err(|code| {
            broke.set(code);
            std::io::Error::other("the stream broke")
        });
        let mut events = std::pin::pin!(SseByteStream::new(bytes));
        while let Some(event) = events.next().await {
            let Some(data) = event.map_err(|_| broke.get())?.data else { continue };
            // `[DONE]`, and whatever else is not JSON, says nothing.
            let Ok(event) = serde_json::from_str(&data) else { continue };
            reply.absorb(self.model.provider, &event)?;
            if reply.text.bytes().rev().take_while(u8::is_ascii_whitespace).nth(MOST_BLANKS).is_some() {
                return Err(FaultCode::Endless.into());
            }
            on_more(&reply)?;
            if reply.end.is_some_and(|end| end != End::Declined) {
                return Ok(reply);
            }
        }
        if reply.end.is_some() { Ok(reply) } else { Err(FaultCode::CutShort.into()) }
    }

    async fn send(&self, mut request: RequestBuilder) -> Result<Response, Fault> {
        if self.model.provider == Provider::Anthropic {
            request = request.header("anthropic-version", "2023-06-01");
        }
        if let Key::Found(key) = &self.key {
            let (name, value) = match self.model.provider {
                Provider::OpenAi => ("authorization", format!("Bearer {key}")),
                Provider::Anthropic => ("x-api-key", key.clone()),
            };
            let mut value = HeaderValue::try_from(value).map_err(|_| FaultCode::KeyNeeded)?;
            value.set_sensitive(true);
            request = request.header(name, value);
        }
        let response = request.send().await.map_err(|error| cause(&error))?;
        if response.status().is_success() {
            return Ok(response);
        }
        let (status, wait) = (response.status().as_u16(), retry_after(&response));
        let fault = wire::from_status(status, wait, &self.whole(response).await.unwrap_or_default());
        let is_keyrings_fault = fault.code == FaultCode::KeyNeeded && matches!(self.key, Key::Unknown);
        Err(if is_keyrings_fault { Fault { code: FaultCode::KeyringUnavailable, ..fault } } else { fault })
    }

    async fn whole(&self, response: Response) -> Result<String, Fault> {
        Ok(String::from_utf8_lossy(&self.capped(response).map_ok(Vec::from).try_concat().await?).into())
    }

    fn capped(
        &self,
        response: Response,
    ) -> impl futures_util::Stream<Item = Result<bytes::Bytes, FaultCode>> + use<> {
        let mut left = self.limits.bytes;
        response.bytes_stream().map(move |chunk| {
            let chunk = chunk.map_err(|error| cause(&error))?;
            left = left.checked_sub(chunk.len()).ok_or(FaultCode::Endless)?;
            Ok(chunk)
        })
    }
}

fn cause(error: &reqwest::Error) -> FaultCode {
    // rustls reports a bad certificate as invalid data.
    let mut sources = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    let is_bad_handshake = |mut error: &std::io::Error| {
        while let Some(inner) = error.get_ref().and_then(|inner| inner.downcast_ref()) {
            error = inner;
        }
        error.kind() == std::io::ErrorKind::InvalidData
    };
    match error {
        _ if error.is_connect()
            && sources.any(|source| source.downcast_ref().is_some_and(is_bad_handshake)) =>
        {
            FaultCode::Untrusted
        }
        _ if error.is_connect() => FaultCode::Unreachable,
        _ if error.is_timeout() => FaultCode::TimedOut,
        _ => FaultCode::ConnectionLost,
    }
}

/// In seconds, whether it was given so or as a date.
fn retry_after(response: &Response) -> Option<u32> {
    let given = response.headers().get(RETRY_AFTER)?.to_str().ok()?.trim();
    let until = || Some((DateTime::parse_from_rfc2822(given).ok()?.to_utc() - Utc::now()).num_seconds());
    let seconds = given.parse::<f64>().ok().map(|seconds| seconds.ceil() as i64).or_else(until)?;
    u32::try_from(seconds.clamp(0, LONGEST_RETRY_AFTER)).ok()
}
