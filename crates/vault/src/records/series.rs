//! Keeping a repeat to one open occurrence.

use chrono::{DateTime, NaiveDate};
use chrono_tz::Tz;
use qilife_domain::{Record, RecordId, RecordKind, Series, When, in_zone};

use super::live;
use crate::Result;
use crate::document::Entry;
use crate::tables::read;
use crate::write::Write;

/// Writes what follows for the other occurrences when `old` becomes `new`, and returns the id of any that
/// is made. Where the repeat goes on without `new`, that becomes an action of its own, for the caller to save.
pub(super) fn follow(
    write: &mut Write<'_>,
    old: &Record,
    new: &mut Record,
    now: DateTime<Tz>,
) -> Result<Option<RecordId>> {
    let Some(series) = new.series() else { return Ok(None) };
    let due = |record: &Record| record.action().and_then(|action| action.due);
    match (is_done(old), is_done(new)) {
        (false, true) => bring_next(write, new, series, new.next_times(now)),
        (true, false) => reopen(write, old, new, series).map(|()| None),
        (false, false)
            if due(old) != due(new)
                && let Some(overtaken) = new.overtaken(now) =>
        {
            let next = bring_next(write, new, series, overtaken)?;
            new.leave_series();
            Ok(next)
        }
        _ => Ok(None),
    }
}

/// The same for a record that is saved already, and that may have been finished or reopened on `day`.
pub(crate) fn repeat(write: &mut Write<'_>, old: &Record, new: &Record, day: NaiveDate) -> Result<()> {
    let Some(When { zone, .. }) = new.usual_time().filter(|_| is_done(old) != is_done(new)) else {
        return Ok(());
    };
    let end_of_day = in_zone(day.and_hms_opt(23, 59, 59).unwrap_or_default(), zone);
    let (now, mut after) = (end_of_day.min(write.now.with_timezone(&zone)), new.clone());
    follow(write, old, &mut after, now)?;
    if after == *new { Ok(()) } else { write.put(Entry::Record(after)) }
}

fn bring_next(
    write: &mut Write<'_>,
    last: &Record,
    series: Series,
    times: impl Iterator<Item = When>,
) -> Result<Option<RecordId>> {
    if !others(write, last, series, "AND NOT done AND rrule IS NOT NULL")?.is_empty() {
        return Ok(None);
    }
    for next in times.filter_map(|due| last.occurrence_at(due)) {
        if live(write.db, next.id)?.is_none() {
            let id = next.id;
            return write.put(Entry::Record(next)).map(|()| Some(id));
        }
    }
    Ok(None)
}

/// Takes back the next occurrence if nobody has touched it. Once the repeat has gone further, it stays as it is.
fn reopen(write: &mut Write<'_>, old: &Record, new: &mut Record, series: Series) -> Result<()> {
    let as_made = |next: &Record| old.occurrence_at(next.action()?.due?);
    let (untouched, rest): (Vec<_>, Vec<_>) =
        others(write, new, series, "")?.into_iter().partition(|next| as_made(next).as_ref() == Some(next));
    let turn = |record: &Record| record.usual_time().map(|usual| usual.in_own_zone().wall());
    let goes_on = |other: &Record| {
        (!is_done(other) && other.series().is_some()) || turn(other).is_none_or(|own| Some(own) > turn(old))
    };
    if rest.iter().any(goes_on) {
        new.leave_series();
        return Ok(());
    }
    untouched.iter().try_for_each(|next| {
        write.set_live(next.id.0, false).and_then(|()| super::offer::follow(write, next, false))
    })
}

fn others(write: &Write<'_>, own: &Record, series: Series, condition: &str) -> Result<Vec<Record>> {
    let clauses =
        format!("WHERE (series_id = ?1 OR (id = ?1 AND series_id IS NULL)) AND id <> ?2 {condition}");
    read::records(write.db, RecordKind::Action, &clauses, [series.first.to_string(), own.id.to_string()])
}

fn is_done(record: &Record) -> bool {
    record.action().is_some_and(|action| action.done)
}

/// The time of an action's repeat that is open now or, if there is none, that action.
pub(crate) fn open_occurrence(db: &rusqlite::Connection, id: RecordId) -> Result<Record> {
    let own = super::existing(db, id)?;
    let Some(series) = own.series().filter(|_| is_done(&own)) else { return Ok(own) };
    let clauses = "WHERE series_id = ?1 AND NOT done AND rrule IS NOT NULL";
    Ok(read::records(db, RecordKind::Action, clauses, [series.first.to_string()])?.pop().unwrap_or(own))
}
