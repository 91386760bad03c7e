//! The files beside the database: its locks, and the signal of a change.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "computer.rs")]
mod device;

pub use device::{File, open_private};
pub(crate) use device::{create_private, lock, make_private, touch};

/// A browser keeps only the database. It has no backups, and no other process to wait for.
pub const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");
