//! The vault's sync storage, as the least of WebDAV that a phone needs. Only ciphertext passes through.

use std::sync::Arc;
use std::time::Duration;

use axum::body::to_bytes;
use axum::extract::{Path, Request, State};
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use qilife_app::AppError;
use qilife_sync::storage::{MOST_BYTES, Storage, is_own_name};

use super::pairing::admit;
use super::{Refusal, Served};

/// It lets the largest pack through at 50 kB a second.
const LONGEST_UPLOAD: Duration = Duration::from_secs(10 * 60);

pub(super) async fn folder(State(served): State<Arc<Served>>, request: Request) -> Result<Response, Refusal> {
    let (head, _) = request.into_parts();
    admit(&served, &head.headers).await?;
    if head.method.as_str() != "PROPFIND" {
        return Ok(StatusCode::METHOD_NOT_ALLOWED.into_response());
    }
    let _turn = served.turns.acquire().await;
    // The folder may hold other files of the owner's.
    let files = with_storage(&served, |storage| storage.list())
        .await?
        .into_iter()
        .filter(|(name, _)| is_own_name(name));
    let entry = |(name, size)| {
        format!(
            "<response><href>{name}</href><propstat><prop><getcontentlength>{size}</getcontentlength></prop></propstat></response>"
        )
    };
    let listing =
        format!(r#"<multistatus xmlns="DAV:">{}</multistatus>"#, files.map(entry).collect::<String>());
    Ok((StatusCode::MULTI_STATUS, [(header::CONTENT_TYPE, "application/xml")], listing).into_response())
}

pub(super) async fn file(
    State(served): State<Arc<Served>>,
    Path(name): Path<String>,
    request: Request,
) -> Result<Response, Refusal> {
    let (head, body) = request.into_parts();
    admit(&served, &head.headers).await?;
    if !is_own_name(&name) {
        return Ok(StatusCode::NOT_FOUND.into_response());
    }
    let _turn = served.turns.acquire().await;
    Ok(match head.method {
        Method::GET => with_storage(&served, move |storage| storage.get(&name))
            .await?
            .ok_or(StatusCode::NOT_FOUND)
            .into_response(),
        Method::DELETE => with_storage(&served, move |storage| storage.delete(&name)).await?.into_response(),
        Method::PUT => {
            let stated = head
                .headers
                .get(header::CONTENT_LENGTH)
                .and_then(|own| own.to_str().ok()?.parse::<u64>().ok());
            let too_large = || {
                (
                    StatusCode::PAYLOAD_TOO_LARGE,
                    "The file is over 64 MiB, or did not arrive whole.".to_owned(),
                )
            };
            if stated > Some(MOST_BYTES) {
                return Err(too_large());
            }
            let bytes = tokio::time::timeout(LONGEST_UPLOAD, to_bytes(body, MOST_BYTES as usize)).await;
            let bytes = bytes.ok().and_then(Result::ok).ok_or_else(too_large)?;
            with_storage(&served, move |storage| storage.put(&name, bytes.into())).await?;
            served.host.hurry_sync();
            StatusCode::CREATED.into_response()
        }
        _ => StatusCode::METHOD_NOT_ALLOWED.into_response(),
    })
}

async fn with_storage<T: Send + 'static>(
    served: &Served,
    work: impl FnOnce(&dyn Storage) -> qilife_sync::Result<T> + Send + 'static,
) -> Result<T, Refusal> {
    let done = served.blocking(|host| {
        let (address, login) = host.with_engine(|engine| engine.sync_storage())?;
        Ok(address.open(login).and_then(|storage| work(&*storage)).map_err(AppError::from)?)
    });
    done.await
}
