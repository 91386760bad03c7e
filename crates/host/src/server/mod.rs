//! The server of the phone's page and of the encrypted store. It runs no command of the engine, and has no key.

mod guard;
mod page;
mod pairing;
mod store;

use std::net::TcpListener;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::{any, get};
use axum_server::Handle;
use axum_server::tls_rustls::RustlsConfig;
use qilife_app::Failure;
use qilife_app::commands::PhoneServer;
use qilife_domain::ErrorCode;
use tokio::sync::Semaphore;

use self::guard::Rate;
use crate::Host;

/// Each may hold a pack in memory.
const MOST_AT_ONCE: usize = 4;
/// A renewed certificate is taken up without a restart.
const CERTIFICATE_READ_EVERY: Duration = Duration::from_secs(60 * 60);

/// A status, with its cause in a sentence.
type Refusal = (StatusCode, String);

struct Served {
    host: Host,
    place: PhoneServer,
    turns: Semaphore,
    codes: Rate,
    wrong_tokens: Rate,
    requests: Rate,
}

/// It serves until it is dropped.
pub struct Server {
    handle: Handle<std::net::SocketAddr>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(host: &Host, place: &PhoneServer) -> Result<Self, Failure> {
        let failed = |what: String, error: std::io::Error| {
            Failure::new(ErrorCode::InvalidValue, format!("{what}: {error}."))
        };
        let unserved = |error| failed(format!("Nothing can be served at {}", place.listen), error);
        page::ensure_built()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(unserved)?;
        let tls = place
            .certificate
            .as_ref()
            .map(|(own, key)| runtime.block_on(RustlsConfig::from_pem_file(own, key)));
        let tls = tls.transpose().map_err(|error| {
            failed("The certificate and its key must be PEM files that belong together".into(), error)
        })?;
        let listener = TcpListener::bind(place.listen)
            .and_then(|own| own.set_nonblocking(true).map(|()| own))
            .map_err(unserved)?;
        let served = Arc::new(Served {
            host: host.clone(),
            place: place.clone(),
            turns: Semaphore::new(MOST_AT_ONCE),
            codes: Rate::each_minute(10),
            wrong_tokens: Rate::each_minute(60),
            requests: Rate::each_minute(6000),
        });
        let routes = Router::new()
            .route("/pair", get(async || StatusCode::NO_CONTENT).post(pairing::pair))
            .route("/store/", any(store::folder))
            .route("/store/{name}", any(store::file))
            .fallback_service(get(page::file))
            .layer(axum::middleware::from_fn_with_state(served.clone(), guard::check))
            .with_state(served)
            .into_make_service();
        let (handle, files) = (Handle::new(), place.certificate.clone());
        let server = runtime
            .block_on(async { axum_server::from_tcp(listener) })
            .map_err(unserved)?
            .handle(handle.clone());
        let thread = std::thread::spawn(move || {
            let ended = runtime.block_on(async {
                let Some((tls, (own, key))) = tls.zip(files) else { return server.serve(routes).await };
                let acceptor = axum_server::tls_rustls::RustlsAcceptor::new(tls.clone());
                tokio::spawn(async move {
                    loop {
                        tokio::time::sleep(CERTIFICATE_READ_EVERY).await;
                        // While the files are being replaced, the old ones go on serving.
                        tls.reload_from_pem_file(&own, &key).await.ok();
                    }
                });
                server.acceptor(acceptor).serve(routes).await
            });
            ended.unwrap_or_else(|error| tracing::warn!(%error, "the phone's server has stopped"));
            runtime.shutdown_background();
        });
        Ok(Self { handle, thread: Some(thread) })
    }

    /// It returns only if the server fails.
    pub fn wait(mut self) {
        self.thread.take().map(JoinHandle::join);
    }
}

impl Drop for Server {
    /// The port is free again when this returns.
    fn drop(&mut self) {
        self.handle.shutdown();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Served {
    /// The engine and the storages block, so they run off the server's thread.
    async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Host) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Refusal> {
        let host = self.host.clone();
        let failure = match tokio::task::spawn_blocking(move || work(&host)).await {
            Ok(Ok(done)) => return Ok(done),
            Ok(Err(failure)) => failure.code,
            Err(_) => ErrorCode::Storage,
        };
        // Its message could name a path or the storage's address.
        tracing::warn!(code = %failure, "a phone's request failed");
        let status = if failure == ErrorCode::DiskFull {
            StatusCode::INSUFFICIENT_STORAGE
        } else {
            StatusCode::BAD_GATEWAY
        };
        Err((status, "The computer cannot use its sync storage. Look at Sync in its settings.".into()))
    }
}
