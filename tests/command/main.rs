//! The real `qilife` command, end to end.

mod accounts;
mod calendars;
mod currencies;
mod data;
mod documents;
mod faults;
mod first_release;
mod formats;
mod jobs;
mod kills;
mod ledger;
mod mcp;
mod restoring;
mod scripts;
mod secrecy;
mod sync;
mod tabs;

#[path = "../support/command.rs"]
mod support;

#[path = "../support/agent.rs"]
mod agent;

#[path = "../support/two_years.rs"]
mod years;
