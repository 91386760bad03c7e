//! A storage's requests, as the worker carries them.

use bytes::Bytes;
use http::Response;
use http::header::WWW_AUTHENTICATE;
use qilife_sync::storage::{Request, Transport};
use qilife_sync::{Result, SyncError};

use crate::device;

pub struct Worker;

impl Transport for Worker {
    fn send(&self, Request { method, url, headers, body }: &Request) -> Result<Response<Bytes>> {
        let headers = Vec::from_iter(
            headers.iter().map(|(name, value)| (name.as_str(), value.to_str().unwrap_or_default())),
        );
        let answer =
            device::send(method.as_str(), url.as_str(), &serde_json::json!(headers).to_string(), body)
                .map_err(|cause| SyncError::Unreachable(cause.as_string().unwrap_or_default()))?;
        let mut reply = Response::builder().status(answer.status());
        if let Some(challenge) = answer.challenge() {
            reply = reply.header(WWW_AUTHENTICATE, challenge);
        }
        reply.body(answer.body().into()).map_err(|error| SyncError::Storage(error.to_string()))
    }
}
