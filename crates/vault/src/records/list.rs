use qilife_domain::{Record, RecordId, RecordKind};

use super::live;
use crate::tables::{Cells, read};
use crate::{Result, Vault};

/// How much of a list is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    All,
    First(u32),
}

impl From<Option<u32>> for Page {
    fn from(limit: Option<u32>) -> Self {
        limit.map_or(Self::All, Self::First)
    }
}

impl Page {
    /// As SQL's `LIMIT` takes it.
    pub(crate) fn limit(self) -> i64 {
        match self {
            Self::All => -1,
            Self::First(count) => count.into(),
        }
    }
}

impl Vault {
    /// Live records: actions by what is due first, money and notes by what is newest, the rest by name.
    pub fn records(&self, kind: RecordKind, page: Page) -> Result<Vec<Record>> {
        let order = match kind {
            RecordKind::Action => "done, date IS NULL, date, time, created_at",
            RecordKind::Transaction | RecordKind::Repayment => "date DESC, created_at DESC",
            RecordKind::Obligation | RecordKind::Note => "created_at DESC",
            RecordKind::Person | RecordKind::Thread | RecordKind::Bucket => "name_key",
        };
        self.read(|db| read::records(db, kind, &format!("ORDER BY {order} LIMIT ?1"), [page.limit()]))
    }

    /// The records that refer to a person or thread, newest first.
    pub fn related(&self, id: RecordId, page: Page) -> Result<Vec<Record>> {
        let sql = "SELECT id FROM refs JOIN documents ON id = record_id
                   WHERE target_id = ?1 ORDER BY number DESC LIMIT ?2";
        self.read(|db| {
            let ids = read::all(db, sql, (id.to_string(), page.limit()), |row| row.required("id"))?;
            ids.into_iter().filter_map(|id| live(db, RecordId(id)).transpose()).collect()
        })
    }
}
