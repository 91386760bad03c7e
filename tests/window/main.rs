//! The real window, on a virtual screen, driven by keyboard through WebKit's WebDriver.
#![cfg(target_os = "linux")]

mod anywhere;
mod data;
mod desktop;
mod jobs;
mod keyring;
mod ledger;
mod looks;
mod main_job;
mod models;
mod money;
mod reminders;
mod reviewing;
mod sync;
mod together;
mod window;

#[path = "../support/command.rs"]
mod support;

#[path = "../support/provider.rs"]
mod provider;

#[allow(dead_code)]
#[path = "../support/agent.rs"]
mod agent;
