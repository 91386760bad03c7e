//! The backups as a source of whole copies of what is damaged.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};
use uuid::Uuid;

use crate::document::{self, Document};
use crate::{Vault, check};

/// Newest first. A backup that cannot be read is passed over.
#[derive(Clone, Default)]
pub(crate) struct EarlierCopies(Vec<PathBuf>);

impl EarlierCopies {
    pub fn of(dir: &Path) -> Self {
        Self(Vault::backups_in(dir).into_iter().map(|backup| backup.path).collect())
    }

    pub fn document(&self, id: Uuid) -> Option<Document> {
        let id = id.to_string();
        let copies = self.copies("SELECT bytes FROM documents WHERE id = ?1", &id);
        copies.filter(|bytes| document::is_whole(bytes)).find_map(|bytes| Document::load(&bytes).ok())
    }

    pub fn file(&self, hash: &str) -> Option<Vec<u8>> {
        let mut copies = self.copies("SELECT bytes FROM blobs WHERE sha256 = ?1", hash);
        copies.find(|bytes| check::has_hash(bytes.clone(), hash))
    }

    pub fn databases(&self) -> impl Iterator<Item = Connection> {
        self.0.iter().filter_map(|path| {
            Connection::open_with_flags(std::path::absolute(path).ok()?, OpenFlags::SQLITE_OPEN_READ_ONLY)
                .ok()
        })
    }

    fn copies(&self, sql: &str, key: &str) -> impl Iterator<Item = Vec<u8>> {
        self.databases().filter_map(move |db| db.query_row(sql, [key], |row| row.get(0)).ok())
    }
}
