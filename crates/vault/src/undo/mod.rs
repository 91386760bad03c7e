//! Undo and redo. Neither erases anything: each is a new change to the documents.

pub(crate) mod journal;
mod replay;

use qilife_domain::{CaptureId, ImportId, RecordId, excerpt};
use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

use crate::write::{CHUNK, Write};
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

impl Travelled {
    fn add(&mut self, more: Self) {
        self.step = more.step;
        self.records.extend(more.records);
        self.captures.extend(more.captures);
        self.spared.extend(more.spared);
    }
}

impl Owner {
    pub fn undo(&mut self) -> Result<Travelled> {
        self.travel(Order::Back, |db| journal::next_to_undo(db)?.ok_or(VaultError::NothingToUndo))
    }

    pub fn redo(&mut self) -> Result<Travelled> {
        self.travel(Order::Forward, |db| journal::next_to_redo(db)?.ok_or(VaultError::NothingToRedo))
    }

    /// Takes back all that was accepted of an import on this device, however much has happened since.
    pub fn unaccept_import(&mut self, id: ImportId) -> Result<Travelled> {
        let mut all: Option<Travelled> = None;
        for step in self.read(|db| journal::steps_on(db, id.0))? {
            let travelled = self.travel(Order::Back, |_| Ok(step))?;
            all.get_or_insert_default().add(travelled);
        }
        all.ok_or(VaultError::NotAccepted)
    }

    /// A step of many captures goes a chunk at a time, and counts as done while any of it is. Going over
    /// a part again changes nothing, so an undo takes back all that is left of one that was cut off.
    fn travel(
        &mut self,
        order: Order,
        find: impl FnOnce(&Connection) -> Result<journal::Step>,
    ) -> Result<Travelled> {
        let (cause, is_back) = if order == Order::Back { (Cause::Undo, true) } else { (Cause::Redo, false) };
        let go_on = |write: &mut Write<'_>,
                     (step, chunks): &mut (journal::Step, Vec<Vec<journal::Change>>)| {
            let travelled = replay(write, chunks.pop().unwrap_or_default(), order)?;
            if chunks.is_empty() || !is_back {
                journal::set_undone(write.db, step, is_back)?;
            }
            Ok(Travelled { step: step.label.clone(), ..travelled })
        };
        let (mut all, mut left, _running) = self.transact(cause, |write| {
            let running = write.refuse_during_job()?;
            let step = find(write.db)?;
            let changes = journal::changes_of_step(write.db, &step)?;
            let parts: Vec<_> = changes.chunk_by(|a, b| a.part == b.part).collect();
            let mut left = (step, parts.chunks(CHUNK).map(<[_]>::concat).collect::<Vec<_>>());
            if !is_back {
                left.1.reverse();
            }
            let first = go_on(write, &mut left)?;
            // A short one lets go before it commits, so that it never refuses the next.
            let running = Some(running).filter(|_| !left.1.is_empty());
            Ok((first, left, running))
        })?;
        while !left.1.is_empty() {
            all.add(self.chunk(cause, |write| go_on(write, &mut left))?);
        }
        if is_back && left.0.cause == Cause::Resolve {
            all.spared
                .push("The conflict is not raised again. Its other side is in the record’s history.".into());
        }
        Ok(all)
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
