//! A netting is a repayment each way, in which no money moved. Its halves are changed, deleted and restored together.

use qilife_domain::{Body, Nature, Record, RecordKind, Refusal};
use rusqlite::Connection;

use crate::Result;
use crate::document::Entry;
use crate::tables::read;
use crate::write::Write;

pub(super) fn are_halves(a: &Record, b: &Record) -> bool {
    let half = |record: &Record| match &record.body {
        Body::Repayment(own) if own.nature == Some(Nature::Netted) => {
            Some((own.claim.direction, own.claim.value.money()?.currency()))
        }
        _ => None,
    };
    a.people == b.people && half(a).zip(half(b)).is_some_and(|(a, b)| a.0 != b.0 && a.1 == b.1)
}

/// Of several, the one that was made nearest in time, since two devices can each give a half its time.
pub(crate) fn other_half(db: &Connection, record: &Record) -> Result<Option<Record>> {
    let (Body::Repayment(_), Some(person)) = (&record.body, record.people.first()) else { return Ok(None) };
    let all = read::records(
        db,
        RecordKind::Repayment,
        "WHERE person_id = ?1 AND nature = 'netted'",
        [person.to_string()],
    )?;
    let money = |half: &Record| half.claim().and_then(|claim| claim.value.money());
    let halves = all.into_iter().filter(|other| are_halves(record, other));
    Ok(halves
        .min_by_key(|other| ((other.created_at - record.created_at).abs(), money(other) != money(record))))
}

pub(super) fn follow(write: &mut Write<'_>, old: &Record, new: &Record) -> Result<()> {
    let Some(mut other) = other_half(write.db, old)? else { return Ok(()) };
    if let (Body::Repayment(half), Some(claim)) = (&mut other.body, new.claim()) {
        half.claim.value = claim.value.clone();
    }
    other.people = new.people.clone();
    if are_halves(new, &other) { write.put(Entry::Record(other)) } else { Err(Refusal::HalfOfNetting.into()) }
}
