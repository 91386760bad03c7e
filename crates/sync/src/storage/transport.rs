//! What carries a storage's requests. A computer and a browser each have their own.

use bytes::Bytes;
use http::{HeaderMap, Method, Response};
use url::Url;

use crate::Result;

#[derive(Clone)]
pub struct Request {
    pub method: Method,
    pub url: Url,
    pub headers: HeaderMap,
    pub body: Bytes,
}

pub trait Transport {
    /// Any status is an answer. The reply's body may be cut soon after [`MOST_BYTES`](super::MOST_BYTES).
    fn send(&self, request: &Request) -> Result<Response<Bytes>>;
}

/// Gives the transport for the server at an address.
pub type Connect<'a> = &'a dyn Fn(&Url) -> Result<Box<dyn Transport>>;

/// A server's own words, made fit for one line of a message.
pub(super) fn printable(words: &str) -> String {
    words.trim().trim_end_matches('.').chars().filter(|letter| !letter.is_control()).take(200).collect()
}
