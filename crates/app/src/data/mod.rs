//! The vault as a whole: backups, exports, checks and its folder.

mod backups;
mod check;
mod export;
mod move_vault;

pub use backups::{BackUp, BackedUp, Backups, Restore, Restored, RollBack};
pub use check::{Check, Checked, Rebuild, Rebuilt};
pub use export::{Export, ExportFormat, Written};
pub use move_vault::{MoveVault, VaultMoved};
