//! Reading captures and drafts from their tables.

use std::borrow::Borrow;

use qilife_domain::{Capture, CaptureId, Closed, Decision, Draft, DraftId};
use rusqlite::Connection;

use crate::tables::read;
use crate::{Page, Result, Vault, VaultError};

/// A capture with the draft that stands for it. It has none until it has been read.
#[derive(Debug, Clone, PartialEq)]
pub struct Filed {
    pub capture: Capture,
    pub draft: Option<Draft>,
}

impl Vault {
    pub fn filed(&self, id: CaptureId) -> Result<Filed> {
        self.read(|db| with_draft(db, capture(db, id)?))
    }

    pub fn draft(&self, id: DraftId) -> Result<Draft> {
        self.read(|db| draft(db, id))
    }

    /// The second reading that stands beside a capture's own draft, for as long as that has items waiting.
    pub fn rival_of(&self, own: &Draft) -> Result<Option<Draft>> {
        if !own.has_accepted() {
            return Ok(self
                .read(|db| rivals(db, own.capture))?
                .into_iter()
                .rfind(|rival| rival.id != own.id));
        }
        if own.rival || own.decision() != Decision::Pending {
            return Ok(None);
        }
        // The first accept closed it, so that it cannot be accepted too.
        let last = self.read(|db| drafts(db, own.capture))?.into_iter().rfind(|draft| draft.rival);
        let closed = last.filter(|rival| rival.closed == Some(Closed::Superseded) && !rival.has_accepted());
        Ok(closed.map(|rival| rival.beside_accepted(own)).filter(|rival| rival.pending().next().is_some()))
    }

    /// Every capture, whatever became of it, newest first.
    pub fn captures(&self, page: Page) -> Result<Vec<Filed>> {
        self.read(|db| {
            let captures = read::captures(
                db,
                "ORDER BY written_at DESC, rowid DESC LIMIT ?1 OFFSET ?2",
                (page.limit(), page.offset()),
            )?;
            captures.into_iter().map(|capture| with_draft(db, capture)).collect()
        })
    }
}

pub(crate) fn capture(db: &Connection, id: CaptureId) -> Result<Capture> {
    let found = read::captures(db, "WHERE id = ?1", [id.to_string()])?.pop();
    found.ok_or_else(|| VaultError::NotFound { wanted: "capture", part: id.to_string() })
}

/// One that was erased counts, so that its file does not bring it in again.
pub(crate) fn is_captured(db: &Connection, id: CaptureId) -> Result<bool> {
    Ok(crate::document::is_live(db, id.0)? || crate::erasing::is_erased(db, id)?)
}

pub(crate) fn draft(db: &Connection, id: DraftId) -> Result<Draft> {
    let found = read::drafts(db, "WHERE id = ?1", [id.to_string()])?.pop();
    found.ok_or_else(|| VaultError::NotFound { wanted: "draft", part: id.to_string() })
}

/// A capture's drafts, oldest first.
pub(crate) fn drafts(db: &Connection, id: CaptureId) -> Result<Vec<Draft>> {
    read::drafts(db, "WHERE qibit_id = ?1 ORDER BY attempt", [id.to_string()])
}

/// The second readings that wait beside a capture's own draft.
pub(crate) fn rivals(db: &Connection, id: CaptureId) -> Result<Vec<Draft>> {
    read::drafts(
        db,
        "WHERE qibit_id = ?1 AND rival AND decision = 'pending'
         AND NOT EXISTS (SELECT 1 FROM ai_outputs WHERE qibit_id = ?1 AND taken AND NOT rival) ORDER BY attempt",
        [id.to_string()],
    )
}

/// The draft that counts or, while none does, the capture's own latest that was not replaced.
pub(crate) fn current_draft(db: &Connection, capture: &Capture) -> Result<Option<Draft>> {
    Ok(current(drafts(db, capture.id)?, capture))
}

pub(super) fn current<D: Borrow<Draft>>(drafts: impl IntoIterator<Item = D>, capture: &Capture) -> Option<D> {
    let is_replaced = |draft: &Draft| matches!(draft.closed, Some(Closed::Superseded | Closed::Undone));
    let standing =
        drafts.into_iter().filter(|draft| draft.borrow().has_accepted() || !is_replaced(draft.borrow()));
    standing.max_by_key(|draft| {
        let draft: &Draft = draft.borrow();
        (draft.has_accepted(), Some(draft.id) == capture.counts, !draft.rival, draft.attempt, draft.id)
    })
}

pub(crate) fn next_attempt(db: &Connection, id: CaptureId) -> Result<u32> {
    let sql = "SELECT coalesce(max(attempt), 0) + 1 FROM ai_outputs WHERE qibit_id = ?1";
    let mut attempt = db.prepare_cached(sql)?.query_row([id.to_string()], |row| row.get(0))?;
    while crate::erasing::is_erased(db, id.draft(attempt))? {
        attempt += 1;
    }
    Ok(attempt)
}

pub(super) fn with_draft(db: &Connection, capture: Capture) -> Result<Filed> {
    Ok(Filed { draft: current_draft(db, &capture)?, capture })
}
