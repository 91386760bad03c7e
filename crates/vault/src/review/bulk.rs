use qilife_domain::{Decision, DraftId};

use super::accept::accept;
use crate::{Acceptance, Accepted, Cause, Owner, Result, Teacher, captures, notices};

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
            let mut pending =
                drafts.iter().rev().map(|&id| captures::draft(write.db, id)).collect::<Result<Vec<_>>>()?;
            pending.retain(|draft| draft.decision() == Decision::Pending);
            pending.sort_by_key(|draft| draft.captured_at);

            let mut outcome = BulkAccepted::default();
            for draft in pending {
                // Judged in turn, so that a draft is also flagged against those accepted just before it.
                if !notices::of_draft(write.db, &captures::capture(write.db, draft.capture)?, &draft)?
                    .is_empty()
                {
                    outcome.flagged += 1;
                    continue;
                }
                match write.unless_refused(|write| accept(write, Acceptance::of_all(draft.id), teacher))? {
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
