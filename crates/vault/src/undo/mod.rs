//! Undo and redo. Neither erases anything: each is a new change to the documents.

pub(crate) mod journal;
mod replay;

use qilife_domain::{CaptureId, RecordId, excerpt};
use serde::Serialize;
use ts_rs::TS;

use crate::write::Write;
use crate::{Cause, Owner, RecordRef, Result, VaultError, captures};
use replay::{Order, replay};

/// What an undo or a redo did.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct Travelled {
    /// The step, in the words that described it when it was made.
    pub step: String,
    pub records: Vec<RecordRef>,
    /// The captures whose drafts changed.
    pub captures: Vec<CaptureId>,
    /// A sentence for each thing that was left as it is.
    pub spared: Vec<String>,
}

impl Owner {
    pub fn undo(&mut self) -> Result<Travelled> {
        self.transact(Cause::Undo, |write| {
            let step = journal::next_to_undo(write.db)?.ok_or(VaultError::NothingToUndo)?;
            journal::set_undone(write.db, &step, true)?;
            let travelled = replay(write, journal::changes_of_step(write.db, &step)?, Order::Back)?;
            Ok(Travelled { step: step.label, ..travelled })
        })
    }

    pub fn redo(&mut self) -> Result<Travelled> {
        self.transact(Cause::Redo, |write| {
            let step = journal::next_to_redo(write.db)?.ok_or(VaultError::NothingToRedo)?;
            journal::set_undone(write.db, &step, false)?;
            let travelled = replay(write, journal::changes_of_step(write.db, &step)?, Order::Forward)?;
            Ok(Travelled { step: step.label, ..travelled })
        })
    }

    /// Takes back the accept of one capture, however much has happened since. It is a step of its
    /// own, which can be undone in turn.
    pub fn unaccept(&mut self, id: CaptureId) -> Result<Travelled> {
        self.transact(Cause::Unaccept, |write| {
            let capture = captures::capture(write.db, id)?;
            let changes =
                journal::changes_of_accepts(write.db, id, capture.counts.ok_or(VaultError::NotAccepted)?)?;
            if changes.is_empty() {
                return Err(VaultError::NotAccepted);
            }
            write.undoable_on(id.0, format!("Returned “{}” to the inbox", excerpt(&capture.text)));
            let travelled = replay(write, changes, Order::OutOfTurn)?;
            if !write.has_changes() {
                return Err(VaultError::AllSpared(travelled.spared));
            }
            Ok(Travelled { step: format!("Accepted “{}”", excerpt(&capture.text)), ..travelled })
        })
    }
}

/// Takes back whatever else changed when `record` was deleted here, sparing what has moved on.
pub(crate) fn undelete(write: &mut Write<'_>, record: RecordId) -> Result<()> {
    replay(write, journal::changes_of_deletion(write.db, record.0)?, Order::OutOfTurn).map(drop)
}
