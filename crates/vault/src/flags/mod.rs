//! The check for flags. It only reads. `findings` looks at the ledger, and `of_draft` at a draft before it is accepted.

mod already_repaid;
mod contradictions;
mod duplicates;
mod open_loops;
mod receipts;

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;
pub(crate) use duplicates::as_it_would_be;
use qilife_domain::matching::Certainty;
use qilife_domain::{Capture, Draft, Finding, FlagAfterDays, FlagReason, ItemKey, RecordId};
use rusqlite::Connection;

use crate::matching::{Match, Partner};
use crate::{Result, Vault, dismissals, matching};

impl Vault {
    /// What the owner should see before accepting, for each pending item.
    pub fn draft_findings(&self, capture: &Capture, draft: &Draft) -> Result<Vec<(ItemKey, Finding)>> {
        self.read(|db| of_draft(db, capture, draft))
    }

    /// What looks wrong or forgotten in the ledger, less what was dismissed or muted.
    pub fn findings(&self, today: NaiveDate, flag_after_days: FlagAfterDays) -> Result<Vec<Finding>> {
        self.read(|db| {
            let (mut duplicates, payments) = (duplicates::in_ledger(db)?, matching::in_ledger(db)?);
            // Joining a receipt to its expense keeps both, and choosing one of two duplicates does not.
            let mut asked: HashSet<_> = payments.iter().map(Finding::id).collect();
            duplicates.extend(receipts::in_ledger(db)?);
            duplicates.retain(|own| asked.insert(own.id()));
            let all = [
                contradictions::in_ledger(db)?,
                duplicates,
                payments,
                already_repaid::in_ledger(db)?,
                open_loops::open(db, today, flag_after_days)?,
            ];
            let mut shown = Vec::new();
            for finding in all.concat() {
                shown.extend(dismissals::is_shown(db, &finding)?.then_some(finding));
            }
            Ok(shown)
        })
    }
}

pub(crate) fn of_draft(db: &Connection, capture: &Capture, draft: &Draft) -> Result<Vec<(ItemKey, Finding)>> {
    findings(db, capture, draft, &matches_of(db, capture, draft)?)
}

/// For a row whose import has been matched as a whole.
pub(crate) fn unmatched(
    db: &Connection,
    capture: &Capture,
    draft: &Draft,
) -> Result<Vec<(ItemKey, Finding)>> {
    findings(db, capture, draft, &HashMap::new())
}

fn findings(
    db: &Connection,
    capture: &Capture,
    draft: &Draft,
    matches: &HashMap<RecordId, Match>,
) -> Result<Vec<(ItemKey, Finding)>> {
    let mut shown = Vec::new();
    for card in draft.pending() {
        let Some(record) = duplicates::as_it_would_be(db, capture, draft, card)? else { continue };
        // It may only look like a second repayment, or too large a one, because the bank's row is there already.
        if let Some(found) = matches.get(&record.id).filter(|found| found.certainty > Certainty::Possible) {
            let reason = match found.with {
                Partner::Record(other, relation) => {
                    FlagReason::SamePayment { other, relation, certainty: found.certainty }
                }
                Partner::Person(person) => FlagReason::MayRepay { person },
            };
            shown.push((card.key, Finding { subject: record.id, thread: record.thread, reason }));
            continue;
        }
        let mut troubles = vec![
            (record.id, duplicates::of(db, &record)?.or(receipts::of(db, capture, &record)?)),
            (record.id, contradictions::of(db, draft, card.key, &record)?),
        ];
        for debt in record.my_debts().iter().chain([&record]) {
            troubles.insert(troubles.len() - 1, (debt.id, already_repaid::of(db, debt, card.key)?));
        }
        for (subject, reason) in troubles.into_iter().filter_map(|(subject, reason)| Some((subject, reason?)))
        {
            let finding = Finding { subject, thread: record.thread, reason };
            shown.extend(dismissals::is_shown(db, &finding)?.then_some((card.key, finding)));
        }
    }
    Ok(shown)
}

/// By the id that each pending item's record would have.
pub(crate) fn matches_of(
    db: &Connection,
    capture: &Capture,
    draft: &Draft,
) -> Result<HashMap<RecordId, Match>> {
    let mut proposed = Vec::new();
    if draft.pending().any(|card| card.item.kind.is_money())
        && matching::is_worth_a_look(db, capture.in_bank_file().is_some())?
    {
        for card in draft.pending() {
            proposed.extend(
                duplicates::as_it_would_be(db, capture, draft, card)?.map(|record| (capture, record)),
            );
        }
    }
    if proposed.is_empty() { Ok(HashMap::new()) } else { matching::find(db, &proposed, &[]) }
}
