//! Everything the owner can do to a draft short of accepting it. None of it writes the ledger.

use chrono::{DateTime, Utc};
use qilife_domain::{Closed, Decision, Draft, DraftId, Edit, Field, Item, ItemKey, Reading, Span, excerpt};

use crate::document::Entry;
use crate::{Cause, Owner, Result, captures, events};

#[derive(Debug, Clone, PartialEq)]
pub enum Move {
    Edit(ItemKey, Vec<Edit>),
    /// The field asked about, the owner's words, and the edits that they stand for.
    Answer(ItemKey, Field, String, Vec<Edit>),
    Add(Box<Item>),
    /// Adds another reading's item.
    Take(Box<Item>),
    LeaveOut(ItemKey),
    /// Leaves out an item, for another reading's.
    GiveUp(ItemKey),
    PutBack(ItemKey),
    Reject,
    /// Until a time, or no longer.
    Snooze(Option<DateTime<Utc>>),
    /// Takes the reading made with these words kept literal.
    Dismiss(Vec<Span>, Reading),
}

impl Move {
    fn verb(&self) -> &'static str {
        match self {
            Self::Edit(..) => "Changed",
            Self::Answer(..) => "Answered a question on",
            Self::Add(_) => "Added an item to",
            Self::LeaveOut(_) => "Left an item out of",
            Self::Take(_) | Self::GiveUp(_) => "Took from the model’s reading of",
            Self::PutBack(_) => "Put an item back in",
            Self::Reject => "Rejected",
            Self::Snooze(Some(_)) => "Snoozed",
            Self::Snooze(None) => "Woke",
            Self::Dismiss(..) => "Changed a highlight in",
        }
    }

    fn apply(self, draft: &mut Draft, now: DateTime<Utc>) -> Result<()> {
        Ok(match self {
            Self::Edit(key, edits) => draft.edit(key, edits, now),
            Self::Answer(key, field, text, edits) => draft.answer(key, field, text, edits, now),
            Self::Add(item) | Self::Take(item) => draft.add(*item).map(drop),
            Self::LeaveOut(key) | Self::GiveUp(key) => draft.leave_out(key, true),
            Self::PutBack(key) => draft.leave_out(key, false),
            Self::Reject => draft.reject(),
            Self::Snooze(until) => draft.ensure_pending().map(|()| draft.snoozed_until = until),
            Self::Dismiss(literal, reading) => return super::highlight::change(draft, literal, reading),
        }?)
    }
}

impl Owner {
    /// Makes the moves as one undo step, and says what was done.
    pub fn review(&mut self, moves: Vec<(DraftId, Move)>) -> Result<String> {
        self.transact(Cause::Review, |write| {
            let (mut label, mut seen) = ("Nothing changed".to_owned(), std::collections::HashSet::new());
            for (id, step) in moves {
                let mut draft = captures::draft(write.db, id)?;
                seen.insert(id);
                label = match seen.len() {
                    1 => format!(
                        "{} “{}”",
                        step.verb(),
                        excerpt(&captures::capture(write.db, draft.capture)?.text)
                    ),
                    count => format!("{} {count} captures", step.verb()),
                };
                write.undoable_on(draft.capture.0, label.clone());
                let was = draft.clone();
                step.apply(&mut draft, write.now)?;
                for card in was
                    .pending()
                    .filter(|card| draft.card(card.key).is_ok_and(|now| now.decision == Decision::Rejected))
                {
                    events::decided(write, &was, card, false)?;
                }
                // Rejecting a capture rejects the reading that stood beside its own.
                if draft.closed == Some(Closed::Rejected) && !draft.rival {
                    for rival in captures::rivals(write.db, draft.capture)? {
                        write.put(Entry::Draft(Draft { closed: Some(Closed::Rejected), ..rival }))?;
                    }
                }
                write.put(Entry::Draft(draft.clone()))?;
                if draft.closed == Some(Closed::Rejected) {
                    crate::records::repeating::tick_off(write, &draft)?;
                }
            }
            Ok(label)
        })
    }
}
