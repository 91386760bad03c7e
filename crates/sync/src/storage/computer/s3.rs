//! S3, and the services that copy it. `object_store` words and signs the requests, and our client carries them.

use std::error::Error;
use std::time::Duration;

use http::StatusCode;
use http::header::CONTENT_LENGTH;
use http_body_util::{BodyExt, Full};
use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::client::{
    HttpClient, HttpConnector, HttpError, HttpErrorKind, HttpRequest, HttpResponse, HttpResponseBody,
    HttpService,
};
use object_store::path::Path;
use object_store::{ClientOptions, ObjectStore, ObjectStoreExt, RetryConfig};
use serde::Deserialize;
use tokio::runtime::Runtime;
use url::Url;

use super::client::{Client, NoAnswer, Request, printable, root_cause, runtime};
use crate::storage::{Login, MOST_BYTES, Storage};
use crate::{Result, SyncError};

const VARIABLES: &str = "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";

pub(super) struct S3 {
    store: AmazonS3,
    folder: Path,
    runtime: Runtime,
}

/// An answer that is no success. Its status alone says little: 403 is also a wrong clock, or a full account.
#[derive(Debug, Default, Deserialize, thiserror::Error)]
#[serde(default, rename_all = "PascalCase")]
#[error("{status}")]
struct Rejection {
    #[serde(skip)]
    status: StatusCode,
    code: String,
    message: String,
}

impl S3 {
    /// It needs a key that was given. None is looked for on the network.
    pub fn new(url: &Url, Login { user, password }: Login, timeout: Duration) -> Result<Self> {
        let (id, secret) = user.zip(password).ok_or(SyncError::Refused(VARIABLES))?;
        let setting =
            |name| url.query_pairs().find(|(own, _)| own == name).map(|(_, value)| value.into_owned());
        let mut builder = AmazonS3Builder::new()
            .with_bucket_name(url.host_str().unwrap_or_default())
            .with_region(setting("region").unwrap_or("us-east-1".into()))
            .with_access_key_id(id)
            .with_secret_access_key(secret)
            // Google's and other services' S3 have only the plain DELETE.
            .with_disable_bulk_delete(true)
            .with_retry(RetryConfig { max_retries: 0, ..RetryConfig::default() });
        let mut server = url.clone();
        if let Some(endpoint) = setting("endpoint") {
            server = Url::parse(&endpoint)
                .map_err(|_| SyncError::BadAddress("Its endpoint is not an address."))?;
            builder = builder.with_allow_http(server.scheme() == "http").with_endpoint(endpoint);
        }
        let store = builder.with_http_connector(Client::new(&server, timeout)?).build();
        Ok(Self {
            store: store.map_err(|error| SyncError::Storage(root_cause(&error)))?,
            folder: Path::from_url_path(url.path())
                .map_err(|_| SyncError::BadAddress("Its folder cannot be read."))?,
            runtime: runtime()?,
        })
    }

    fn path(&self, name: &str) -> Path {
        self.folder.clone().join(name)
    }

    /// Nothing when the server has no such file.
    fn run<T>(&self, act: &str, request: impl Future<Output = object_store::Result<T>>) -> Result<Option<T>> {
        let error = match self.runtime.block_on(request) {
            Ok(value) => return Ok(Some(value)),
            Err(error) => error,
        };
        match (cause::<NoAnswer>(&error), cause::<Rejection>(&error)) {
            (Some(silence), _) => Err(silence.clone().into()),
            (_, Some(rejection)) if rejection.is_missing_file() => Ok(None),
            (_, Some(rejection)) => Err(rejection.explained(act)),
            _ => Err(SyncError::Storage(root_cause(&error))),
        }
    }
}

fn cause<T: Error + 'static>(error: &object_store::Error) -> Option<&T> {
    std::iter::successors(error.source(), |&cause| cause.source()).find_map(|cause| cause.downcast_ref())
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
            "RequestTimeTooSkewed" => {
                "this machine’s clock is too far from the server’s. Set the date and time".into()
            }
            "AccessDenied" => format!(
                "it does not allow this key to {act}. Let the key list, read, write and delete in this bucket"
            ),
            "PermanentRedirect" | "AuthorizationHeaderMalformed" | "IllegalLocationConstraintException" => {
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
        let found = self.run("list the folder", self.store.list_with_delimiter(Some(&self.folder)))?;
        let files = found.ok_or_else(no_bucket)?.objects.into_iter();
        Ok(files.filter_map(|file| Some((file.location.filename()?.to_owned(), file.size))).collect())
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let bytes =
            self.run("read a file", async { self.store.get(&self.path(name)).await?.bytes().await })?;
        Ok(bytes.filter(|bytes| bytes.len() as u64 <= MOST_BYTES).map(Vec::from))
    }

    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        self.run("write a file", self.store.put(&self.path(name), bytes.into()))?
            .map(drop)
            .ok_or_else(no_bucket)
    }

    fn delete(&self, name: &str) -> Result<()> {
        self.run("delete a file", self.store.delete(&self.path(name))).map(drop)
    }
}

impl HttpConnector for Client {
    fn connect(&self, _: &ClientOptions) -> object_store::Result<HttpClient> {
        Ok(HttpClient::new(self.clone()))
    }
}

#[async_trait::async_trait]
impl HttpService for Client {
    async fn call(&self, request: HttpRequest) -> Result<HttpResponse, HttpError> {
        let (head, body) = request.into_parts();
        let url = head.uri.to_string().parse::<Url>().map_err(carried)?;
        let body = body.collect().await?.to_bytes();
        let request = Request { method: head.method, url, headers: head.headers, body };
        let mut reply = self.send(&request).await.map_err(carried)?;
        if !reply.status().is_success() {
            let said = quick_xml::de::from_str(&String::from_utf8_lossy(reply.body())).unwrap_or_default();
            return Err(carried(Rejection { status: reply.status(), ..said }));
        }
        // `object_store` insists on it, and a proxy that sends the reply in chunks leaves it out.
        let length = reply.body().len();
        reply.headers_mut().insert(CONTENT_LENGTH, length.into());
        Ok(reply.map(|body| HttpResponseBody::new(Full::new(body).map_err(|never| match never {}))))
    }
}

/// Takes an error through `object_store`, for [`S3::run`] to find.
fn carried(error: impl Error + Send + Sync + 'static) -> HttpError {
    HttpError::new(HttpErrorKind::Unknown, error)
}
