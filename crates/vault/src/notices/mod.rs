//! The check for flags, and the reminders that are due. Both only read; hushing is the owner's.

mod contradictions;
mod duplicates;
mod hush;
mod loops;
mod reminders;

use chrono::NaiveDate;
use qilife_domain::{Capture, Draft, Finding, ItemKey, Patience};
use rusqlite::Connection;

pub use reminders::{Due, DueSubject};

use crate::{Result, Vault};

impl Vault {
    /// What the owner should see before accepting, for each pending item.
    pub fn draft_findings(&self, capture: &Capture, draft: &Draft) -> Result<Vec<(ItemKey, Finding)>> {
        self.read(|db| of_draft(db, capture, draft))
    }

    /// What looks wrong or forgotten in the ledger, less what was dismissed or muted.
    pub fn findings(&self, today: NaiveDate, patience: Patience) -> Result<Vec<Finding>> {
        self.read(|db| {
            let all = [
                contradictions::in_ledger(db)?,
                duplicates::in_ledger(db)?,
                loops::open(db, today, patience)?,
            ];
            let mut heard = Vec::new();
            for finding in all.concat() {
                heard.extend(hush::is_heard(db, &finding)?.then_some(finding));
            }
            Ok(heard)
        })
    }
}

pub(crate) fn of_draft(db: &Connection, capture: &Capture, draft: &Draft) -> Result<Vec<(ItemKey, Finding)>> {
    let mut heard = Vec::new();
    for card in draft.pending() {
        let Some(record) = duplicates::as_it_would_be(db, capture, draft, card)? else { continue };
        let troubles = [duplicates::of(db, &record)?, contradictions::of(db, draft, card.key, &record)?];
        for trouble in troubles.into_iter().flatten() {
            let finding = Finding { subject: record.id, thread: record.thread, trouble };
            heard.extend(hush::is_heard(db, &finding)?.then_some((card.key, finding)));
        }
    }
    Ok(heard)
}
