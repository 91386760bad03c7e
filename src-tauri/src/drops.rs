//! Files that are dragged onto the window. WebKitGTK tells a page nothing of them, so the shell does.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use qilife_app::Failure;
use qilife_app::commands::Upload;
use serde::Serialize;
use tauri::ipc::Channel;
use tauri::{DragDropEvent, Manager, State, Window};

#[derive(Serialize)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Drag {
    Over,
    Gone,
    Dropped { file: Upload },
    Refused { failure: Failure },
}

#[derive(Default)]
pub struct Listener(Mutex<Option<Channel<Drag>>>);

#[tauri::command]
pub fn watch_drags(listener: State<'_, Listener>, drags: Channel<Drag>) {
    *listener.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(drags);
}

pub fn on_event(window: &Window, event: &DragDropEvent) {
    let Some(page) = window.state::<Listener>().0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    else {
        return;
    };
    let tell = move |drag| {
        if let Err(error) = page.send(drag) {
            tracing::warn!(%error, "the page could not be told of a drag");
        }
    };
    match event {
        DragDropEvent::Enter { paths, .. } if first_file(paths).is_some() => tell(Drag::Over),
        DragDropEvent::Leave => tell(Drag::Gone),
        DragDropEvent::Drop { paths, .. } => {
            let Some(path) = first_file(paths) else { return tell(Drag::Gone) };
            std::thread::spawn(move || {
                tell(
                    qilife_host::file_to_import(&path)
                        .map_or_else(|failure| Drag::Refused { failure }, |file| Drag::Dropped { file }),
                );
            });
        }
        _ => {}
    }
}

/// A link arrives as a path too.
fn first_file(paths: &[PathBuf]) -> Option<PathBuf> {
    paths.iter().find(|path| path.is_absolute()).cloned()
}
