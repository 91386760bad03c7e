//! The floor that the window is measured against: Tauri with one empty page, in the colour of a suggestion.

use std::borrow::Cow;

use tauri::http::Response;
use tauri::utils::assets::{AssetKey, AssetsIter, CspHash};
use tauri::{Assets, WebviewUrl, WebviewWindowBuilder, Wry};

const PAGE: &[u8] = b"<!doctype html><body style='background: #f8f6ff'>";

/// Two targets that embed the app's page at once share a cache, and one can embed a file that is half written.
struct NoAssets;

impl Assets<Wry> for NoAssets {
    fn get(&self, _: &AssetKey) -> Option<Cow<'_, [u8]>> {
        None
    }

    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(std::iter::empty())
    }

    fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(std::iter::empty())
    }
}

fn main() -> tauri::Result<()> {
    let page = || Response::builder().header("content-type", "text/html").body(PAGE).unwrap_or_default();
    tauri::Builder::default()
        .register_uri_scheme_protocol("empty", move |_, _| page())
        .setup(|app| {
            let url = WebviewUrl::CustomProtocol("empty://localhost/".parse()?);
            WebviewWindowBuilder::new(app, "empty", url).inner_size(1360.0, 820.0).center().build()?;
            Ok(())
        })
        .run(tauri::generate_context!(assets = NoAssets))
}
