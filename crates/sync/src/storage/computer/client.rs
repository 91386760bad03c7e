//! Requests to a storage server. Each is given up once it stands still, however long it has been moving.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http::header::{AUTHORIZATION, CONTENT_LENGTH, LOCATION};
use http::{Method, Response, StatusCode};
use qilife_domain::is_loopback;
use tokio::runtime::Runtime;
use tokio::sync::Notify;
use url::Url;

use crate::storage::transport::printable;
use crate::storage::{MOST_BYTES, Request, Transport};
use crate::{Result, SyncError};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// For a server that sends a byte now and then. It lets the largest pack through at 20 kB a second.
const LONGEST_REQUEST: Duration = Duration::from_secs(30 * 60);
/// Few, since the whole sync is tried again later.
const RETRY_PAUSES: [Duration; 2] = [Duration::from_millis(200), Duration::from_millis(600)];
const MOST_REDIRECTS: usize = 5;
const UPLOAD_PIECE: usize = 16 << 10;

/// Why a request got no answer.
#[derive(Debug, thiserror::Error)]
enum NoAnswer {
    #[error("it did not answer for {} seconds", .0.as_secs())]
    Silent(Duration),
    #[error("it took too long")]
    TimedOut,
    #[error("{0}")]
    Broken(String),
}

pub(super) struct Client {
    runtime: Runtime,
    http: reqwest::Client,
    timeout: Duration,
}

impl Transport for Client {
    fn send(&self, request: &Request) -> Result<Response<Bytes>> {
        self.runtime.block_on(self.retry(request)).map_err(|cause| SyncError::Unreachable(cause.to_string()))
    }
}

impl Client {
    /// `timeout` is how long a request may go without a byte sent or received.
    pub fn new(server: &Url, timeout: Duration) -> Result<Self> {
        let is_plain = server.scheme() == "http";
        let mut http = reqwest::Client::builder()
            .user_agent(concat!("QiLife/", env!("CARGO_PKG_VERSION")))
            .redirect(reqwest::redirect::Policy::none())
            .https_only(!is_plain)
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(LONGEST_REQUEST);
        if is_loopback(server) {
            // A proxy would see the password.
            http = http.no_proxy();
        }
        if is_plain {
            // It then starts on a system that has no certificates.
            http = http.tls_certs_only([]);
        }
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        Ok(Self {
            runtime,
            http: http.build().map_err(|error| SyncError::Storage(root_cause(&error)))?,
            timeout,
        })
    }

    async fn retry(&self, request: &Request) -> Result<Response<Bytes>, NoAnswer> {
        for pause in RETRY_PAUSES {
            match self.follow(request.clone()).await {
                Err(NoAnswer::Broken(_)) => {}
                Ok(reply) if matches!(reply.status().as_u16(), 408 | 429 | 500 | 502..=504) => {}
                settled => return settled,
            }
            tokio::time::sleep(pause).await;
        }
        self.follow(request.clone()).await
    }

    /// reqwest follows no redirect with a body that is sent in pieces.
    async fn follow(&self, mut request: Request) -> Result<Response<Bytes>, NoAnswer> {
        for _ in 0..MOST_REDIRECTS {
            let reply = self.send_once(&request).await?;
            let location = reply.headers().get(LOCATION).filter(|_| reply.status().is_redirection());
            let Some(next) = location.and_then(|next| request.url.join(next.to_str().ok()?).ok()) else {
                return Ok(reply);
            };
            if reply.status() == StatusCode::SEE_OTHER && request.method != Method::GET {
                return Ok(reply);
            }
            if next.origin() != request.url.origin() {
                request.headers.remove(AUTHORIZATION);
            }
            request.url = next;
        }
        self.send_once(&request).await
    }

    async fn send_once(&self, request: &Request) -> Result<Response<Bytes>, NoAnswer> {
        let moved = Arc::new(Notify::new());
        let stands_still =
            async { while tokio::time::timeout(self.timeout, moved.notified()).await.is_ok() {} };
        tokio::select! {
            biased;
            reply = self.transfer(request.clone(), &moved) => reply.map_err(|error| match error.is_timeout() {
                true => NoAnswer::TimedOut,
                false => NoAnswer::Broken(root_cause(&error)),
            }),
            () = stands_still => Err(NoAnswer::Silent(self.timeout)),
        }
    }

    async fn transfer(&self, request: Request, moved: &Arc<Notify>) -> reqwest::Result<Response<Bytes>> {
        let Request { method, url, mut headers, body } = request;
        let mut outgoing = self.http.request(method, url);
        if !body.is_empty() {
            // Many servers refuse an upload of no stated length.
            headers.insert(CONTENT_LENGTH, body.len().into());
            let moved = moved.clone();
            let pieces = stream::iter((0..body.len()).step_by(UPLOAD_PIECE)).map(move |start| {
                moved.notify_one();
                Ok::<_, std::convert::Infallible>(body.slice(start..body.len().min(start + UPLOAD_PIECE)))
            });
            outgoing = outgoing.body(reqwest::Body::wrap_stream(pieces));
        }
        let (mut incoming, mut bytes) = (outgoing.headers(headers).send().await?, Vec::new());
        moved.notify_one();
        while bytes.len() as u64 <= MOST_BYTES
            && let Some(more) = incoming.chunk().await?
        {
            moved.notify_one();
            bytes.extend_from_slice(&more);
        }
        let mut reply = Response::new(Bytes::from(bytes));
        (*reply.status_mut(), *reply.headers_mut()) = (incoming.status(), incoming.headers().clone());
        Ok(reply)
    }
}

fn root_cause(error: &dyn Error) -> String {
    let root = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
    printable(&root.to_string())
}
