//! What the page sets on the desktop: the shortcut, and starting at login.

use serde::Serialize;
use tauri::AppHandle;
use tauri_plugin_autostart::ManagerExt;

use crate::shortcut;

#[derive(Serialize)]
pub struct Desktop {
    shortcut_problem: Option<String>,
    starts_at_login: bool,
}

/// Puts the shortcut that is set in force, turns starting at login on or off, and says how both stand.
#[tauri::command]
pub async fn desktop(app: AppHandle, start_at_login: Option<bool>) -> Result<Desktop, String> {
    let login = app.autolaunch();
    let changed = start_at_login.map_or(Ok(()), |is_on| if is_on { login.enable() } else { login.disable() });
    changed.map_err(|error| format!("Starting at login could not be changed: {error}."))?;
    Ok(Desktop {
        shortcut_problem: shortcut::take(&app).err(),
        starts_at_login: login.is_enabled().unwrap_or(false),
    })
}
