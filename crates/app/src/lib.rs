//! The engine that the window and the command line share: one list of commands, and no Tauri.

mod clock;
pub mod commands;
mod engine;
mod error;
mod host;
mod reading;
mod typed;
pub mod views;

pub use clock::parse_wall_clock;
pub use commands::Command;
pub use engine::{Engine, Options};
pub use error::{AppError, Failure, Result};
pub use host::Host;
pub use qilife_vault::{Problem, RecordRef, Shelf, Travelled};
pub use reading::Interpret;
pub use typed::Typed;

/// Sends warnings to standard error. Nothing that is logged holds a capture's text or a name.
pub fn log_to_stderr() {
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(tracing::Level::WARN).init();
}
