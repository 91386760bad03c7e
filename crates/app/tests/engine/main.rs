//! The engine on a real SQLite file, through the same commands that the window sends.

mod actions;
mod asking;
mod backups;
mod balances_add_up;
mod capturing;
mod deciding;
mod editing;
mod flags;
mod importing;
mod jobs;
mod learning;
mod models;
mod money;
mod people;
mod questions;
mod random_use;
mod reminders;
mod settings;
mod settling;
mod spending;
mod support;
mod sync;
mod timeline;
mod today;
mod undoing;
mod upgrading;
