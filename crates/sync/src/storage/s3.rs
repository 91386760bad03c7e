//! S3, and the services that copy it. Each request is signed in its address, which a browser can send too.

use std::time::Duration;

use bytes::Bytes;
use http::{HeaderMap, Method, StatusCode};
use percent_encoding::percent_decode_str;
use rusty_s3::{Bucket, Credentials, S3Action, UrlStyle};
use serde::Deserialize;
use url::Url;

use super::transport::printable;
use super::{Connect, Login, MOST_BYTES, Request, Storage, Transport};
use crate::{Result, SyncError};

const VARIABLES: &str = "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";
/// For how long a signature is good.
const SIGNED_FOR: Duration = Duration::from_secs(15 * 60);
/// A wrong clock is refused as `AccessDenied`, and only the message tells.
const OUT_OF_TIME: [&str; 3] = ["has expired", "not valid yet", "not yet valid"];
/// Each lists 1,000 files. This ends a listing that a server never does.
const MOST_PAGES: usize = 1000;

pub(super) struct S3 {
    transport: Box<dyn Transport>,
    bucket: Bucket,
    key: Credentials,
    /// Empty, or it ends in a slash.
    folder: String,
}

/// An answer that is no success. Its status alone says little: 403 is also a wrong clock, or a full account.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Rejection {
    #[serde(skip)]
    status: StatusCode,
    code: String,
    message: String,
}

#[derive(Deserialize)]
#[serde(rename_all_fields = "PascalCase")]
enum Page {
    ListBucketResult {
        #[serde(default)]
        contents: Vec<Object>,
        next_continuation_token: Option<String>,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Object {
    key: String,
    size: u64,
}

impl S3 {
    /// It needs a key that was given. None is looked for on the network.
    pub fn new(url: &Url, Login { user, password }: Login, connect: Connect<'_>) -> Result<Self> {
        let (id, secret) = user.zip(password).ok_or(SyncError::Refused(VARIABLES))?;
        let setting =
            |name| url.query_pairs().find(|(own, _)| own == name).map(|(_, value)| value.into_owned());
        let region = setting("region").unwrap_or("us-east-1".into());
        let endpoint = setting("endpoint").unwrap_or(format!("https://s3.{region}.amazonaws.com"));
        let unreadable = || SyncError::BadAddress("Its endpoint is not an address.");
        let server = Url::parse(&format!("{}/", endpoint.trim_end_matches('/'))).map_err(|_| unreadable())?;
        let (transport, name) = (connect(&server)?, url.host_str().unwrap_or_default().to_owned());
        let folder = percent_decode_str(url.path()).decode_utf8_lossy();
        Ok(Self {
            transport,
            bucket: Bucket::new(server, UrlStyle::Path, name, region).map_err(|_| unreadable())?,
            key: Credentials::new(id, secret),
            folder: folder.split('/').filter(|part| !part.is_empty()).flat_map(|part| [part, "/"]).collect(),
        })
    }

    fn path(&self, name: &str) -> String {
        format!("{}{name}", self.folder)
    }

    /// Nothing when the server has no such file.
    fn send(&self, act: &str, method: Method, url: Url, body: Bytes) -> Result<Option<Bytes>> {
        let reply = self.transport.send(&Request { method, url, headers: HeaderMap::new(), body })?;
        if reply.status().is_success() {
            return Ok(Some(reply.into_body()));
        }
        let said = quick_xml::de::from_str(&String::from_utf8_lossy(reply.body())).unwrap_or_default();
        let rejection = Rejection { status: reply.status(), ..said };
        if rejection.is_missing_file() { Ok(None) } else { Err(rejection.explained(act)) }
    }
}

fn no_bucket() -> SyncError {
    SyncError::Storage("it has no such bucket. Check the address, or create the bucket".into())
}

impl Rejection {
    fn is_missing_file(&self) -> bool {
        self.status == StatusCode::NOT_FOUND && self.code != "NoSuchBucket"
    }

    fn explained(&self, act: &str) -> SyncError {
        SyncError::Storage(match self.code.as_str() {
            "InvalidAccessKeyId"
            | "SignatureDoesNotMatch"
            | "InvalidSecurity"
            | "InvalidToken"
            | "ExpiredToken" => {
                return SyncError::Refused(VARIABLES);
            }
            _ if self.status == StatusCode::UNAUTHORIZED => return SyncError::Refused(VARIABLES),
            "NoSuchBucket" => return no_bucket(),
            _ if self.code == "RequestTimeTooSkewed"
                || OUT_OF_TIME.iter().any(|words| self.message.contains(words)) =>
            {
                "this machine’s clock is too far from the server’s. Set the date and time".into()
            }
            "AccessDenied" => format!(
                "it does not allow this key to {act}. Let the key list, read, write and delete in this bucket"
            ),
            "PermanentRedirect"
            | "AuthorizationQueryParametersError"
            | "IllegalLocationConstraintException" => {
                format!("{}. Check the region and endpoint in the address", printable(&self.message))
            }
            "" => format!("it answered {} when asked to {act}", self.status),
            code => {
                format!("it answered {} when asked to {act}: {}", printable(code), printable(&self.message))
            }
        })
    }
}

impl Storage for S3 {
    fn list(&self) -> Result<Vec<(String, u64)>> {
        let not_s3 =
            || SyncError::Storage("it did not answer as an S3 bucket does. Check the address".into());
        let (mut files, mut list) = (Vec::new(), self.bucket.list_objects_v2(Some(&self.key)));
        list.query_mut().remove("encoding-type");
        list.with_prefix(&self.folder);
        list.with_delimiter("/");
        for _ in 0..MOST_PAGES {
            let xml = self.send("list the folder", Method::GET, list.sign(SIGNED_FOR), Bytes::new())?;
            let Page::ListBucketResult { contents, next_continuation_token } =
                quick_xml::de::from_str(&String::from_utf8_lossy(&xml.ok_or_else(no_bucket)?))
                    .map_err(|_| not_s3())?;
            let named = |Object { key, size }| Some((key.rsplit('/').next()?.to_owned(), size));
            files.extend(contents.into_iter().filter_map(named));
            match next_continuation_token.filter(|token| !token.is_empty()) {
                Some(token) => list.with_continuation_token(token),
                None => return Ok(files),
            }
        }
        Err(not_s3())
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let url = self.bucket.get_object(Some(&self.key), &self.path(name)).sign(SIGNED_FOR);
        let bytes = self.send("read a file", Method::GET, url, Bytes::new())?;
        Ok(bytes.filter(|bytes| bytes.len() as u64 <= MOST_BYTES).map(Vec::from))
    }

    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        let url = self.bucket.put_object(Some(&self.key), &self.path(name)).sign(SIGNED_FOR);
        self.send("write a file", Method::PUT, url, bytes.into())?.map(drop).ok_or_else(no_bucket)
    }

    fn delete(&self, name: &str) -> Result<()> {
        let url = self.bucket.delete_object(Some(&self.key), &self.path(name)).sign(SIGNED_FOR);
        self.send("delete a file", Method::DELETE, url, Bytes::new()).map(drop)
    }
}
