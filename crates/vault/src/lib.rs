//! The SQLite vault: one write path, review, undo and queries.
//!
//! The review rule is held by the handles. A [`Vault`] can read, capture and stage drafts, and is all that an
//! interpreter, a model or an agent is given. These are the other ways to write, and each needs an [`Owner`] or
//! the authority to open one. `qilife-models` has the same lines as tests, where they must fail to compile.
//!
//! ```
//! # use qilife_vault::*;
//! fn write(vault: &mut Owner, acceptance: Acceptance, backup: Restoration, dir: &std::path::Path) {
//!     vault.accept(acceptance, |_, _, _| Vec::new());
//!     vault.set_setting(Setting::AgentsRead, "true");
//!     vault.dir();
//!     Owner::open(dir, qilife_authority::OWNER);
//!     Merger::open(dir, qilife_authority::OWNER);
//!     backup.apply(dir, qilife_authority::OWNER);
//! }
//! ```

mod accounts;
mod backups;
mod buckets;
mod calendars;
mod captures;
mod categories;
mod cause;
mod changes;
mod check;
mod conflicts;
mod currencies;
mod database;
mod dismissals;
mod document;
mod erasing;
mod error;
mod events;
mod files;
mod find;
mod flags;
mod folder;
mod handle;
mod imports;
mod jobs;
mod lessons;
mod lists;
mod lookup;
mod matching;
mod merging;
mod migrate;
mod open;
mod privacy;
mod profiles;
mod questions;
mod read_only;
mod records;
mod review;
mod runs;
mod saved_filters;
mod search;
mod settings;
mod tables;
mod tabs;
mod undo;
mod version;
mod write;

pub use accounts::{Movement, TransferOut};
pub use backups::{Backup, Contents, Difference, LaterChange, Occasion, Restoration};
pub use calendars::Subscription;
pub use captures::{Filed, InboxCounts, InboxTab};
pub use cause::Cause;
pub use changes::{Area, Marks};
pub use check::{Problem, ProblemKind};
pub use conflicts::{Conflict, ConflictKind, JobChoice, TickChoice, TickConflict};
pub use currencies::{Converted, Converter, DayRates, RateSource};
pub use erasing::{ErasePlan, Keep};
pub use error::{Result, VaultError};
pub use events::{Event, Tally};
pub use find::{Amounts, Facet, Filter, FoundRow, MoneyKind, Order, SortBy, Test, Trait};
pub use folder::{IS_IN_BROWSER, open_private};
pub use handle::{Merger, Owner, Vault};
pub use imports::{
    Batch, Decided, EarlierBankRow, EarlierRow, PastImport, RowChoice, RowState, Selection, WaitingRow,
};
pub use lists::{
    ActionFilter, ActionTab, Agenda, Due, DueSubject, Flow, FlowKind, Page, TimelineEntry, TimelineTab,
};
pub use lookup::{Found, Wanted};
pub use matching::{Match, Partner};
pub use merging::{Backlog, KnownPack, Piece, PieceId, SYNC_LOCK};
pub use privacy::Public;
pub use questions::AskedOf;
pub use records::{Correction, Outstanding, Provenance, RecordRef, Revision, Settlement};
pub use review::{Acceptance, Accepted, BulkAccepted, Move, Teacher, Threshold};
pub use runs::SentRequest;
pub use settings::Setting;
pub use tabs::{Cost, Member, TabSums};
pub use undo::UndoOutcome;
pub use version::Version;
pub use write::CHANGE_SIGNAL;
