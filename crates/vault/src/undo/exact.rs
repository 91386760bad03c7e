//! Undoing and redoing a roll-back. Its step names every document that it touched, captures and drafts
//! too, so each is carried by itself and nothing is left to follow from the others.

use qilife_domain::excerpt;

use super::UndoOutcome;
use super::journal::Change;
use super::replay::{Order, carry_fields};
use crate::document::{self, Entry, State};
use crate::write::Write;
use crate::{RecordRef, Result};

pub(super) fn replay(write: &mut Write<'_>, changes: &[Change], order: Order) -> Result<UndoOutcome> {
    let mut changes = changes.to_vec();
    if order != Order::Forward {
        changes.reverse();
        changes.iter_mut().for_each(|change| std::mem::swap(&mut change.before, &mut change.after));
    }
    let mut outcome = UndoOutcome::default();
    for change in changes {
        let Some(mut doc) = document::load(write.db, change.document)? else { continue };
        let (from, to, now) = (doc.state_at(&change.before)?, doc.state_at(&change.after)?, doc.state()?);
        let entry = Entry::from_fields(&now.fields)?;
        let (next, is_spared) = match &entry {
            // A draft's fields only make sense together, and one that waits is read again by itself.
            Entry::Draft(draft) if !draft.has_accepted() && !to.fields.is_empty() => (to, false),
            _ if from.live && !to.live && now.fields != from.fields => (now.clone(), now.live),
            _ if to.fields.is_empty() => (State { live: false, ..now.clone() }, false),
            _ => {
                let (fields, is_spared) = carry_fields(&now.fields, &from.fields, &to.fields);
                (State { fields, live: if from.live == to.live { now.live } else { to.live } }, is_spared)
            }
        };
        if let Entry::Record(record) = &entry {
            let kept = || format!("Kept your later changes to “{}”.", excerpt(&record.title));
            outcome.spared.extend(is_spared.then(kept));
            outcome.records.extend((next != now).then(|| RecordRef::from(record)));
        }
        if next != now {
            write.change(doc, &now.fields, &next)?;
        }
    }
    outcome.records.dedup();
    Ok(outcome)
}
