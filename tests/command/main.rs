//! The real `qilife` command, end to end.

mod faults;
mod jobs;
mod scripts;

#[path = "../support/command.rs"]
mod support;
