//! The owner's decision on a whole import. It is written in chunks, each whole, which together are one undo step.

use qilife_domain::{Decision, ImportId};
use serde::Deserialize;
use ts_rs::TS;

use super::{bank_matches, same_as, waiting};
use crate::document::Entry;
use crate::{Acceptance, Cause, Owner, Page, RecordRef, Result, Threshold, captures, review};

/// Which rows to accept, by their lines. Unless it says otherwise, those with no doubt and no flag.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, TS)]
#[serde(default)]
pub struct Selection {
    /// Accepted whatever their doubts and flags.
    pub with: Vec<u32>,
    pub without: Vec<u32>,
    /// Whether `with` is all.
    pub only: bool,
    /// Whether every row is as good as in `with`.
    pub as_is: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Decided {
    pub records: Vec<RecordRef>,
    pub rows: usize,
    /// Passed over, and still waiting.
    pub unsure: u32,
    pub flagged: u32,
}

impl Owner {
    /// `on_progress` hears how many rows of how many are done, and can stop it. What is left waits, to be accepted later.
    pub fn accept_import(
        &mut self,
        id: ImportId,
        selection: &Selection,
        on_progress: &mut dyn FnMut(usize, usize) -> bool,
    ) -> Result<Decided> {
        let (mut rows, matched) = self.read(|db| Ok((waiting(db, id, Page::ALL)?, bank_matches(db, id)?)))?;
        let is_named = |line: &u32| selection.with.contains(line);
        rows.retain(|(line, _)| !selection.without.contains(line) && (!selection.only || is_named(line)));
        let (mut decided, mut left) = (Decided::default(), rows.iter());
        self.as_one_step(|vault| {
            while left.len() > 0 && on_progress(rows.len() - left.len(), rows.len()) {
                vault.chunk(Cause::Accept, |write| {
                    for (line, draft) in write.chunk_of(&mut left)? {
                        let (draft, is_wanted) =
                            (captures::draft(write.db, *draft)?, selection.as_is || is_named(line));
                        let threshold = if is_wanted { Threshold::Waived } else { Threshold::Held };
                        if draft.decision() != Decision::Pending {
                            continue;
                        } else if !is_wanted && same_as(write.db, &matched, &draft)?.is_some() {
                            decided.flagged += 1;
                            continue;
                        }
                        let acceptance = Acceptance { threshold, ..Acceptance::of_all(draft.id) };
                        let accepted = write.unless_refused(|write| {
                            review::accept(write, acceptance, |_, _, _| Vec::new())
                        })?;
                        (decided.rows, decided.unsure) = (
                            decided.rows + usize::from(accepted.is_some()),
                            decided.unsure + u32::from(accepted.is_none()),
                        );
                        decided.records.extend(accepted.into_iter().flat_map(|accepted| accepted.records));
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
        let rows = self.read(|db| waiting(db, id, Page::ALL))?;
        let mut left = rows.iter();
        self.as_one_step(|vault| {
            while left.len() > 0 {
                vault.chunk(Cause::Review, |write| {
                    write.undoable_on(id.0, label("Rejected", rows.len()));
                    for &(_, draft) in write.chunk_of(&mut left)? {
                        let mut draft = captures::draft(write.db, draft)?;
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
