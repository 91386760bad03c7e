//! The real window, on a virtual screen, driven by keyboard through WebKit's WebDriver.
#![cfg(target_os = "linux")]

mod desktop;
mod jobs;
mod looks;
mod main_job;
mod reviewing;
mod window;

#[path = "../support/command.rs"]
mod support;
