//! The window: a shell around the engine, holding no rules of the ledger.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod bridge;
mod desktop;
mod drops;
mod ending;
#[cfg(target_os = "linux")]
mod graphics;
mod notifications;
mod second_start;
mod shortcut;
mod tray;
mod windows;

use std::process::ExitCode;

use clap::Parser;
use qilife_domain::Source;
use qilife_host::{Host, Instance, ShowRequest};
use tauri::{App, AppHandle, Manager, RunEvent};
use tauri_plugin_window_state::StateFlags;

/// The QiLife window. The `qilife` command works on the same vault.
#[derive(Parser)]
#[command(name = "qilife-desktop", version)]
struct Launch {
    #[command(flatten)]
    place: qilife_cli::Place,
    /// Open the small capture window. On Wayland, bind a key to this in your desktop's settings
    #[arg(long)]
    capture: bool,
    /// Start without the window, if it is set to keep running when that is closed
    #[arg(long)]
    background: bool,
}

fn main() -> ExitCode {
    qilife_host::read_document_if_asked();
    #[cfg(target_os = "linux")]
    graphics::emulate_no_card();
    let Launch { place, capture, background } = Launch::parse();
    let (host, request) = (
        Host::new(place.options(Source::Window)),
        if capture { ShowRequest::Capture } else { ShowRequest::Window },
    );
    qilife_host::log_to_stderr();
    // GTK would panic.
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        eprintln!(
            "qilife-desktop: there is no display to open a window on. Run it from a desktop, or use the qilife command."
        );
        return ExitCode::FAILURE;
    }
    // This makes the folder on first use. A vault that does not open is the page's to explain.
    let keeps_running =
        host.run(qilife_app::commands::Settings {}).is_ok_and(|settings| settings.keep_running);
    let instance = match host.folder().ok().map(|folder| Instance::claim(&folder, request)) {
        Some(Ok(None)) => return ExitCode::SUCCESS,
        claimed => claimed.and_then(Result::ok).flatten(),
    };

    let sizes =
        tauri_plugin_window_state::Builder::new().with_state_flags(StateFlags::SIZE | StateFlags::MAXIMIZED);
    // The default is the product's name, which on Linux is the package's and has no capitals.
    let at_login = tauri_plugin_autostart::Builder::new().app_name("QiLife").arg("--background");
    let shell = tauri::Builder::default()
        .plugin(sizes.with_denylist(&[windows::CAPTURE]).build())
        .plugin(at_login.build())
        .plugin(tauri_plugin_dialog::init())
        .manage(host)
        .manage(second_start::Claim::default())
        .manage(drops::Listener::default())
        .setup(move |app| {
            if capture || !(background && keeps_running) {
                windows::open(app.handle(), request)?;
            }
            start(app, instance);
            Ok(())
        })
        .on_window_event(windows::on_event)
        .invoke_handler(tauri::generate_handler![
            bridge::run,
            bridge::watch,
            drops::watch_drags,
            desktop::desktop
        ])
        .build(tauri::generate_context!())
        .map(|app| app.run(on_event));
    if let Err(error) = shell {
        eprintln!("qilife-desktop: the window could not be opened: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn on_event(app: &AppHandle, event: RunEvent) {
    match event {
        RunEvent::Exit => ending::finish(app),
        // A click on the Dock icon. macOS sends this in place of a second start.
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => windows::summon(app, ShowRequest::Window),
        _ => {}
    }
}

/// All that goes on beside the window. None of it can stop the start.
fn start(app: &App, instance: Option<Instance>) {
    let host = app.state::<Host>();
    if let Some(instance) = instance {
        second_start::answer(app.handle(), instance);
    }
    shortcut::start(app.handle());
    tray::start(app.handle());
    notifications::start(app.handle());
    host.run_models();
    host.run_sync();
    host.run_backups();
    host.fetch_rates();
    host.refresh_calendars();
    host.read_documents();
    host.watch_phone_folder();
    host.serve_phones();
}
