//! The window: a shell around the engine, holding no rules of the ledger.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod bridge;
mod notices;

use std::process::ExitCode;

use clap::Parser;
use qilife_app::Host;
use qilife_domain::Source;
use tauri::Manager;

/// The QiLife window. The `qilife` command works on the same vault.
#[derive(Parser)]
#[command(name = "qilife-desktop", version)]
struct Launch {
    #[command(flatten)]
    place: qilife_cli::Place,
}

fn main() -> ExitCode {
    let options = Launch::parse().place.options(Source::Window);
    qilife_app::log_to_stderr();
    // GTK would panic.
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        eprintln!(
            "qilife-desktop: there is no display to open a window on. Run it from a desktop, or use the qilife command."
        );
        return ExitCode::FAILURE;
    }
    let shell = tauri::Builder::default()
        .manage(Host::new(options))
        .setup(|app| {
            notices::start(app.handle());
            app.state::<Host>().run_models();
            app.state::<Host>().run_sync();
            Ok(())
        })
        .invoke_handler(tauri::generate_handler![bridge::run, bridge::watch])
        .run(tauri::generate_context!());
    if let Err(error) = shell {
        eprintln!("qilife-desktop: the window could not be opened: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
