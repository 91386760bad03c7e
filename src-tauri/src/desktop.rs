//! The global shortcut, and starting at login.

use qilife_app::commands::Settings;
use qilife_app::{Host, Summons};
use serde::Serialize;
use tauri::{AppHandle, Manager};
use tauri_plugin_autostart::ManagerExt;
use tauri_plugin_global_shortcut::{GlobalShortcut, Shortcut, ShortcutState};

use crate::windows;

const ON_WAYLAND: &str = "Wayland lets no app take a key for itself. In your desktop’s keyboard settings, bind one to: qilife-desktop --capture";

#[derive(Serialize)]
pub struct Desktop {
    shortcut_problem: Option<String>,
    starts_at_login: bool,
}

pub fn start(app: &AppHandle) {
    let plugin = tauri_plugin_global_shortcut::Builder::new().with_handler(|app, _, event| {
        if event.state() == ShortcutState::Pressed {
            windows::summon(app, Summons::Capture);
        }
    });
    let (added, app) = (app.plugin(plugin.build()), app.clone());
    // Taking a key waits for the main thread.
    std::thread::spawn(move || {
        if let Err(problem) = added.map_err(|error| error.to_string()).and_then(|()| take_shortcut(&app)) {
            tracing::warn!(problem, "there is no global shortcut");
        }
    });
}

/// Puts the shortcut that is set in force, turns starting at login on or off, and says how both stand.
#[tauri::command]
pub async fn desktop(app: AppHandle, start_at_login: Option<bool>) -> Result<Desktop, String> {
    let login = app.autolaunch();
    let changed = start_at_login.map_or(Ok(()), |is_on| if is_on { login.enable() } else { login.disable() });
    changed.map_err(|error| format!("Starting at login could not be changed: {error}."))?;
    Ok(Desktop {
        shortcut_problem: take_shortcut(&app).err(),
        starts_at_login: login.is_enabled().unwrap_or(false),
    })
}

fn take_shortcut(app: &AppHandle) -> Result<(), String> {
    if std::env::var_os("WAYLAND_DISPLAY").is_some_and(|display| !display.is_empty()) {
        return Err(ON_WAYLAND.into());
    }
    let keys = app.state::<Host>().run(Settings {}).map_err(|failure| failure.message)?.shortcut;
    let shortcuts =
        app.try_state::<GlobalShortcut<tauri::Wry>>().ok_or("This desktop has no global shortcuts.")?;
    shortcuts.unregister_all().map_err(|error| error.to_string())?;
    if keys.is_empty() {
        return Ok(());
    }
    // With no modifier it would take a plain key from every other app.
    let shortcut = keys
        .parse::<Shortcut>()
        .ok()
        .filter(|shortcut| !shortcut.mods.is_empty() || keys.len() > 1 && keys.starts_with(['F', 'f']));
    let shortcut =
        shortcut.ok_or(format!("“{keys}” cannot be read as a shortcut. Write it like Ctrl+Alt+Space."))?;
    shortcuts.register(shortcut).map_err(|_| format!("Another app has taken {keys}. Choose other keys."))
}
