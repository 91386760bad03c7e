//! The SQLite vault: one write path, review, undo and queries.
//!
//! The review rule is held by the handles. A [`Vault`] can read, capture and stage drafts, and is
//! all that an interpreter, importer or agent is given. Only an [`Owner`] can write the ledger:
//!
//! ```compile_fail,E0599
//! fn propose(vault: &mut qilife_vault::Vault, acceptance: qilife_vault::Acceptance) {
//!     vault.accept(acceptance, |_, _, _| Vec::new());
//! }
//! ```
//!
//! ```
//! fn decide(owner: &mut qilife_vault::Owner, acceptance: qilife_vault::Acceptance) {
//!     owner.accept(acceptance, |_, _, _| Vec::new());
//! }
//! ```

mod backups;
mod buckets;
mod captures;
mod check;
mod conflicts;
mod document;
mod error;
mod events;
mod files;
mod folder;
mod handle;
mod imports;
mod jobs;
mod lessons;
mod lists;
mod lookup;
mod merging;
mod notices;
mod open;
mod profiles;
mod questions;
mod records;
mod review;
mod runs;
mod search;
mod settings;
mod tables;
mod undo;
mod version;
mod write;

pub use backups::{Backup, Contents, Occasion, Restoration};
pub use captures::{Filed, InboxCounts, Shelf};
pub use check::{Problem, ProblemKind};
pub use conflicts::{Clash, Conflict};
pub use error::{Result, VaultError};
pub use events::{Event, Tally};
pub use handle::{Merger, Owner, Vault};
pub use imports::{Batch, Decided, OtherReading, Selection, WaitingRow};
pub use lists::{ActionFilter, ActionShelf, Agenda, Flow, FlowKind, Happening, Page, TimelineShelf};
pub use lookup::{Found, Wanted};
pub use merging::{Backlog, KnownPack, Piece, PieceId, SYNC_LOCK};
pub use notices::{Due, DueSubject};
pub use questions::AskedOf;
pub use records::{Outstanding, Provenance, RecordRef, Revision, Settlement};
pub use review::{Acceptance, Accepted, BulkAccepted, Move, Teacher, Threshold, fingerprint};
pub use runs::SentRequest;
pub use settings::Setting;
pub use undo::Travelled;
pub use version::Version;
pub use write::{CHANGE_SIGNAL, Cause};
