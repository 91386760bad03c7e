//! The tray's menu, with the inbox count. The app never depends on it, since a desktop may show no tray.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use qilife_host::{Host, ShowRequest};
use tauri::menu::{MenuBuilder, MenuItem};
use tauri::tray::TrayIconBuilder;
use tauri::{AppHandle, Manager};

use crate::windows;

/// Making it holds the main thread, which at first has the page to serve.
const AFTER_STARTING: Duration = Duration::from_secs(1);

pub fn start(app: &AppHandle) {
    let app = app.clone();
    std::thread::spawn(move || {
        std::thread::sleep(AFTER_STARTING);
        app.clone().run_on_main_thread(move || show(&app))
    });
}

fn show(app: &AppHandle) {
    // It panics when the appindicator library is missing.
    match catch_unwind(AssertUnwindSafe(|| build(app))) {
        Ok(Ok(())) => {}
        Ok(Err(error)) => tracing::warn!(%error, "there is no tray icon"),
        Err(_) => tracing::warn!("there is no tray icon, because libayatana-appindicator is not installed"),
    }
}

fn build(app: &AppHandle) -> tauri::Result<()> {
    let inbox = MenuItem::with_id(app, "inbox", "Inbox", true, None::<&str>)?;
    let menu = MenuBuilder::new(app)
        .text("capture", "Capture")
        .item(&inbox)
        .separator()
        .text("quit", "Quit")
        .build()?;
    let mut tray = TrayIconBuilder::new().tooltip("QiLife").menu(&menu);
    if let Some(icon) = app.default_window_icon() {
        tray = tray.icon(icon.clone());
    }
    let chosen = |app: &AppHandle, event: tauri::menu::MenuEvent| match event.id().as_ref() {
        "capture" => windows::summon(app, ShowRequest::Capture),
        "inbox" => windows::summon(app, ShowRequest::Window),
        _ => app.exit(0),
    };
    tray.on_menu_event(chosen).build(app)?;
    app.state::<Host>().count_inbox(move |waiting| {
        if let Err(error) =
            inbox.set_text(if waiting == 0 { "Inbox".into() } else { format!("Inbox ({waiting})") })
        {
            tracing::warn!(%error, "the tray's count could not be set");
        }
    });
    Ok(())
}
