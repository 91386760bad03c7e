//! Coming forward when QiLife is started again on the same vault.

use std::sync::{Mutex, PoisonError};

use qilife_host::{Host, Instance, ShowRequest};
use tauri::{AppHandle, Manager};

use crate::windows;

#[derive(Default)]
pub struct Claim(Mutex<Option<Instance>>);

pub fn answer(app: &AppHandle, mut instance: Instance) {
    let handle = app.clone();
    if let Err(error) = instance.listen(move |request| windows::summon(&handle, request)) {
        tracing::warn!(%error, "a second start will not raise this window");
    }
    *app.state::<Claim>().0.lock().unwrap_or_else(PoisonError::into_inner) = Some(instance);
}

/// Becomes the window of the vault that is open now, and lets go of the one before.
pub fn follow_vault(app: &AppHandle) {
    let folder = app.state::<Host>().folder();
    if let Ok(Ok(Some(instance))) = folder.map(|folder| Instance::claim(&folder, ShowRequest::Window)) {
        answer(app, instance);
    }
}
