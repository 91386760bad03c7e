//! Ids as people type them: any unique part will do.

use qilife_domain::{CaptureId, DraftId, RecordId, excerpt};
use rusqlite::Row;
use uuid::Uuid;

use crate::tables::{Cells, read};
use crate::{Result, Vault, VaultError};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Found {
    Capture(CaptureId),
    Draft(DraftId),
    Record(RecordId),
}

/// What a command can act on. Other ids do not make a short one ambiguous.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    CaptureOrDraft,
    Record,
    Anything,
}

impl Vault {
    pub fn find(&self, part: &str, wanted: Wanted) -> Result<Found> {
        let (noun, kinds) = match wanted {
            Wanted::CaptureOrDraft => ("capture or draft", "kind IN ('capture', 'draft')"),
            Wanted::Record => ("record", "kind NOT IN ('capture', 'draft', 'lesson', 'bucket')"),
            Wanted::Anything => ("capture or record", "kind NOT IN ('lesson', 'bucket')"),
        };
        let (part, matches) = match Uuid::parse_str(part.trim()) {
            Ok(whole) => (whole.to_string(), "id = ?1"),
            Err(_) => (part.trim().to_ascii_lowercase(), "?1 <> '' AND instr(id, ?1)"),
        };
        let sql = format!("SELECT id, kind FROM documents WHERE {matches} AND {kinds} LIMIT 2");
        match self.read(|db| read::all(db, &sql, [&part], Found::from_row))?[..] {
            [] => Err(VaultError::NotFound { wanted: noun, part: excerpt(&part) }),
            [found] => Ok(found),
            _ => Err(VaultError::AmbiguousId(part)),
        }
    }
}

impl Found {
    /// From the `id` and `kind` of a row of `documents`.
    pub(crate) fn from_row(row: &Row<'_>) -> Result<Self> {
        let id = row.required("id")?;
        Ok(match row.get::<_, String>("kind")?.as_str() {
            "capture" => Self::Capture(CaptureId(id)),
            "draft" => Self::Draft(DraftId(id)),
            _ => Self::Record(RecordId(id)),
        })
    }
}
