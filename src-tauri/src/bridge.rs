//! The only two things that the page may ask of the shell.

use qilife_app::{Failure, Host};
use qilife_domain::ErrorCode;
use serde_json::Value;
use tauri::State;
use tauri::ipc::Channel;

/// Runs one of the engine's commands, off the main thread so that the window never stalls on the disk.
#[tauri::command]
pub async fn run(host: State<'_, Host>, name: String, request: Value) -> Result<Value, Failure> {
    let host = host.inner().clone();
    let ran = tauri::async_runtime::spawn_blocking(move || host.call(&name, request)).await;
    ran.unwrap_or_else(|_| Err(Failure::new(ErrorCode::Storage, "That failed unexpectedly. Try it again.")))
}

/// Tells the page whenever another process has changed the vault.
#[tauri::command]
pub async fn watch(host: State<'_, Host>, changes: Channel<()>) -> Result<(), Failure> {
    host.on_change(move || {
        if let Err(error) = changes.send(()) {
            tracing::warn!(%error, "the page could not be told of a change");
        }
    });
    Ok(())
}
