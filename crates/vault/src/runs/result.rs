//! A run's items become a draft, and nothing more.

use qilife_domain::{Capture, Closed, Decision, Draft, Interpreter, Reading, Run, RunState, Source, Task};

use crate::document::{self, Entry};
use crate::write::Write;
use crate::{Result, captures, records};

/// False when the owner has decided on the capture meanwhile, so that there is nothing to review.
/// The draft's id comes from the run, so a retry revises it and never makes a second.
pub(super) fn stage(write: &mut Write<'_>, run: &Run) -> Result<bool> {
    let author = run.model.as_ref().map(|model| model.model.clone());
    if !document::exists(write.db, run.capture().0)? {
        let text = match run.task {
            Task::Steps { action } => {
                format!("Break into steps: {}", records::any(write.db, action)?.0.title)
            }
            Task::Stuck { thread } => {
                format!("Why is this stuck? {}", records::any(write.db, thread)?.0.title)
            }
            _ => return Ok(false),
        };
        write.put(Entry::Capture(Capture {
            author: author.clone(),
            ..Capture::standing_for(run.capture(), text, write.now, Source::Model)
        }))?;
    }
    let capture = captures::capture(write.db, run.capture())?;
    let own = captures::current_draft(write.db, &capture)?;
    // While some of the own draft's items are accepted and others wait, it can still be taken from.
    let has_items_waiting = |own: &Draft| {
        own.decision() == Decision::Pending && !(own.has_accepted() && own.interpreter == Interpreter::Model)
    };
    if !own.as_ref().map_or(capture.counts.is_none(), has_items_waiting) {
        return Ok(false);
    }

    let (id, mut earlier) = (run.id.draft(), None);
    for draft in captures::drafts(write.db, capture.id)? {
        if draft.id == id {
            earlier = Some(Draft { closed: None, ..draft });
        } else if draft.rival && draft.closed.is_none() {
            write.put(Entry::Draft(Draft { closed: Some(Closed::Superseded), ..draft }))?;
        }
    }
    let (attempt, rival) = (captures::next_attempt(write.db, capture.id)?, own.is_some());
    let blank = Draft {
        id,
        attempt,
        rival,
        interpreter: Interpreter::Model,
        ..Draft::first(&capture, Reading::default(), Vec::new())
    };
    let mut draft = Draft { author, remark: run.output.text.clone(), ..earlier.unwrap_or(blank) };
    draft.revise(Reading { items: run.output.items.clone(), mentions: Vec::new() });
    draft.proposed.is_partial = run.state == RunState::Partial;
    draft.closed = capture.counts.map(|_| Closed::Superseded);
    write.put(Entry::Draft(draft)).map(|()| true)
}
