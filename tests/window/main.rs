//! The real window, on a virtual screen, driven by keyboard through WebKit's WebDriver.
//! Only the main job and what is native are tested here. The rest of the page is tested in `ui/tests`.
#![cfg(target_os = "linux")]

mod anywhere;
mod desktop;
mod drops;
mod keyring;
mod main_job;
mod page_requests;
mod reminders;
mod tray;
mod trip;
mod two_years;
mod week;
mod window;

#[path = "../support/command.rs"]
mod support;

#[path = "../support/provider.rs"]
mod provider;

#[path = "../support/two_years.rs"]
mod years;
