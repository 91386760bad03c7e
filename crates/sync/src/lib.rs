//! Sync through storage that only lists, gets, puts and deletes.
//! `docs/contributing/sync-format.md` has the format.
//!
//! Everything here is given a [`Merger`](qilife_vault::Merger), which can only merge documents. No rule
//! reads a clock or names a device, so a copied or restored vault is just one more.

mod cipher;
mod error;
mod exchange;
#[cfg(fuzzing)]
pub mod fuzz;
mod link;
mod lock;
mod name;
mod outgoing;
mod pack;
mod steps;
pub mod storage;

pub use cipher::Key;
pub use error::{Result, SyncError};
pub use exchange::{Progress, Stage, Synced, sync};
pub use link::Link;
pub use name::VaultId;
pub use steps::{Steps, fetch_file};
