//! The main window and the small capture window. Each is made when it is first wanted, since a page costs memory.

use std::time::Duration;

use qilife_app::commands::Settings;
use qilife_host::{Host, ShowRequest};
use tauri::webview::{PageLoadEvent, PageLoadPayload};
use tauri::{
    AppHandle, CloseRequestApi, Manager, Url, WebviewWindow, WebviewWindowBuilder, Window, WindowEvent,
};

pub const MAIN: &str = "main";
pub const CAPTURE: &str = "capture";
const BETWEEN_LOOKS: Duration = Duration::from_millis(4);
const MOST_LOOKS: u32 = 500;

/// From any thread.
pub fn summon(app: &AppHandle, request: ShowRequest) {
    let app = app.clone();
    // Windows deadlocks when a window is made inside an event handler.
    std::thread::spawn(move || {
        if let Err(error) = open(&app, request) {
            tracing::warn!(%error, "the window could not be raised");
        }
    });
}

pub fn open(app: &AppHandle, request: ShowRequest) -> tauri::Result<()> {
    let label = if request == ShowRequest::Window { MAIN } else { CAPTURE };
    if let Some(window) = app.get_webview_window(label) {
        // Some of Linux's window managers raise a minimised window only after it has been hidden.
        if cfg!(target_os = "linux") {
            window.hide()?;
        }
        return window.unminimize().map(|()| raise(window));
    }
    let mut configs = app.config().app.windows.iter().filter(|config| config.label == label);
    configs.try_for_each(|config| {
        WebviewWindowBuilder::from_config(app, config)?
            .visible(false)
            .on_navigation(is_own_page)
            .on_page_load(show_when_loaded)
            .build()
            .map(drop)
    })
}

/// A dropped link would otherwise take the page's place.
fn is_own_page(url: &Url) -> bool {
    let is_served = tauri::is_dev() && url.host_str() == Some("localhost");
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost") || is_served
}

/// Shown any sooner, WebKitGTK holds the main thread for half a second, waiting for a frame of the
/// very page that the main thread has yet to serve.
fn show_when_loaded(window: WebviewWindow, load: PageLoadPayload<'_>) {
    if load.event() == PageLoadEvent::Finished {
        raise(window);
    }
}

/// Showing is queued, and asking for the focus does nothing until it has happened.
fn raise(window: WebviewWindow) {
    std::thread::spawn(move || {
        let is_shown = |_| {
            std::thread::sleep(BETWEEN_LOOKS);
            window.is_visible().unwrap_or(true)
        };
        if let Err(error) =
            window.show().map(|()| (0..MOST_LOOKS).any(is_shown)).and_then(|_| window.set_focus())
        {
            tracing::warn!(%error, "the window could not be shown");
        }
    });
}

pub fn on_event(window: &Window, event: &WindowEvent) {
    match event {
        WindowEvent::CloseRequested { api, .. } => close(window, api),
        WindowEvent::DragDrop(drag) => crate::drops::on_event(window, drag),
        _ => {}
    }
}

/// Closing the main window ends the app, unless the owner has asked for it to keep running.
fn close(window: &Window, api: &CloseRequestApi) {
    // Also when it ends the app, which asks the window its size on the way out.
    api.prevent_close();
    if window.label() == MAIN && !keeps_running(window.app_handle()) {
        return window.app_handle().exit(0);
    }
    if let Err(error) = window.hide() {
        tracing::warn!(%error, "the window could not be hidden");
    }
    // Started only to capture, with nothing on the screen to show that it runs.
    if window.get_webview_window(MAIN).is_none() && !keeps_running(window.app_handle()) {
        window.app_handle().exit(0);
    }
}

fn keeps_running(app: &AppHandle) -> bool {
    app.state::<Host>().run(Settings {}).is_ok_and(|settings| settings.keep_running)
}
