//! Taking back the owner's choice in a conflict brings the conflict back, and redoing it ends it again.

use std::collections::BTreeMap;

use super::journal::Change;
use crate::document::{self, Entry, LIFE};
use crate::write::Write;
use crate::{Result, captures};

/// For after the values have been carried. A field that has moved on since the choice is left as it is.
pub(super) fn follow(write: &mut Write<'_>, changes: &[Change], is_back: bool) -> Result<()> {
    let mut spans = BTreeMap::new();
    for change in changes {
        spans.entry(change.document).or_insert((&change.before, &change.after)).1 = &change.after;
    }
    for (id, (before, after)) in spans {
        let Some(mut doc) = document::load(write.db, id)? else { continue };
        let (now, wanted) = (doc.state()?, doc.state_at(if is_back { before } else { after })?);
        let mut disputed = doc.ended_between(before, after)?;
        disputed.retain(|name, _| now.fields.get(name) == wanted.fields.get(name));
        if disputed.is_empty() || !now.live {
            continue;
        }
        let entry = Entry::from_fields(&now.fields)?;
        match is_back {
            true => write.dispute_again(doc, &disputed)?,
            false => write
                .decide(entry.clone(), &Vec::from_iter(disputed.into_keys().filter(|name| name != LIFE)))?,
        }
        if let Entry::Draft(draft) = entry {
            captures::settle(write, draft.capture)?;
        }
    }
    Ok(())
}
