use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use qilife_domain::{ErrorCode, Refusal};
use rusqlite::ErrorCode as Sqlite;
use thiserror::Error;

pub type Result<T, E = VaultError> = std::result::Result<T, E>;

#[derive(Debug, Error)]
pub enum VaultError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("No {wanted} has an id with “{part}” in it. List them to see their ids.")]
    NotFound { wanted: &'static str, part: String },
    #[error(
        "That record has been deleted, so nothing was changed. Restore it first, from Timeline or with `qilife undelete`."
    )]
    Deleted,
    #[error("More than one id has “{0}” in it. Give more of the id.")]
    AmbiguousId(String),
    #[error("This capture was read again while you were looking at it. Check the new suggestions first.")]
    StaleDraft,
    #[error(
        "“{title}” is named in other records ({count}). Merge them into another person, or change or delete those first."
    )]
    InUse { title: String, count: usize },
    #[error("“{0}” already exists. Choose another name.")]
    NameTaken(String),
    #[error("There is no bucket “{name}”. The buckets are {}.", valid.join(", "))]
    UnknownBucket { name: String, valid: Vec<String> },
    #[error("There is no profile “{name}”. The profiles are {}.", valid.join(", "))]
    UnknownProfile { name: String, valid: Vec<String> },
    #[error("There is nothing to undo.")]
    NothingToUndo,
    #[error("There is no accept to undo: this is not in the ledger through an accept made on this device.")]
    NotAccepted,
    #[error("Nothing could be taken back. {} Edit or delete the records instead.", .0.join(" "))]
    AllSpared(Vec<String>),
    #[error("There is nothing to redo.")]
    NothingToRedo,
    #[error(
        "The disk that holds {0} is full. Free some space and try again; what was saved before is intact."
    )]
    DiskFull(PathBuf),
    #[error(
        "The vault in {0} is read-only. Allow writing to that folder and its files, or choose another vault."
    )]
    ReadOnly(PathBuf),
    #[error(
        "The database in {dir} is damaged ({detail}), and was left as it is. Put back a backup: `qilife backup --list` \
         names them, and `qilife restore` takes one."
    )]
    Damaged { dir: PathBuf, detail: String },
    #[error(
        "{name} is damaged. Mend it with `qilife rebuild`, or in Settings under Your data, and try again."
    )]
    DamagedDocument { id: uuid::Uuid, name: String },
    #[error("{0} is some other program's database, and was left as it is. Choose another vault folder.")]
    Foreign(PathBuf),
    #[error(
        "This vault was written by a newer version of QiLife (format {found}; this version reads up to \
         {supported}), and was left as it is. Update QiLife to open it."
    )]
    Newer { found: i64, supported: i64 },
    #[error(
        "{path} cannot be restored ({why}), and nothing was changed. Give a backup, or an export in JSON."
    )]
    NotRestorable { path: PathBuf, why: String },
    #[error(
        "It was erased, but its words are still in the vault’s files. {0} QiLife finishes this when it is next opened."
    )]
    NotScrubbed(Box<VaultError>),
    #[error("Another program has kept the vault busy for too long. Close it, or try again.")]
    Busy,
    #[error(
        "Many captures are being accepted, rejected or undone. Stop that or let it end, and then try again."
    )]
    JobRunning,
    #[error("The vault folder {dir} cannot be used: {source}. Choose another folder.")]
    Folder { dir: PathBuf, source: io::Error },
    #[error("A stored value cannot be read: {0}.")]
    Unreadable(String),
    #[error("The vault could not be read or written: {0}. Nothing was changed.")]
    Sqlite(#[from] rusqlite::Error),
}

impl VaultError {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Refused(refusal) => refusal.code(),
            Self::NotScrubbed(cause) => cause.code(),
            Self::NotFound { .. } | Self::Deleted => ErrorCode::NotFound,
            Self::AmbiguousId(_) => ErrorCode::AmbiguousId,
            Self::StaleDraft => ErrorCode::StaleDraft,
            Self::InUse { .. } | Self::AllSpared(_) => ErrorCode::InUse,
            Self::NameTaken(_) => ErrorCode::NameTaken,
            Self::UnknownBucket { .. } | Self::UnknownProfile { .. } => ErrorCode::InvalidValue,
            Self::NothingToUndo | Self::NotAccepted => ErrorCode::NothingToUndo,
            Self::NothingToRedo => ErrorCode::NothingToRedo,
            Self::DiskFull(_) => ErrorCode::DiskFull,
            Self::ReadOnly(_) => ErrorCode::ReadOnly,
            Self::Damaged { .. } | Self::DamagedDocument { .. } | Self::Foreign(_) | Self::Unreadable(_) => {
                ErrorCode::Damaged
            }
            Self::Newer { .. } => ErrorCode::NewerVault,
            Self::NotRestorable { .. } => ErrorCode::InvalidInput,
            Self::Busy | Self::JobRunning => ErrorCode::Busy,
            Self::Folder { .. } | Self::Sqlite(_) => ErrorCode::Storage,
        }
    }

    /// Turns a low-level failure in the vault at `dir` into its cause.
    pub(crate) fn diagnose(self, dir: &Path) -> Self {
        let damaged = |detail| Self::Damaged { dir: dir.into(), detail };
        match self {
            Self::Unreadable(detail) => damaged(detail),
            Self::Sqlite(
                error @ (rusqlite::Error::FromSqlConversionFailure(..)
                | rusqlite::Error::InvalidColumnType(..)),
            ) => damaged(error.to_string()),
            Self::Sqlite(error) => match error.sqlite_error_code() {
                Some(Sqlite::DiskFull) => Self::DiskFull(dir.into()),
                Some(Sqlite::ReadOnly | Sqlite::PermissionDenied) => Self::ReadOnly(dir.into()),
                Some(Sqlite::DatabaseCorrupt | Sqlite::NotADatabase) => damaged(error.to_string()),
                Some(Sqlite::DatabaseBusy | Sqlite::DatabaseLocked) => Self::Busy,
                // A browser tells of a full quota only by refusing the write.
                Some(Sqlite::SystemIoFailure) if crate::folder::IS_IN_BROWSER => Self::DiskFull(dir.into()),
                // SQLite hides the system's reason behind these two, so ask the folder itself.
                Some(Sqlite::CannotOpen | Sqlite::SystemIoFailure) => match probe(dir) {
                    Err(source) => Self::in_folder(dir, source),
                    Ok(()) => Self::Sqlite(error),
                },
                _ => Self::Sqlite(error),
            },
            other => other,
        }
    }

    pub(crate) fn in_folder(dir: &Path, source: io::Error) -> Self {
        match source.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull(dir.into()),
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly(dir.into()),
            _ => Self::Folder { dir: dir.into(), source },
        }
    }
}

/// Tries to write as much as SQLite's shared-memory file needs.
fn probe(dir: &Path) -> io::Result<()> {
    tempfile::tempfile_in(dir)?.write_all(&[0; 32 * 1024])
}

impl From<automerge::AutomergeError> for VaultError {
    fn from(error: automerge::AutomergeError) -> Self {
        Self::Unreadable(error.to_string())
    }
}

impl From<serde_json::Error> for VaultError {
    fn from(error: serde_json::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}
