//! What only a computer has: threads, watched files, the keyring, and servers to talk to.

mod agent;
mod calendars;
mod computer;
mod documents;
mod download;
mod folders;
mod host;
mod instance;
mod phone_folder;
mod picture_models;
mod rates;
mod saving;
mod server;
mod shared;
mod upload;
mod watch;
mod workers;

pub use agent::Agent;
pub use computer::Computer;
pub use documents::read_document_if_asked;
pub use host::Host;
pub use instance::{Instance, ShowRequest};
pub use phone_folder::Collector;
pub use server::Server;
pub use upload::file_to_import;

/// Sends warnings to standard error. Nothing that is logged holds a capture's text or a name.
pub fn log_to_stderr() {
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(tracing::Level::WARN).init();
}
