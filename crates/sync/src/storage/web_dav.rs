//! WebDAV, with a Basic or Digest login.

use std::cell::RefCell;

use bytes::Bytes;
use http::header::{AUTHORIZATION, CONTENT_TYPE, WWW_AUTHENTICATE};
use http::{HeaderMap, HeaderValue, Method, Response, StatusCode};
use http_auth::{ChallengeRef, DigestClient, PasswordParams};
use qilife_domain::is_loopback;
use url::{Position, Url};

use super::transport::printable;
use super::{Connect, Login, MOST_BYTES, Request, Storage, Transport, multistatus};
use crate::{Result, SyncError};

const VARIABLES: &str = "QILIFE_SYNC_USER and QILIFE_SYNC_PASSWORD";

pub(super) struct WebDav {
    transport: Box<dyn Transport>,
    /// It ends in a slash.
    folder: Url,
    login: Login,
    /// Set once the server has asked for Digest. Until then the login goes as Basic.
    digest: RefCell<Option<DigestClient>>,
}

impl WebDav {
    pub fn new(url: &Url, login: Login, connect: Connect<'_>) -> Result<Self> {
        if login.password.is_some() && url.scheme() == "http" && !is_loopback(url) {
            return Err(SyncError::PlainHttp);
        }
        let mut folder = url.clone();
        let _ = folder.set_username("");
        folder.set_path(&format!("{}/", url.path().trim_end_matches('/')));
        Ok(Self { transport: connect(url)?, folder, login, digest: None.into() })
    }

    fn file(&self, name: &str) -> Url {
        let mut file = self.folder.clone();
        if let Ok(mut path) = file.path_segments_mut() {
            path.pop_if_empty().push(name);
        }
        file
    }

    /// Any answer but a refusal of the login.
    fn send(&self, method: &str, url: Url, headers: HeaderMap, body: Bytes) -> Result<Response<Bytes>> {
        let method = Method::from_bytes(method.as_bytes()).map_err(std::io::Error::other)?;
        let mut request = Request { method, url, headers, body };
        let mut reply = self.send_with_login(&mut request)?;
        // Digest needs a first refusal, and another whenever the server's nonce has expired.
        let digest = challenges(&reply).find_map(|asked| DigestClient::try_from(&asked).ok());
        if reply.status() == StatusCode::UNAUTHORIZED && digest.is_some() {
            self.digest.replace(digest);
            reply = self.send_with_login(&mut request)?;
        }
        match reply.status() {
            StatusCode::UNAUTHORIZED => Err(refusal(&reply)),
            _ => Ok(reply),
        }
    }

    fn send_with_login(&self, request: &mut Request) -> Result<Response<Bytes>> {
        if let Some(password) = &self.login.password {
            let username = self.login.user.as_deref().unwrap_or_default();
            let value = match &mut *self.digest.borrow_mut() {
                None => Ok(http_auth::basic::encode_credentials(username, password)),
                Some(digest) => digest.respond(&PasswordParams {
                    username,
                    password,
                    uri: &request.url[Position::BeforePath..Position::AfterQuery],
                    method: request.method.as_str(),
                    body: Some(&request.body),
                }),
            };
            let value = value.ok().and_then(|value| HeaderValue::try_from(value).ok());
            let mut value = value.ok_or(SyncError::Refused(VARIABLES))?;
            value.set_sensitive(true);
            request.headers.insert(AUTHORIZATION, value);
        }
        self.transport.send(request)
    }

    fn send_empty(&self, method: &str, url: Url) -> Result<Response<Bytes>> {
        self.send(method, url, HeaderMap::new(), Bytes::new())
    }

    fn properties(&self, folder: &Url, depth: u16) -> Result<Response<Bytes>> {
        let mut headers = HeaderMap::new();
        headers.insert("depth", depth.into());
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/xml; charset=utf-8"));
        self.send("PROPFIND", folder.clone(), headers, multistatus::QUERY.into())
    }

    /// Makes `folder` and those above it, where they are missing. Returns whether it was.
    fn make_if_missing(&self, folder: &Url) -> Result<bool> {
        if folder.path() == "/" || self.properties(folder, 0)?.status() != StatusCode::NOT_FOUND {
            return Ok(false);
        }
        if let Ok(mut parent) = folder.join("..") {
            parent.set_query(folder.query());
            self.make_if_missing(&parent)?;
        }
        match self.send_empty("MKCOL", folder.clone())?.status() {
            // Another device has just made it.
            StatusCode::METHOD_NOT_ALLOWED => Ok(true),
            status => self.succeeded(status, "make the folder").map(|()| true),
        }
    }

    fn succeeded(&self, status: StatusCode, act: &str) -> Result<()> {
        Err(SyncError::Storage(match status {
            _ if status.is_success() => return Ok(()),
            StatusCode::FORBIDDEN if self.login.password.is_none() => {
                return Err(SyncError::Refused(VARIABLES));
            }
            StatusCode::FORBIDDEN => {
                format!("it does not allow this user to {act}. Check the address, and the user’s permissions")
            }
            StatusCode::INSUFFICIENT_STORAGE => "it is full. Make room there".into(),
            StatusCode::PAYLOAD_TOO_LARGE => {
                "it refuses a file this large. Let it take uploads of 30 MB".into()
            }
            _ => format!("it answered {status} when asked to {act}"),
        }))
    }
}

fn challenges(reply: &Response<Bytes>) -> impl Iterator<Item = ChallengeRef<'_>> {
    let values = reply.headers().get_all(WWW_AUTHENTICATE).iter();
    values.filter_map(|value| http_auth::parse_challenges(value.to_str().ok()?).ok()).flatten()
}

/// A server that takes no password in any form must not be said to have refused this one.
fn refusal(reply: &Response<Bytes>) -> SyncError {
    let is_known = |asked: &ChallengeRef<'_>| {
        asked.scheme.eq_ignore_ascii_case("basic") || DigestClient::try_from(asked).is_ok()
    };
    match challenges(reply).next() {
        Some(asked) if !challenges(reply).any(|asked| is_known(&asked)) => SyncError::Storage(format!(
            "it asks for a form of {} authentication that QiLife does not have. Turn on Basic, or Digest with MD5 or SHA-256",
            printable(asked.scheme)
        )),
        _ => SyncError::Refused(VARIABLES),
    }
}

impl Storage for WebDav {
    fn list(&self) -> Result<Vec<(String, u64)>> {
        let not_web_dav =
            || SyncError::Storage("it did not answer as a WebDAV folder does. Check the address".into());
        let reply = self.properties(&self.folder, 1)?;
        match reply.status() {
            StatusCode::NOT_FOUND => return Ok(Vec::new()),
            StatusCode::METHOD_NOT_ALLOWED | StatusCode::NOT_IMPLEMENTED => return Err(not_web_dav()),
            status => self.succeeded(status, "list the folder")?,
        }
        multistatus::files(reply.body()).ok_or_else(not_web_dav)
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let reply = self.send_empty("GET", self.file(name))?;
        if reply.status() == StatusCode::NOT_FOUND || reply.body().len() as u64 > MOST_BYTES {
            return Ok(None);
        }
        self.succeeded(reply.status(), "read a file").map(|()| Some(reply.into_body().into()))
    }

    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        let bytes = Bytes::from(bytes);
        let put =
            || self.send("PUT", self.file(name), HeaderMap::new(), bytes.clone()).map(|reply| reply.status());
        let mut status = put()?;
        // For a missing folder the standard says 409, and servers say 403, 404 and 500 too.
        if !status.is_success() && self.make_if_missing(&self.folder)? {
            status = put()?;
        }
        self.succeeded(status, "write a file")
    }

    fn delete(&self, name: &str) -> Result<()> {
        match self.send_empty("DELETE", self.file(name))?.status() {
            StatusCode::NOT_FOUND => Ok(()),
            status => self.succeeded(status, "delete a file"),
        }
    }
}
