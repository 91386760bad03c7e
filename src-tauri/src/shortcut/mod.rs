//! The global shortcut, which opens the capture window.

mod x11;

use qilife_app::commands::Settings;
use qilife_host::{Host, ShowRequest};
use tauri::{AppHandle, Manager};
use tauri_plugin_global_shortcut::{GlobalShortcut, Shortcut, ShortcutState};

use crate::windows;

const ON_WAYLAND: &str = "Wayland lets no app take a key for itself. In your desktop’s keyboard settings, bind one to: qilife-desktop --capture";

pub fn start(app: &AppHandle) {
    let handle = app.clone();
    let summon = move || windows::summon(&handle, ShowRequest::Capture);
    let listening = if cfg!(target_os = "linux") {
        x11::Keyboard::listen(summon)
            .map(|keyboard| _ = app.manage(keyboard))
            .map_err(|error| error.to_string())
    } else {
        let plugin = tauri_plugin_global_shortcut::Builder::new()
            .with_handler(move |_, _, event| _ = (event.state() == ShortcutState::Pressed).then(&summon));
        app.plugin(plugin.build()).map_err(|error| error.to_string())
    };
    let app = app.clone();
    // The plugin waits for the main thread to take a key.
    std::thread::spawn(move || {
        if let Err(problem) = listening.and_then(|()| take(&app)) {
            tracing::warn!(problem, "there is no global shortcut");
        }
    });
}

/// Puts the shortcut that is set in force, in place of any other.
pub fn take(app: &AppHandle) -> Result<(), String> {
    if std::env::var_os("WAYLAND_DISPLAY").is_some_and(|display| !display.is_empty()) {
        return Err(ON_WAYLAND.into());
    }
    let keys = app.state::<Host>().run(Settings {}).map_err(|failure| failure.message)?.shortcut;
    // With no modifier it would take a plain key from every other app.
    let is_function_key = keys.len() > 1 && keys.starts_with(['F', 'f']);
    let shortcut =
        keys.parse::<Shortcut>().ok().filter(|shortcut| !shortcut.mods.is_empty() || is_function_key);
    let is_taken = match (app.try_state::<x11::Keyboard>(), app.try_state::<GlobalShortcut<tauri::Wry>>()) {
        (Some(keyboard), _) => keyboard.take(shortcut).is_ok(),
        (_, Some(plugin)) => {
            plugin.unregister_all().and_then(|()| plugin.register_multiple(shortcut)).is_ok()
        }
        _ => return Err("This desktop has no global shortcuts.".into()),
    };
    if shortcut.is_none() && !keys.is_empty() {
        Err(format!("“{keys}” cannot be read as a shortcut. Write it like Ctrl+Alt+Space."))
    } else if is_taken {
        Ok(())
    } else {
        Err(format!("Another app has taken {keys}, or this keyboard lacks that key. Choose other keys."))
    }
}
