use qilife_domain::{Decision, Draft, DraftId};

use super::accept::accept;
use crate::write::Write;
use crate::{Acceptance, Accepted, Cause, Owner, Result, Teacher, Vault, captures, flags};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct BulkAccepted {
    pub accepted: Vec<Accepted>,
    /// How many were passed over for a doubt, for a changed reading, or because there was nothing in them to write.
    pub unsure: u32,
    /// How many were passed over for a flag.
    pub flagged: u32,
}

/// Reads a draft again, against the ledger as it now is.
pub type Reread<'a> = &'a mut dyn FnMut(&mut Vault, Draft) -> Result<()>;

impl Owner {
    /// Accepts those of `drafts` that are complete and unflagged, oldest first, as one undo step. With
    /// `reread`, each is first read again, since "paid Sam back 20" means more once the debt is there.
    /// One that then says something other than the owner saw is passed over.
    pub fn accept_ready(
        &mut self,
        drafts: &[DraftId],
        teacher: Teacher,
        mut reread: Option<Reread<'_>>,
    ) -> Result<BulkAccepted> {
        let mut pending: Vec<_> =
            self.read(|db| drafts.iter().rev().map(|&id| captures::draft(db, id)).collect())?;
        pending.sort_by_key(|draft| draft.captured_at);
        // A reading sees only what is committed.
        let together = if reread.is_some() { 1 } else { usize::MAX };
        let mut outcome = BulkAccepted::default();
        self.as_one_step(|vault| {
            for group in pending.chunks(together) {
                if let Some(reread) = reread.as_mut().filter(|_| !outcome.accepted.is_empty()) {
                    reread(vault, group[0].clone())?;
                    if !vault.read(|db| captures::draft(db, group[0].id))?.has_gist_of(&group[0]) {
                        outcome.unsure += 1;
                        continue;
                    }
                }
                vault.transact(Cause::Accept, |write| {
                    group.iter().try_for_each(|draft| outcome.decide(write, draft.id, teacher))
                })?;
            }
            Ok(outcome)
        })
    }
}

impl BulkAccepted {
    fn decide(&mut self, write: &mut Write<'_>, id: DraftId, teacher: Teacher) -> Result<()> {
        let draft = captures::draft(write.db, id)?;
        if draft.decision() != Decision::Pending {
            return Ok(());
        }
        // Judged in turn, so that a draft is also flagged against those accepted just before it.
        if !flags::of_draft(write.db, &captures::capture(write.db, draft.capture)?, &draft)?.is_empty() {
            self.flagged += 1;
            return Ok(());
        }
        match write.unless_refused(|write| accept(write, Acceptance::of_all(id), teacher))? {
            Some(accepted) => self.accepted.push(accepted),
            None => self.unsure += 1,
        }
        if self.accepted.len() > 1 {
            write.undoable(format!("Accepted {} captures", self.accepted.len()));
        }
        Ok(())
    }
}
