//! Where a new budget stands among those of its category or thread.

use chrono::NaiveDate;
use qilife_domain::{Body, Record, RecordId, RecordKind, first_of_month};
use rusqlite::Connection;

use crate::Result;
use crate::tables::read;

/// With the id of the budget that it replaces, if any. One that names no month changes the limit from this
/// month on, so that earlier months keep theirs.
pub(super) fn placed(db: &Connection, mut new: Record, today: NaiveDate) -> Result<Record> {
    let (subject, month) = (new.budget_subject(), first_of_month(today));
    let mut earlier = read::records(db, RecordKind::Budget, "ORDER BY first_month, created_at", [])?;
    earlier.retain(|own| own.budget_subject() == subject);
    let Body::Budget(budget) = &mut new.body else { return Ok(new) };
    let is_from_the_past =
        |own: &Record| own.budget().and_then(|own| own.from).unwrap_or(own.created_at.date_naive()) < month;
    if budget.category.is_none() {
        budget.from = None;
    } else if budget.from.is_none() && earlier.iter().any(is_from_the_past) {
        budget.from = Some(month);
    }
    let from = budget.from;
    let replaced = earlier.iter().find(|own| own.budget().is_some_and(|own| own.from == from));
    let name = format!(
        "budget:{}:{}",
        subject.unwrap_or_default(),
        from.map(|day| day.to_string()).unwrap_or_default()
    );
    let id = replaced.map_or_else(
        || super::unused(db, |turn| RecordId::fixed(&format!("{name}:{turn}"))),
        |own| Ok(own.id),
    )?;
    Ok(Record { id, ..new })
}
