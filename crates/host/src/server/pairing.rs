//! Giving a token for a code, and knowing a token again.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::Deserialize;

use super::{Refusal, Served};

const MOST_BYTES: usize = 1024;
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
struct Asked {
    code: String,
    /// The phone's, for the list of those that are paired.
    name: String,
}

/// The reply's language is the computer's locale, so that the phone reads `3/4` as the same day.
pub(super) async fn pair(
    State(served): State<Arc<Served>>,
    body: Body,
) -> Result<impl IntoResponse, Refusal> {
    // Counted before it is looked at, or the limit would not slow a guesser.
    served.codes.count()?;
    let bytes = tokio::time::timeout(TIMEOUT, to_bytes(body, MOST_BYTES)).await.ok().and_then(Result::ok);
    let Asked { code, name } = bytes
        .and_then(|bytes| serde_json::from_slice(&bytes).ok())
        .ok_or((StatusCode::BAD_REQUEST, "That is no pairing code.".to_owned()))?;
    let (locale, token) = served
        .blocking(move |host| {
            host.with_engine(|engine| Ok((engine.here()?.locale, engine.pair_phone(&code, &name)?)))
        })
        .await?;
    let advice = "That code is wrong, has been used, or has expired. Make a new one on your computer.";
    Ok((
        [(header::CONTENT_LANGUAGE, String::from(locale))],
        token.ok_or((StatusCode::FORBIDDEN, advice.into()))?,
    ))
}

/// The token is the password of a Basic login. No challenge is sent, since a browser would answer it with a dialog.
pub(super) async fn admit(served: &Served, headers: &HeaderMap) -> Result<(), Refusal> {
    let login =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Basic "));
    let login = login.and_then(|login| String::from_utf8(BASE64_STANDARD.decode(login).ok()?).ok());
    if let Some(token) = login.and_then(|login| Some(login.split_once(':')?.1.to_owned()))
        && served.blocking(move |host| host.with_engine(|engine| engine.is_paired(&token))).await?
    {
        return served.requests.count();
    }
    served.wrong_tokens.count()?;
    Err((StatusCode::UNAUTHORIZED, "This phone is not paired.".into()))
}
