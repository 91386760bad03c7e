//! The engine: a folder for each feature, and one list of their commands.
//!
//! It starts no thread and opens no connection, so that it also builds for a browser. What it needs from
//! a device is a [`Platform`].

mod accounts;
mod actions;
mod ask;
mod budgets;
mod calendar;
mod capture;
mod clock;
mod command;
pub mod commands;
mod data;
mod demo;
mod engine;
mod error;
mod fields;
mod find;
mod flags;
mod history;
mod imports;
mod jobs;
mod models;
mod money;
mod options;
mod overview;
mod people;
mod phone_folder;
mod phones;
mod platform;
mod records;
mod review;
mod settings;
mod sync;
mod words;

pub use capture::Interpret;
pub use clock::parse_wall_clock;
pub(crate) use command::Done;
pub use command::{Command, OnFolder};
pub use engine::Engine;
pub use error::{AppError, Failure, Result};
pub use fields::Typed;
pub use imports::OnProgress;
pub use options::Options;
pub use phone_folder::{Collected, FileStamp};
pub use platform::{Fill, Platform};
pub use qilife_exchange::{Column, Layout};
pub use qilife_interpret::protocol;
pub use qilife_sync::{Progress as SyncProgress, Stage as SyncStage};
pub use qilife_vault::{
    Backup, Batch, Contents, FlowKind, InboxTab, LaterChange, Page, PastImport, Problem, RecordRef,
    RowChoice, Selection, Settlement, SortBy, Subscription, TimelineTab, UndoOutcome,
};
pub use sync::SyncSteps;
pub use words::counted;
