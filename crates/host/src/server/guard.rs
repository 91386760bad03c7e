//! What every request must pass, and what every reply carries.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{Refusal, Served};

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; font-src 'self'; img-src 'self' data:; \
         connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// So many in each minute. It is one count for all clients, since behind a proxy they have one address.
pub(super) struct Rate {
    most: u32,
    counted: Mutex<(Instant, u32)>,
}

impl Rate {
    pub fn each_minute(most: u32) -> Self {
        Self { most, counted: Mutex::new((Instant::now(), 0)) }
    }

    pub fn count(&self) -> Result<(), Refusal> {
        let mut counted = self.counted.lock().unwrap_or_else(PoisonError::into_inner);
        if counted.0.elapsed() > Duration::from_secs(60) {
            *counted = (Instant::now(), 0);
        }
        counted.1 = counted.1.saturating_add(1);
        match counted.1 <= self.most {
            true => Ok(()),
            false => {
                Err((StatusCode::TOO_MANY_REQUESTS, "There were too many tries. Wait for a minute.".into()))
            }
        }
    }
}

pub(super) async fn check(State(served): State<Arc<Served>>, request: Request, next: Next) -> Response {
    let mut reply = match refusal(&served, &request) {
        Some(refusal) => refusal.into_response(),
        None => next.run(request).await,
    };
    reply.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    reply.headers_mut().entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    reply
}

/// Another site can point its own name at this address, or have a browser send a request here.
fn refusal(served: &Served, request: &Request) -> Option<Refusal> {
    let text =
        |name| request.headers().get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    let host = text(header::HOST).or(request.uri().authority().map(|own| own.as_str())).unwrap_or_default();
    let (origin, listen) = (&served.place.origin, served.place.listen);
    let name = origin.split_once("://").map_or("", |(_, name)| name);
    // A proxy may pass on its own name, that name without the port, or the address that it forwards to.
    let own = [
        name,
        name.rsplit_once(':').map_or(name, |(bare, _)| bare),
        &format!("{name}:443"),
        &listen.to_string(),
    ];
    if !own.iter().any(|own| own.eq_ignore_ascii_case(host)) {
        let advice =
            "QiLife is not served under this name. Give the phone’s address in Settings, or with --origin.";
        return Some((StatusCode::MISDIRECTED_REQUEST, advice.into()));
    }
    let is_foreign = text(header::ORIGIN).is_some_and(|own| own != origin);
    is_foreign.then(|| (StatusCode::FORBIDDEN, format!("Open QiLife at {origin}.")))
}
