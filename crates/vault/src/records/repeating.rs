//! Payments that draft themselves when they fall due, and repeats that keep a corrected split.

use chrono::{DateTime, Utc};
use qilife_domain::{Action, Body, Draft, Edit, Record, RecordId, RecordKind, Split};

use super::{by_hand, live, offer, revise};
use crate::document::Entry;
use crate::tables::read;
use crate::write::Write;
use crate::{Cause, Result, Vault, captures};

impl Vault {
    /// Puts in the inbox each payment that is set to draft itself, and has fallen due since the last look.
    pub fn draft_due_payments(&mut self) -> Result<()> {
        let clauses = "INDEXED BY actions_that_draft WHERE drafts_itself AND done = 0 AND date <= ?1";
        let (now, mut due) = (self.now(), Vec::new());
        for record in self.read(|db| {
            read::records(db, RecordKind::Action, clauses, [crate::lists::in_any_zone(now.date_naive())])
        })? {
            let has_draft = self.read(|db| {
                Ok(crate::document::is_live(db, record.id.offer().0)?
                    || crate::erasing::is_erased(db, record.id.offer())?)
            })?;
            due.extend(
                (!has_draft && record.action().is_some_and(|action| has_fallen_due(action, now)))
                    .then_some(record.id),
            );
        }
        if due.is_empty() {
            return Ok(());
        }
        self.transact(Cause::Read, |write| {
            for id in due {
                live(write.db, id)?.iter().try_for_each(|action| offer::follow(write, action, false))?;
            }
            Ok(())
        })
    }
}

pub(super) fn has_fallen_due(action: &Action, now: DateTime<Utc>) -> bool {
    action.drafts_itself
        && action.money.is_some()
        && action.due.is_some_and(|due| due.date <= now.with_timezone(&due.zone).date_naive())
}

/// The owner has accepted or rejected `draft`. If it drafted itself, that deals with its day, and the next can come.
pub(crate) fn tick_off(write: &mut Write<'_>, draft: &Draft) -> Result<()> {
    let Some(record) = action_of(write, draft)? else { return Ok(()) };
    let Some(due) =
        record.action().filter(|action| action.drafts_itself && !action.done).and_then(|action| action.due)
    else {
        return Ok(());
    };
    revise(write, &mut by_hand(write.now.with_timezone(&due.zone)), &record, vec![Edit::Done(true)]).map(drop)
}

fn action_of(write: &Write<'_>, draft: &Draft) -> Result<Option<Record>> {
    let action = draft.proposed.items.values().find_map(|item| item.action_id);
    Ok(action.map(|id| live(write.db, id)).transpose()?.flatten())
}

/// Gives the next day of a repeat the split of `bill`, its latest payment, unless the owner has given that day
/// another. `was` is the split that the bill had before, if it was in the ledger.
pub(crate) fn keep_split(write: &mut Write<'_>, bill: &Record, was: Option<Split<RecordId>>) -> Result<()> {
    let Some((origin, split)) = bill.origin.zip(bill.bill().map(|own| &own.claim.split)) else {
        return Ok(());
    };
    let Some(paid) = action_of(write, &captures::draft(write.db, origin.draft)?)? else { return Ok(()) };
    let Some((series, due)) = paid.series().zip(paid.action().and_then(|action| action.due)) else {
        return Ok(());
    };
    let split_of = |record: &Record| {
        record.filing(due.zone).split.unwrap_or_else(|| Split::equally_with(&record.people))
    };

    let later = "WHERE series_id = ?1 AND date > ?2 ORDER BY date LIMIT 1";
    let Some(mut next) =
        read::records(write.db, RecordKind::Action, later, (series.first.to_string(), due.date))?.pop()
    else {
        return Ok(());
    };
    let is_as_it_came =
        split_of(&next) == was.unwrap_or_else(|| split_of(&paid)) && split_of(&next) != *split;
    if let Body::Action(action @ Action { done: false, .. }) = &mut next.body
        && is_as_it_came
    {
        (action.split, next.people) = (Some(split.clone().into()), split.people());
        write.put(Entry::Record(next.clone()))?;
        offer::follow(write, &next, false)?;
    }
    Ok(())
}
