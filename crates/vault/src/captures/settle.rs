use qilife_domain::{Capture, CaptureId, Closed, Draft};

use super::{capture, current, drafts, next_attempt};
use crate::Result;
use crate::document::Entry;
use crate::write::Write;

/// Restores the rule that one draft of a capture counts, after an accept was made or taken back.
/// The draft with an accepted item counts, and supersedes any other. When the last accept is gone
/// that draft is undone, and a fresh one returns the capture to the inbox.
pub(crate) fn settle(write: &mut Write<'_>, id: CaptureId) -> Result<()> {
    write.unrecorded(|write| choose(write, id))
}

fn choose(write: &mut Write<'_>, id: CaptureId) -> Result<()> {
    let capture = capture(write.db, id)?;
    let drafts = drafts(write.db, id)?;
    let counts = current(&drafts, &capture).filter(|draft| draft.has_accepted()).map(|draft| draft.id);
    if counts == capture.counts {
        return Ok(());
    }
    // The reading that an accept set aside comes back when that accept is undone.
    let undone = drafts.iter().find(|draft| Some(draft.id) == capture.counts).filter(|_| counts.is_none());
    let set_aside = undone.and_then(|undone| drafts.iter().rfind(|other| other.rival != undone.rival));
    let set_aside = set_aside.filter(|draft| draft.closed == Some(Closed::Superseded)).map(|draft| draft.id);
    for draft in drafts {
        let closed = if [counts, set_aside].contains(&Some(draft.id)) {
            None
        } else if Some(draft.id) == capture.counts {
            if counts.is_none() {
                write.put(Entry::Draft(draft.again(next_attempt(write.db, id)?)))?;
            }
            Some(Closed::Undone)
        } else {
            draft.closed.or(Some(Closed::Superseded))
        };
        if closed != draft.closed {
            write.put(Entry::Draft(Draft { closed, ..draft }))?;
        }
    }
    write.put(Entry::Capture(Capture { counts, ..capture }))
}
