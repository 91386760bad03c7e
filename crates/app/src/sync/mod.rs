//! Sync with other devices. The platform gives the storage and the keyring.

mod now;
mod run;
mod secrets;
mod set_up;
mod status;
mod steps;

pub use now::{Exchanged, SyncNow};
pub use set_up::{LinkSync, Linked, Linking, SetPassphrase, StopSync};
pub use status::{ShowSync, SyncState, SyncStatus};
pub use steps::SyncSteps;
