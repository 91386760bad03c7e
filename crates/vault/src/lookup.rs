//! Ids as people type them: any unique part will do.

use qilife_domain::{CaptureId, DraftId, RecordId, excerpt};
use uuid::Uuid;

use crate::tables::{Row, read};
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
            Wanted::Record => (
                "record",
                "kind NOT IN ('capture', 'draft', 'lesson', 'category', 'hush', 'profile', 'home_currency', 'erasure')",
            ),
            Wanted::Anything => (
                "capture or record",
                "kind NOT IN ('lesson', 'category', 'hush', 'profile', 'home_currency', 'erasure')",
            ),
        };
        let (part, matches) = matching(part);
        // A debt that follows from a bill has an id, and no document.
        let sql = format!(
            "SELECT id, kind FROM (SELECT id, kind FROM documents UNION ALL SELECT id, 'obligation' FROM obligations WHERE of_bill)
             WHERE {matches} AND {kinds} LIMIT 2"
        );
        only(self.read(|db| read::all(db, &sql, [&part], Found::from_row))?, noun, part)
    }
}

/// The part as ids are spelled, and the SQL that finds it as `?1` in a column `id`.
pub(crate) fn matching(part: &str) -> (String, &'static str) {
    match Uuid::parse_str(part.trim()) {
        Ok(whole) => (whole.to_string(), "id = ?1"),
        Err(_) => (part.trim().to_ascii_lowercase(), "?1 <> '' AND instr(id, ?1)"),
    }
}

pub(crate) fn only<T>(mut found: Vec<T>, wanted: &'static str, part: String) -> Result<T> {
    match found.pop() {
        None => Err(VaultError::NotFound { wanted, part: excerpt(&part) }),
        Some(one) if found.is_empty() => Ok(one),
        Some(_) => Err(VaultError::AmbiguousId(part)),
    }
}

impl Found {
    /// From the `id` and `kind` of a row of `documents`.
    pub(crate) fn from_row(row: &Row<'_>) -> Result<Self> {
        let id = row.required("id")?;
        Ok(match row.get::<String>("kind")?.as_str() {
            "capture" => Self::Capture(CaptureId(id)),
            "draft" => Self::Draft(DraftId(id)),
            _ => Self::Record(RecordId(id)),
        })
    }
}
