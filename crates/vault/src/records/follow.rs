//! What else changes when a record does.

use chrono::NaiveDate;
use qilife_domain::{Body, Claim, Draft, ItemKind, Owed, Record, RecordId, RecordKind};

use super::live;
use crate::Result;
use crate::document::Entry;
use crate::tables::read;
use crate::write::Write;

/// A repeat has one open occurrence. Finishing it brings the next, whose id is returned, and
/// reopening it takes back a next one that nobody has touched.
pub(crate) fn repeat(
    write: &mut Write<'_>,
    old: &Record,
    new: &Record,
    today: NaiveDate,
) -> Result<Option<RecordId>> {
    let is_done = |record: &Record| record.action().is_some_and(|action| action.done);
    let Some(series) = new.series().filter(|_| is_done(old) != is_done(new)) else { return Ok(None) };
    let others = "WHERE (series_id = ?1 OR id = ?1) AND id <> ?2 AND NOT done";
    let open =
        read::records(write.db, RecordKind::Action, others, [series.first.to_string(), new.id.to_string()])?;

    if !is_done(new) {
        let as_made = |next: &Record| old.occurrence_on(next.action()?.due?.date);
        for next in open.iter().filter(|next| as_made(next).as_ref() == Some(next)) {
            write.set_live(next.id.0, false)?;
        }
    } else if open.is_empty() {
        // An occurrence that was moved earlier keeps the id of its own day, which is then passed over.
        for next in new.next_days(today).filter_map(|date| new.occurrence_on(date)) {
            if live(write.db, next.id)?.is_none() {
                let id = next.id;
                return write.put(Entry::Record(next)).map(|()| Some(id));
            }
        }
    }
    Ok(None)
}

/// Or accepting a draft that waits would make a second person, or thread, of the old name.
pub(super) fn waiting_drafts(
    write: &mut Write<'_>,
    old: &Record,
    name: &str,
    follows: impl Fn(&Draft) -> bool,
) -> Result<()> {
    let named = old.to_item(&Default::default());
    let clauses =
        "WHERE id IN (SELECT ai_output_id FROM inbox UNION ALL SELECT ai_output_id FROM import_rows)
                   AND instr(lower(proposed || reviews), lower(?1))";
    for mut draft in read::drafts(write.db, clauses, [serde_json::to_string(&old.title)?])? {
        if follows(&draft) {
            draft.follow_name(&named, name);
            write.put(Entry::Draft(draft))?;
        }
    }
    Ok(())
}

/// A debt that was written only to match a repayment is corrected and deleted with it, unless the
/// owner has made it say something else.
pub(super) fn implied_debt(write: &mut Write<'_>, old: &Record, new: Option<&Record>) -> Result<()> {
    let (Some(matching), Some(person)) = (debt_for(old), old.people.first()) else { return Ok(()) };
    let clauses = "WHERE person_id = ?1 AND implied_by = ?2";
    for mut record in
        read::records(write.db, RecordKind::Obligation, clauses, [person.to_string(), old.id.to_string()])?
    {
        let Body::Obligation(debt) = &mut record.body else { continue };
        match new.and_then(|new| Some((debt_for(new)?, &new.people))) {
            _ if debt.claim != matching => {}
            None => write.set_live(record.id.0, false)?,
            Some((claim, people)) => {
                (debt.claim, record.people) = (claim, people.clone());
                write.put(Entry::Record(record))?;
            }
        }
    }
    Ok(())
}

fn debt_for(record: &Record) -> Option<Claim<Owed>> {
    let Body::Repayment(repayment) = &record.body else { return None };
    Some(Claim {
        direction: repayment.claim.direction.for_kind(ItemKind::Obligation)?,
        value: repayment.claim.value.clone(),
    })
}
