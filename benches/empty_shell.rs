//! The floor that the window is measured against: Tauri with one empty page, in the colour of a suggestion.

use tauri::http::Response;
use tauri::{WebviewUrl, WebviewWindowBuilder};

const PAGE: &[u8] = b"<!doctype html><body style='background: #f8f6ff'>";

fn main() -> tauri::Result<()> {
    let page = || Response::builder().header("content-type", "text/html").body(PAGE).unwrap_or_default();
    tauri::Builder::default()
        .register_uri_scheme_protocol("empty", move |_, _| page())
        .setup(|app| {
            let url = WebviewUrl::CustomProtocol("empty://localhost/".parse()?);
            WebviewWindowBuilder::new(app, "empty", url).inner_size(1360.0, 820.0).center().build()?;
            Ok(())
        })
        .run(tauri::generate_context!())
}
