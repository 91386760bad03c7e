//! Backups: whole, verified copies of the database, thinned as they age.

mod copy;
mod earlier_copies;
mod export;
mod later;
mod listing;
mod machine;
mod make;
mod restore;
mod roll_back;

pub(crate) use copy::{copy, scratch_copy};
use copy::{copy_whole, verify};
pub(crate) use earlier_copies::EarlierCopies;
pub use later::{Difference, LaterChange};
pub use listing::{Backup, Occasion};
pub(crate) use listing::{FOLDER, UNFINISHED};
pub(crate) use make::{lock, make};
pub use restore::{Contents, Restoration};
