//! Undo and redo. Neither erases anything: each is a new change to the documents.

mod choice;
mod exact;
mod grouping;
pub(crate) mod journal;
mod outcome;
mod replay;

pub(crate) use grouping::Grouping;
pub use outcome::UndoOutcome;
use qilife_domain::{CaptureId, RecordId, excerpt};
pub(crate) use replay::said;
use replay::{Order, replay};
use rusqlite::Connection;

use crate::write::{CHUNK, Write};
use crate::{Cause, Owner, Result, VaultError, captures};

impl Owner {
    pub fn undo(&mut self) -> Result<UndoOutcome> {
        self.undo_or_redo(Order::Back, |db| journal::next_to_undo(db)?.ok_or(VaultError::NothingToUndo))
    }

    pub fn redo(&mut self) -> Result<UndoOutcome> {
        self.undo_or_redo(Order::Forward, |db| journal::next_to_redo(db)?.ok_or(VaultError::NothingToRedo))
    }

    /// Takes back one step, past any later ones.
    pub(crate) fn undo_step(&mut self, step: journal::Step) -> Result<UndoOutcome> {
        self.undo_or_redo(Order::Back, |_| Ok(step))
    }

    /// A step of many captures goes a chunk at a time, and counts as done while any of it is. Going over
    /// a part again changes nothing, so an undo takes back all that is left of one that was cut off.
    fn undo_or_redo(
        &mut self,
        order: Order,
        find: impl FnOnce(&Connection) -> Result<journal::Step>,
    ) -> Result<UndoOutcome> {
        let (cause, is_back) = if order == Order::Back { (Cause::Undo, true) } else { (Cause::Redo, false) };
        let on_progress =
            |write: &mut Write<'_>, (step, chunks): &mut (journal::Step, Vec<Vec<journal::Change>>)| {
                let changes = chunks.pop().unwrap_or_default();
                let replay = if step.cause == Cause::RollBack { exact::replay } else { replay };
                let outcome = replay(write, &changes, order)?;
                if step.cause == Cause::Resolve {
                    choice::follow(write, &changes, is_back)?;
                }
                if chunks.is_empty() || !is_back {
                    journal::set_undone(write.db, step, is_back)?;
                }
                Ok(UndoOutcome { step: step.label.clone(), ..outcome })
            };
        let (mut all, mut left, _running) = self.transact(cause, |write| {
            let running = write.refuse_during_job()?;
            let step = find(write.db)?;
            let changes = journal::changes_of_step(write.db, &step)?;
            let parts: Vec<_> =
                changes.chunk_by(|a, b| a.part == b.part && step.cause != Cause::RollBack).collect();
            let mut left = (step, parts.chunks(CHUNK).map(<[_]>::concat).collect::<Vec<_>>());
            if !is_back {
                left.1.reverse();
            }
            let first = on_progress(write, &mut left)?;
            // A short one lets go before it commits, so that it never refuses the next.
            let running = Some(running).filter(|_| !left.1.is_empty());
            Ok((first, left, running))
        })?;
        while !left.1.is_empty() {
            all.add(self.chunk(cause, |write| on_progress(write, &mut left))?);
        }

        Ok(all)
    }

    /// Takes back the accept of one capture, however much has happened since. It is a step of its
    /// own, which can be undone in turn.
    pub fn unaccept(&mut self, id: CaptureId) -> Result<UndoOutcome> {
        self.transact(Cause::Unaccept, |write| {
            let capture = captures::capture(write.db, id)?;
            let changes =
                journal::changes_of_accepts(write.db, id, capture.counts.ok_or(VaultError::NotAccepted)?)?;
            if changes.is_empty() {
                return Err(VaultError::NotAccepted);
            }
            write.undoable_on(id.0, format!("Returned “{}” to the inbox", excerpt(&capture.text)));
            let outcome = replay(write, &changes, Order::OutOfTurn)?;
            if !write.has_changes() {
                return Err(VaultError::AllSpared(outcome.spared));
            }
            Ok(UndoOutcome { step: format!("Accepted “{}”", excerpt(&capture.text)), ..outcome })
        })
    }
}

/// Takes back whatever else changed when `record` was deleted here, sparing what has moved on.
pub(crate) fn undelete(write: &mut Write<'_>, record: RecordId) -> Result<()> {
    replay(write, &journal::changes_of_deletion(write.db, record.0)?, Order::OutOfTurn).map(drop)
}
