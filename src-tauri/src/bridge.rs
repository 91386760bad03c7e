//! How the page reaches the engine.

use qilife_app::commands::{Accept, Capture, MoveVault};
use qilife_app::{Command, Failure};
use qilife_domain::ErrorCode;
use qilife_host::Host;
use serde_json::Value;
use tauri::ipc::Channel;
use tauri::{Manager, State, Window};

use crate::{second_start, windows};

/// Runs one of the engine's commands, off the main thread so that the window never stalls on the disk.
#[tauri::command]
pub async fn run(
    host: State<'_, Host>,
    window: Window,
    name: String,
    request: Value,
) -> Result<Value, Failure> {
    let host = host.inner().clone();
    let is_news =
        window.label() == windows::CAPTURE && [Capture::NAME, Accept::NAME].contains(&name.as_str());
    let call = move || {
        let reply = host.call(&name, request);
        if is_news {
            host.show();
        }
        if name == MoveVault::NAME && reply.is_ok() {
            second_start::follow_vault(window.app_handle());
        }
        reply
    };
    let ran = tauri::async_runtime::spawn_blocking(call).await;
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
