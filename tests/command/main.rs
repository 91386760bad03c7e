//! The real `qilife` command, end to end.

mod data;
mod faults;
mod jobs;
mod ledger;
mod mcp;
mod scripts;
mod sync;

#[path = "../support/command.rs"]
mod support;
