//! WebDAV and S3.

use std::error::Error as _;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::TryStreamExt;
use object_store::aws::AmazonS3Builder;
use object_store::client::{HttpError, HttpErrorKind};
use object_store::http::HttpBuilder;
use object_store::path::Path;
use object_store::{ClientOptions, Error, HeaderMap, HeaderValue, ObjectStore, ObjectStoreExt, RetryConfig};
use qilife_domain::is_loopback;
use tokio::runtime::Runtime;
use url::Url;

use super::{Login, MOST_BYTES, Storage};
use crate::{Result, SyncError};

const WEB_DAV_LOGIN: &str = "QILIFE_SYNC_USER and QILIFE_SYNC_PASSWORD";
const S3_LOGIN: &str = "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Enough for the largest pack at 50 kB a second.
const TIMEOUT: Duration = Duration::from_secs(600);

pub(super) struct Server {
    store: Box<dyn ObjectStore>,
    folder: Path,
    /// The variables that can give a login.
    variables: &'static str,
    runtime: Runtime,
}

pub(super) fn web_dav(url: &Url, Login { user, password }: Login) -> Result<Server> {
    let (mut headers, mut root) = (HeaderMap::new(), url.clone());
    if let Some(password) = password {
        if url.scheme() == "http" && !is_loopback(url) {
            return Err(SyncError::PlainHttp);
        }
        let basic =
            format!("Basic {}", BASE64_STANDARD.encode(format!("{}:{password}", user.unwrap_or_default())));
        let mut value = HeaderValue::try_from(basic).map_err(|_| SyncError::Refused(WEB_DAV_LOGIN))?;
        value.set_sensitive(true);
        headers.insert("authorization", value);
    }
    // From the server's root, so that the folders on the way are made when they are missing.
    root.set_path("");
    let _ = root.set_username("");
    let options = options(url).with_default_headers(headers);
    let store = HttpBuilder::new().with_url(root).with_retry(retries()).with_client_options(options).build();
    Server::new(store, url, WEB_DAV_LOGIN)
}

/// It needs a key that was given. None is looked for on the network.
pub(super) fn s3(url: &Url, Login { user, password }: Login) -> Result<Server> {
    let (id, secret) = user.zip(password).ok_or(SyncError::Refused(S3_LOGIN))?;
    let setting = |name| url.query_pairs().find(|(own, _)| own == name).map(|(_, value)| value.into_owned());
    let mut builder = AmazonS3Builder::new()
        .with_bucket_name(url.host_str().unwrap_or_default())
        .with_region(setting("region").unwrap_or("us-east-1".into()))
        .with_access_key_id(id)
        .with_secret_access_key(secret)
        .with_retry(retries())
        .with_client_options(options(url));
    if let Some(endpoint) = setting("endpoint") {
        let server =
            Url::parse(&endpoint).map_err(|_| SyncError::BadAddress("Its endpoint is not an address."))?;
        builder = builder.with_client_options(options(&server)).with_endpoint(endpoint);
    }
    Server::new(builder.build(), url, S3_LOGIN)
}

fn options(server: &Url) -> ClientOptions {
    let is_plain = server.scheme() == "http";
    let options = ClientOptions::new().with_connect_timeout(CONNECT_TIMEOUT).with_timeout(TIMEOUT);
    let options = options.with_allow_http(is_plain).with_no_system_certificates(is_plain);
    // A proxy would see the password. Naming one that is never used is how the system's is turned off.
    match is_loopback(server) {
        true => options.with_proxy_url("http://localhost").with_proxy_excludes("localhost,127.0.0.0/8,::1"),
        false => options,
    }
}

/// Few, since the whole sync is tried again later.
fn retries() -> RetryConfig {
    RetryConfig { max_retries: 2, retry_timeout: Duration::from_secs(20), ..RetryConfig::default() }
}

impl Server {
    fn new(store: Result<impl ObjectStore, Error>, url: &Url, variables: &'static str) -> Result<Self> {
        Ok(Self {
            store: Box::new(store.map_err(|error| SyncError::Storage(error.to_string()))?),
            folder: Path::from_url_path(url.path())
                .map_err(|_| SyncError::BadAddress("Its folder cannot be read."))?,
            variables,
            runtime: tokio::runtime::Builder::new_current_thread().enable_all().build()?,
        })
    }

    fn path(&self, name: &str) -> Path {
        self.folder.clone().join(name)
    }

    /// Nothing when the server has no such file.
    fn run<T>(&self, request: impl Future<Output = Result<T, Error>>) -> Result<Option<T>> {
        let error = match self.runtime.block_on(request) {
            Ok(value) => return Ok(Some(value)),
            Err(Error::NotFound { .. }) => return Ok(None),
            Err(error) => error,
        };
        let causes: Vec<_> = std::iter::successors(error.source(), |&cause| cause.source()).collect();
        let last = causes.last().map_or(error.to_string(), ToString::to_string);
        let kind = causes.iter().find_map(|cause| cause.downcast_ref()).map(HttpError::kind);
        // A listing reports its status only in words.
        let is_refused =
            ["401 Unauthorized", "403 Forbidden"].iter().any(|status| error.to_string().contains(status));
        Err(match kind {
            _ if is_refused => SyncError::Refused(self.variables),
            None | Some(HttpErrorKind::Decode) => SyncError::Storage(last.chars().take(200).collect()),
            Some(_) => SyncError::Unreachable(last),
        })
    }
}

impl Storage for Server {
    fn list(&self) -> Result<Vec<(String, u64)>> {
        let found = self.run(self.store.list_with_delimiter(Some(&self.folder)))?;
        let files = found.into_iter().flat_map(|found| found.objects);
        Ok(files.filter_map(|file| Some((file.location.filename()?.to_owned(), file.size))).collect())
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let read = async {
            let (mut stream, mut bytes) = (self.store.get(&self.path(name)).await?.into_stream(), Vec::new());
            while bytes.len() as u64 <= MOST_BYTES
                && let Some(more) = stream.try_next().await?
            {
                bytes.extend(more);
            }
            Ok(bytes)
        };
        Ok(self.run(read)?.filter(|bytes| bytes.len() as u64 <= MOST_BYTES))
    }

    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        let put = self.run(self.store.put(&self.path(name), bytes.into()))?;
        put.map(drop).ok_or(SyncError::Storage("it has no such bucket or folder".into()))
    }

    fn delete(&self, name: &str) -> Result<()> {
        self.run(self.store.delete(&self.path(name))).map(drop)
    }
}
