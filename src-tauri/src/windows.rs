//! The main window and the small capture window. Each is made when it is first wanted, since a page costs memory.

use qilife_app::commands::Settings;
use qilife_app::{Host, Summons};
use tauri::{AppHandle, Manager, WebviewWindowBuilder, Window, WindowEvent};

pub const MAIN: &str = "main";
pub const CAPTURE: &str = "capture";

/// From any thread.
pub fn summon(app: &AppHandle, summons: Summons) {
    let app = app.clone();
    // Windows deadlocks when a window is made inside an event handler.
    std::thread::spawn(move || {
        if let Err(error) = open(&app, summons) {
            tracing::warn!(%error, "the window could not be raised");
        }
    });
}

pub fn open(app: &AppHandle, summons: Summons) -> tauri::Result<()> {
    let label = if summons == Summons::Window { MAIN } else { CAPTURE };
    if let Some(window) = app.get_webview_window(label) {
        // Some window managers raise a minimised window only after all four.
        return window
            .hide()
            .and_then(|()| window.unminimize())
            .and_then(|()| window.show())
            .and_then(|()| window.set_focus());
    }
    let mut configs = app.config().app.windows.iter().filter(|config| config.label == label);
    configs.try_for_each(|config| WebviewWindowBuilder::from_config(app, config)?.build()?.set_focus())
}

/// Closing the main window ends the app, unless the owner has asked for it to keep running.
pub fn on_event(window: &Window, event: &WindowEvent) {
    let WindowEvent::CloseRequested { api, .. } = event else { return };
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
