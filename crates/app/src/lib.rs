//! The engine that the window and the command line share: one list of commands, and no Tauri.

mod agent;
mod ask;
mod clock;
pub mod commands;
mod demo;
mod engine;
mod error;
mod host;
mod options;
mod phone;
mod preferences;
mod reading;
mod saving;
mod syncing;
mod typed;
pub mod views;
mod words;

pub use agent::Agent;
pub use clock::parse_wall_clock;
pub use commands::Command;
pub use engine::Engine;
pub use error::{AppError, Failure, Result};
pub use host::{Host, Instance, Summons};
pub use options::Options;
pub use phone::{Collected, Collector};
pub use preferences::ModelUse;
pub use qilife_exchange::{Column, Layout};
pub use qilife_interpret::protocol;
pub use qilife_models::{Limits, Turn};
pub use qilife_sync::{Progress as SyncProgress, Stage as SyncStage};
pub use qilife_vault::{
    Backup, Batch, Contents, FlowKind, Page, Problem, RecordRef, Selection, Settlement, Shelf, TimelineShelf,
    Travelled,
};
pub use reading::Interpret;
pub use typed::Typed;
pub use words::counted;

/// Sends warnings to standard error. Nothing that is logged holds a capture's text or a name.
pub fn log_to_stderr() {
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(tracing::Level::WARN).init();
}
