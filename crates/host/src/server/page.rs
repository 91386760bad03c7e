//! The files of the phone's page, which anyone may have.

use std::borrow::Cow;
use std::io::{self, Read};
use std::sync::LazyLock;

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::read::GzEncoder;
use qilife_app::Failure;
use qilife_domain::ErrorCode;
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "../../ui/dist-phone"]
struct Page;

/// They are in this program already, so the page has no copy. The page unpacks them.
static WEIGHTS: LazyLock<io::Result<Vec<u8>>> = LazyLock::new(|| {
    // Unoptimised, any packing takes many seconds.
    let (level, mut packed) =
        (if cfg!(debug_assertions) { Compression::none() } else { Compression::new(2) }, Vec::new());
    GzEncoder::new(qilife_interpret::weights(), level).read_to_end(&mut packed).map(|_| packed)
});

pub(super) fn ensure_built() -> Result<(), Failure> {
    let advice =
        "This QiLife was built without the phone’s page. Build it with scripts/run, or install a package.";
    Page::get("index.html").map(drop).ok_or(Failure::new(ErrorCode::NotFound, advice))
}

pub(super) async fn file(address: Uri) -> Response {
    let path =
        Some(address.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    // An asset's name has its hash in it.
    let keeping = if path.starts_with("assets/") { "max-age=31536000, immutable" } else { "no-cache" };
    let (kind, bytes) = match Page::get(path).filter(|_| !path.contains("..")) {
        Some(file) => (file.metadata.mimetype().to_owned(), file.data),
        None if path.starts_with("assets/weights-")
            && let Ok(packed) = &*WEIGHTS =>
        {
            ("application/octet-stream".into(), Cow::Borrowed(&packed[..]))
        }
        None => return StatusCode::NOT_FOUND.into_response(),
    };
    ([(CONTENT_TYPE, kind.as_str()), (CACHE_CONTROL, keeping)], bytes).into_response()
}
