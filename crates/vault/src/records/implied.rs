//! Implied debts. `paid Sam back 20` with no debt on record must not leave Sam owing 20, so accepting
//! it also writes the debt that it settled. That stands in for the real debt until the real one comes.

use qilife_domain::{
    Body, Claim, Dismissal, Finding, FlagReason, ItemKind, Money, Obligation, Owed, Record, RecordId,
    RecordKind, excerpt,
};
use rusqlite::Connection;

use super::existing;
use crate::document::Entry;
use crate::tables::read;
use crate::write::Write;
use crate::{Cause, Owner, Result};

impl Owner {
    /// Takes `debt` for the one that `implied` stood in for, so that it counts once.
    pub fn replace_implied(&mut self, implied: RecordId, debt: RecordId) -> Result<String> {
        self.transact(Cause::Merge, |write| {
            let debt = existing(write.db, debt)?;
            let label = format!("Matched “{}” with its repayment", excerpt(&debt.title));
            write.undoable_on(debt.id.0, label.clone());
            replace(write, vec![existing(write.db, implied)?], &debt).map(|()| label)
        })
    }
}

/// Those with one person, oldest first.
pub(crate) fn with(db: &Connection, person: RecordId) -> Result<Vec<Record>> {
    let clauses = "INDEXED BY obligations_implied WHERE person_id = ?1 AND implied_by IS NOT NULL ORDER BY created_at, id";
    read::records(db, RecordKind::Obligation, clauses, [person.to_string()])
}

/// Takes as much off `implied`, in order, as `debt` accounts for.
pub(crate) fn replace(write: &mut Write<'_>, implied: Vec<Record>, debt: &Record) -> Result<()> {
    // A thing is one whole.
    let size = |record: &Record| record.claim().and_then(|claim| claim.value.money()).map_or(1, Money::minor);
    let mut left = size(debt);
    for mut record in implied {
        let taken = left.min(size(&record));
        left -= taken;
        if taken == size(&record) {
            write.set_live(record.id.0, false)?;
        } else if let Body::Obligation(Obligation { claim: Claim { value: Owed::Money(money), .. }, .. }) =
            &mut record.body
            && taken > 0
        {
            *money = money.less(taken);
            // What is left of it stands for some other debt, so this one is not offered again.
            let matched = Finding {
                subject: debt.id,
                thread: None,
                reason: FlagReason::AlreadyRepaid { implied: record.id },
            };
            write.put(Entry::Dismissal(Dismissal { id: matched.id(), until: None, mute: None }))?;
            write.put(Entry::Record(record))?;
        }
    }
    Ok(())
}

/// An implied debt is corrected and deleted with its repayment, unless the owner has made it say more.
pub(crate) fn follow(write: &mut Write<'_>, old: &Record, new: Option<&Record>) -> Result<()> {
    let (Some(was), Some(&person)) = (debt_for(old), old.people.first()) else { return Ok(()) };
    for mut record in with(write.db, person)? {
        let Body::Obligation(debt) = &mut record.body else { continue };
        let Some(replaced) = replaced_part(&debt.claim, &was).filter(|_| debt.implied_by == Some(old.id))
        else {
            continue;
        };
        let next = new.and_then(|new| Some((debt_for(new)?, &new.people))).map(|(mut claim, people)| {
            if let Owed::Money(money) = &mut claim.value
                && (*people == old.people && claim.direction == was.direction)
            {
                *money = money.less(replaced);
            }
            (claim, people)
        });
        match next.filter(|(claim, _)| claim.value.money().is_none_or(|money| money.minor() > 0)) {
            None => write.set_live(record.id.0, false)?,
            Some((claim, people)) => {
                (debt.claim, record.people) = (claim, people.clone());
                write.put(Entry::Record(record))?;
            }
        }
    }
    Ok(())
}

/// How much of `whole` real debts have taken off `left`. Nothing when `left` is no part of it.
fn replaced_part(left: &Claim<Owed>, whole: &Claim<Owed>) -> Option<i64> {
    match (left.value.money(), whole.value.money()) {
        (Some(part), Some(all)) if (left.direction, part.currency()) == (whole.direction, all.currency()) => {
            Some(all.minor() - part.minor()).filter(|&replaced| replaced >= 0)
        }
        _ => (left == whole).then_some(0),
    }
}

fn debt_for(record: &Record) -> Option<Claim<Owed>> {
    let Body::Repayment(repayment) = &record.body else { return None };
    Some(Claim {
        direction: repayment.claim.direction.for_kind(ItemKind::Obligation)?,
        value: repayment.claim.value.clone(),
    })
}
