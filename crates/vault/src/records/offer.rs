//! Ticking off a payment drafts its expense, and so does falling due for one that is set to. That is a draft like
//! any other, under one capture for both. It is no part of the tick's undo step: it comes and goes with it.

use qilife_domain::{Capture, CaptureId, Claim, Draft, Item, Owed, Reading, Record, RecordId, Source};
use rusqlite::Connection;
use uuid::Uuid;

use super::{live, names, owed_with};
use crate::document::{self, Entry};
use crate::tables::read;
use crate::write::Write;
use crate::{Result, Vault, captures};

impl Vault {
    /// The suggestion that ticking off this action made, while it waits for a decision.
    pub fn pending_offer(&self, action: RecordId) -> Result<Option<CaptureId>> {
        let sql = "SELECT qibit_id FROM inbox WHERE qibit_id = ?1";
        let offer = |row: &crate::tables::Row<'_>| row.required("qibit_id").map(CaptureId);
        self.read(|db| Ok(read::all(db, sql, [action.offer().to_string()], offer)?.pop()))
    }
}

/// Brings an action's offer in line with it: there while it is live and done or due, and otherwise withdrawn.
/// One that was accepted is left as it is, and a first one for a tick is made only when `may_open`.
pub(crate) fn follow(write: &mut Write<'_>, new: &Record, may_open: bool) -> Result<()> {
    let (Some(action), id) = (new.action(), new.id.offer()) else { return Ok(()) };
    let has_fallen_due = super::repeating::has_fallen_due(action, write.now);
    let offered = match document::load_entry(write.db, id.0)? {
        Some((Entry::Capture(capture), _)) if capture.counts.is_none() => Some(capture),
        None if (may_open || (has_fallen_due && !action.done))
            && !crate::erasing::is_erased(write.db, id)? =>
        {
            None
        }
        _ => return Ok(()),
    };
    // A job that was finished with its payment has its expense.
    let is_due = (action.done || has_fallen_due)
        && live(write.db, new.id)?.is_some()
        && live(write.db, new.id.payment())?.is_none();
    let owed = owed_with(write.db, new.people.first().copied())?;
    let offer = if is_due { payment(write.db, new, &owed)? } else { None };
    write.unrecorded(|write| {
        // Its drafts are found by their ids, because a withdrawn one has no row.
        for attempt in (1..).map(|attempt| id.draft(attempt)) {
            let drafts = [attempt.0, attempt.of_reading(Uuid::nil()).0];
            if !document::exists(write.db, drafts[0])? && !document::exists(write.db, drafts[1])? {
                break;
            }
            drafts.into_iter().try_for_each(|draft| write.set_live(draft, offer.is_some()))?;
        }
        match offer {
            Some((text, reading)) => draft(write, new, offered, text, reading),
            None => write.set_live(id.0, false),
        }
    })
}

/// The words and the reading of what `action` pays, with the accounts that it moves.
fn payment(db: &Connection, action: &Record, owed: &[Claim<Owed>]) -> Result<Option<(String, Reading)>> {
    let mut offer = action.payment_offer(&names(db, std::slice::from_ref(action))?, owed);
    if let Some((text, reading)) = &mut offer {
        reading.name_accounts(text, &super::known::accounts(db)?, crate::accounts::default(db)?.as_ref());
    }
    Ok(offer)
}

impl Vault {
    /// What `action` would pay, if it were done.
    pub fn payment_of(&self, action: &Record) -> Result<Option<Item>> {
        let offer = self.read(|db| payment(db, action, &owed_with(db, action.people.first().copied())?))?;
        Ok(offer.and_then(|(_, mut reading)| reading.items.pop()))
    }
}

fn draft(
    write: &mut Write<'_>,
    action: &Record,
    offered: Option<Capture>,
    text: String,
    reading: Reading,
) -> Result<()> {
    let capture =
        offered.unwrap_or(Capture::standing_for(action.id.offer(), text, write.now, Source::Ledger));
    let capture = Capture {
        private: capture.private || crate::privacy::Secrets::load(write.db)?.has(action),
        ..capture
    };
    write.put(Entry::Capture(capture.clone()))?;
    match captures::current_draft(write.db, &capture)? {
        Some(mut draft) => {
            draft.revise(reading);
            captures::put_revised(write, draft)
        }
        None => write.put(Entry::Draft(Draft::first(&capture, reading, Vec::new()))),
    }
}
