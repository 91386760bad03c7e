use qilife_domain::{Decision, DraftId, Readiness};

use super::accept::accept;
use crate::{Acceptance, Accepted, Cause, Owner, Result, Teacher, captures, flags};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct BulkAccepted {
    pub accepted: Vec<Accepted>,
    /// How many were passed over for a doubt, or because there was nothing in them to write.
    pub unsure: u32,
    /// How many were passed over for a flag.
    pub flagged: u32,
}

impl Owner {
    /// Accepts those of `drafts` that are complete and unflagged, oldest first, as one undo step.
    pub fn accept_ready(&mut self, drafts: &[DraftId], teacher: Teacher) -> Result<BulkAccepted> {
        self.transact(Cause::Accept, |write| {
            // Judged before anything is written, which is how the owner saw them.
            let (mut outcome, mut ready) = (BulkAccepted::default(), Vec::new());
            for &id in drafts.iter().rev() {
                let draft = captures::draft(write.db, id)?;
                let capture = captures::capture(write.db, draft.capture)?;
                if draft.decision() != Decision::Pending {
                    continue;
                } else if draft.readiness() != Readiness::Complete {
                    outcome.unsure += 1;
                } else if !flags::of_draft(write.db, &capture, &draft)?.is_empty() {
                    outcome.flagged += 1;
                } else {
                    ready.push((capture.written_at, id));
                }
            }
            ready.sort_by_key(|&(written_at, _)| written_at);
            for (_, id) in ready {
                match write.unless_refused(|write| accept(write, Acceptance::of_all(id), teacher))? {
                    Some(accepted) => outcome.accepted.push(accepted),
                    None => outcome.unsure += 1,
                }
            }
            if outcome.accepted.len() > 1 {
                write.undoable(format!("Accepted {} captures", outcome.accepted.len()));
            }
            Ok(outcome)
        })
    }
}
