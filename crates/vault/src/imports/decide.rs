//! The owner's decision on a whole import. It is written in chunks, each whole, which together are one undo step.

use qilife_domain::matching::Relation;
use qilife_domain::{Decision, Dismissal, ImportId, ItemKey, ItemKind, NoticeId};
use serde::Deserialize;
use ts_rs::TS;

use super::waiting::{RowChoice, WaitingRow, listed, matches};
use crate::document::Entry;
use crate::write::Write;
use crate::{
    Acceptance, Cause, Owner, Page, Partner, RecordRef, Result, Threshold, captures, records, review,
};

/// Which rows to accept, by their lines. Unless it says otherwise, those that are ticked.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, TS)]
#[serde(default)]
pub struct Selection {
    /// Accepted whatever their doubts and flags.
    pub with: Vec<u32>,
    pub without: Vec<u32>,
    /// Whether `with` is all.
    pub only: bool,
    /// Whether every row is as good as in `with`, but for those that the owner has unticked.
    pub as_is: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Decided {
    pub records: Vec<RecordRef>,
    pub rows: usize,
    /// Passed over, and still waiting.
    pub unsure: u32,
    pub flagged: u32,
    pub unticked: u32,
    /// Of `rows`, those that joined a record.
    pub joined: usize,
}

impl Decided {
    fn add(&mut self, write: &mut Write<'_>, row: &WaitingRow) -> Result<()> {
        let (first, own) = (ItemKey(1), row.draft.id.record(ItemKey(1)));
        let partner = match row.choice() {
            RowChoice::LeaveOut => {
                *match row.stored {
                    Some(_) => &mut self.unticked,
                    None if row.is_flagged() => &mut self.flagged,
                    None => &mut self.unsure,
                } += 1;
                return Ok(());
            }
            // It may have gone since the owner chose it.
            RowChoice::Join { record: other } | RowChoice::Repayment { person: other }
                if records::live(write.db, other)?.is_none() =>
            {
                self.flagged += 1;
                return Ok(());
            }
            RowChoice::Join { record } => Some(Partner::Record(record, Relation::Clears)),
            RowChoice::Repayment { person } => Some(Partner::Person(person)),
            RowChoice::Ticked | RowChoice::Separate => None,
        };
        let acceptance = Acceptance {
            threshold: Threshold::Waived,
            joins: Some(Vec::from_iter(partner.map(|own| (first, own)))),
            ..Acceptance::of_all(row.draft.id)
        };
        let Some(accepted) =
            write.unless_refused(|write| review::accept(write, acceptance, |_, _, _| Vec::new()))?
        else {
            self.unsure += 1;
            return Ok(());
        };
        // Or a flag would ask the same again.
        for found in row.found.iter().filter(|_| row.stored == Some(RowChoice::Separate)) {
            let (Partner::Record(other, _) | Partner::Person(other)) = found.with;
            for &other in found.rivals.iter().chain([&other]) {
                write.put(Entry::Dismissal(Dismissal {
                    id: NoticeId::of_pair(own, other),
                    until: None,
                    mute: None,
                }))?;
            }
        }
        self.joined += usize::from(matches!(partner, Some(Partner::Record(..))));
        // A statement is no row of the file, and its account was not made by accepting it.
        if row.draft.cards().all(|card| card.item.kind != ItemKind::Account) {
            self.rows += 1;
            self.records.extend(accepted.records);
        }
        Ok(())
    }
}

impl Owner {
    /// `on_progress` hears how many rows of how many are done, and can stop it. What is left waits, to be accepted later.
    pub fn accept_import(
        &mut self,
        id: ImportId,
        selection: &Selection,
        on_progress: &mut dyn FnMut(usize, usize) -> bool,
    ) -> Result<Decided> {
        let (mut rows, matches) = self.read(|db| Ok((listed(db, id, Page::ALL)?, matches(db, id)?)))?;
        let is_named = |line: u32| selection.with.contains(&line);
        rows.retain(|row| !selection.without.contains(&row.line) && (!selection.only || is_named(row.line)));
        let (mut decided, mut left) = (Decided::default(), rows.iter());
        self.as_one_step(|vault| {
            while left.len() > 0 && on_progress(rows.len() - left.len(), rows.len()) {
                vault.chunk(Cause::Accept, |write| {
                    for listed in write.chunk_of(&mut left)? {
                        let mut row = WaitingRow::load(write.db, listed, &matches)?;
                        if (is_named(row.line) && row.stored == Some(RowChoice::LeaveOut))
                            || ((is_named(row.line) || selection.as_is) && row.stored.is_none())
                        {
                            row.stored = Some(RowChoice::Ticked);
                        }
                        if row.draft.decision() == Decision::Pending {
                            decided.add(write, &row)?;
                        }
                    }
                    write.undoable_on(id.0, label("Accepted", decided.rows));
                    Ok(())
                })?;
            }
            Ok(decided)
        })
    }

    /// Rejects all that is still waiting, and says what was done.
    pub fn reject_import(&mut self, id: ImportId) -> Result<String> {
        let rows = self.read(|db| listed(db, id, Page::ALL))?;
        let mut left = rows.iter();
        self.as_one_step(|vault| {
            while left.len() > 0 {
                vault.chunk(Cause::Review, |write| {
                    write.undoable_on(id.0, label("Rejected", rows.len()));
                    for row in write.chunk_of(&mut left)? {
                        let mut draft = captures::draft(write.db, row.draft)?;
                        write.part = Some(draft.id.0);
                        if draft.reject().is_ok() {
                            write.put(Entry::Draft(draft))?;
                        }
                    }
                    Ok(())
                })?;
            }
            Ok(label("Rejected", rows.len()))
        })
    }
}

fn label(verb: &str, rows: usize) -> String {
    format!("{verb} {rows} imported {}", if rows == 1 { "row" } else { "rows" })
}
