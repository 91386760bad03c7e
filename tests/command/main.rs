//! The real `qilife` command, end to end.

mod faults;
mod scripts;

#[path = "../support/command.rs"]
mod support;
