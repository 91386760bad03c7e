//! All that an interpreter can write: captures, and drafts of them.

use qilife_domain::{Capture, CaptureId, Closed, Decision, Draft, File, Interpreter, Reading, Span, excerpt};

use super::{current_draft, next_attempt};
use crate::document::{self, Entry};
use crate::write::Write;
use crate::{Cause, Result, Vault, files};

impl Vault {
    /// Stores captures and their files for good. When this returns they are on disk. An id that exists keeps its text.
    pub fn store(&mut self, captures: &[Capture], attached: &[File]) -> Result<()> {
        self.transact(Cause::Capture, |write| {
            files::keep(write, attached)?;
            for capture in captures {
                if !super::is_captured(write.db, capture.id)? {
                    write.put(Entry::Capture(Capture { counts: None, ..capture.clone() }))?;
                }
            }
            Ok(())
        })
    }

    /// Stores an agent's capture together with the items that it proposes, which are its only draft.
    pub fn propose(&mut self, capture: Capture, reading: Reading) -> Result<()> {
        self.transact(Cause::Capture, |write| {
            let draft = Draft::first(&capture, reading, Vec::new());
            let draft = Draft { interpreter: Interpreter::Agent, author: capture.author.clone(), ..draft };
            if !document::exists(write.db, capture.id.0)? {
                write.put(Entry::Capture(Capture { counts: None, ..capture }))?;
                write.put(Entry::Draft(draft))?;
            }
            Ok(())
        })
    }

    /// Gives each capture its first draft, or brings a pending one that the owner has not touched up
    /// to date under the same id. Each reading comes with the words that it kept literal.
    pub fn stage(&mut self, readings: Vec<(CaptureId, Reading, Vec<Span>)>) -> Result<()> {
        self.transact_lightly(Cause::Read, |write| {
            for (capture, reading, literal) in readings {
                let capture = super::capture(write.db, capture)?;
                match current_draft(write.db, &capture)? {
                    None => start(write, &capture, reading, literal)?,
                    Some(draft)
                        if draft.decision() == Decision::Pending
                            && !draft.is_touched()
                            && draft.is_read_from(&capture) =>
                    {
                        let mut revised = Draft { literal, ..draft.clone() };
                        revised.revise(reading);
                        if revised != draft {
                            put_revised(write, revised)?;
                        }
                    }
                    Some(_) => {}
                }
            }
            Ok(())
        })
    }

    /// Takes a reading that was asked for. It supersedes a pending draft and returns a rejected
    /// capture to the inbox, keeping the owner's edits. An accepted draft stays as it is.
    pub fn restage(&mut self, capture: CaptureId, reading: Reading) -> Result<()> {
        self.transact(Cause::Review, |write| {
            let capture = super::capture(write.db, capture)?;
            let Some(old) = current_draft(write.db, &capture)? else {
                return start(write, &capture, reading, Vec::new());
            };
            let (closed, snoozed_until) =
                (old.closed.filter(|&closed| closed == Closed::Rejected), old.snoozed_until);
            let mut new = match old.decision() {
                Decision::Accepted => return Ok(()),
                // Records already point at this draft, so it is the one that must go on.
                _ if old.has_accepted() => old,
                decision => {
                    let new = old.again(next_attempt(write.db, capture.id)?);
                    if decision == Decision::Pending {
                        write.put(Entry::Draft(Draft { closed: Some(Closed::Superseded), ..old }))?;
                    }
                    new
                }
            };
            if new.is_read_from(&capture) {
                new.revise(reading);
                if new.has_outgrown_its_id() {
                    new = new.again(new.attempt);
                }
            }
            // The reading is no step of the owner's, and bringing the capture back is one.
            write.unrecorded(|write| {
                write.put(Entry::Draft(Draft { closed, snoozed_until, ..new.clone() }))
            })?;
            if closed.is_some() || snoozed_until.is_some_and(|until| until > write.now) {
                write
                    .undoable_on(capture.id.0, format!("Returned “{}” to the inbox", excerpt(&capture.text)));
            }
            write.put(Entry::Draft(Draft { snoozed_until: None, ..new }))
        })
    }
}

/// For a capture with no draft standing. It has had drafts before when devices each replaced the other's.
fn start(write: &mut Write<'_>, capture: &Capture, reading: Reading, literal: Vec<Span>) -> Result<()> {
    let attempt = next_attempt(write.db, capture.id)?;
    match super::drafts(write.db, capture.id)?.into_iter().rfind(|draft| !draft.rival) {
        Some(last) => write.put(Entry::Draft(last.again(attempt))),
        None => write.put(Entry::Draft(Draft::first(capture, reading, literal).again(attempt))),
    }
}

/// Saves a draft that has taken a new reading: in its own place, or in the next if that reading needs another id.
pub(crate) fn put_revised(write: &mut Write<'_>, revised: Draft) -> Result<()> {
    if !revised.has_outgrown_its_id() {
        return write.put(Entry::Draft(revised));
    }
    let (old, attempt) = (super::draft(write.db, revised.id)?, next_attempt(write.db, revised.capture)?);
    write.put(Entry::Draft(Draft { closed: Some(Closed::Superseded), ..old }))?;
    write.put(Entry::Draft(Draft {
        closed: revised.closed,
        snoozed_until: revised.snoozed_until,
        ..revised.again(attempt)
    }))
}
