//! Carrying documents from one side of a recorded change to the other, sparing what has moved on.

use std::collections::BTreeSet;

use qilife_domain::{Body, Draft, Obligation, Record, RecordId, excerpt};

use super::UndoOutcome;
use super::journal::Change;
use crate::document::{self, Document, Entry, Fields, State};
use crate::write::Write;
use crate::{Result, VaultError, captures, records};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Forward,
    Back,
    /// Back, past later steps that stay.
    OutOfTurn,
}

struct Replay<'a, 'w> {
    write: &'a mut Write<'w>,
    order: Order,
    /// Records that should have been withdrawn and were not.
    kept: Vec<RecordId>,
    /// The people whose implied debt has come back, so that its repayment no longer needs the real one.
    implied_again: Vec<RecordId>,
    outcome: UndoOutcome,
}

pub(super) fn replay(write: &mut Write<'_>, changes: &[Change], order: Order) -> Result<UndoOutcome> {
    let mut changes = changes.to_vec();
    if order != Order::Forward {
        changes.reverse();
        changes.iter_mut().for_each(|change| std::mem::swap(&mut change.before, &mut change.after));
    }
    let mut replay =
        Replay { write, order, kept: Vec::new(), implied_again: Vec::new(), outcome: UndoOutcome::default() };
    // Drafts go last, because an item stays accepted when its record is spared.
    let mut drafts = Vec::new();
    for change in changes {
        let doc = replay.load(change.document)?;
        let (from, to) = (doc.state_at(&change.before)?, doc.state_at(&change.after)?);
        match Entry::from_fields(if from.fields.is_empty() { &to.fields } else { &from.fields })? {
            Entry::Draft(draft) => drafts.push((draft, from, to)),
            _ => replay.carry(doc, &from, &to)?,
        }
    }
    for (draft, from, to) in drafts {
        replay.carry_draft(&draft, &from, to)?;
    }
    let Replay { write, outcome, .. } = replay;
    outcome.captures.iter().try_for_each(|&capture| captures::settle(write, capture))?;
    Ok(outcome)
}

impl Replay<'_, '_> {
    fn load(&self, id: uuid::Uuid) -> Result<Document> {
        document::load(self.write.db, id)?
            .ok_or_else(|| VaultError::Unreadable(format!("document {id} is missing")))
    }

    /// Carries anything but a draft.
    fn carry(&mut self, mut doc: Document, from: &State, to: &State) -> Result<()> {
        let now = doc.state()?;
        let record = match Entry::from_fields(&now.fields)? {
            Entry::Record(record) => Some(record),
            _ => None,
        };
        let title = record.as_ref().map(|record| match &record.body {
            Body::Obligation(Obligation { share: Some(_), .. }) => {
                format!("a share of “{}”", excerpt(&record.title))
            }
            _ => format!("“{}”", excerpt(&record.title)),
        });
        let next = if from.live && !to.live {
            if now.live
                && let Some(reason) = self.reason_to_keep(
                    record.as_ref(),
                    !said(&now.fields).eq(said(&from.fields)),
                    to.fields.is_empty(),
                )?
            {
                self.outcome.spared.extend(title.map(|title| format!("Kept {title}, because {reason}.")));
                self.kept.extend(record.map(|record| record.id));
                return Ok(());
            }
            State { live: false, ..now.clone() }
        } else if to.live && !from.live {
            if now.live { now.clone() } else { to.clone() }
        } else {
            let (fields, spared) = carry_fields(&now.fields, &from.fields, &to.fields);
            self.outcome
                .spared
                .extend(title.filter(|_| spared).map(|title| format!("Kept your later changes to {title}.")));
            State { fields, ..now.clone() }
        };
        if next == now {
            return Ok(());
        }
        let Entry::Record(carried) = Entry::from_fields(&next.fields)? else {
            return self.write.change(doc, &now.fields, &next);
        };
        if next.live && matches!(carried.body, Body::Obligation(Obligation { implied_by: Some(_), .. })) {
            self.implied_again.extend(&carried.people);
        }
        for needed in carried.references().filter(|_| next.live) {
            self.write.set_live(needed.0, true)?;
        }
        if !self.outcome.records.contains(&(&carried).into()) {
            self.outcome.records.push((&carried).into());
        }
        self.write.change(doc, &now.fields, &next)?;
        records::offer::follow(self.write, &carried, false)
    }

    fn reason_to_keep(
        &self,
        record: Option<&Record>,
        changed: bool,
        was_made: bool,
    ) -> Result<Option<&'static str>> {
        if changed {
            return Ok(Some("it has been changed since"));
        }
        let Some(record) = record else { return Ok(None) };
        if !records::dependants(self.write.db, record.id)?.is_empty() {
            return Ok(Some("other records use it"));
        }
        if let Body::Obligation(Obligation { implied_by: Some(repayment), .. }) = record.body {
            return Ok(records::live(self.write.db, repayment)?
                .filter(|_| was_made && record.origin.is_some())
                .map(|_| "its repayment is kept"));
        }
        let mut debts = record.my_debts();
        debts.extend(matches!(record.body, Body::Obligation(_)).then(|| record.clone()));
        for debt in
            debts.iter().filter(|debt| debt.people.iter().all(|person| !self.implied_again.contains(person)))
        {
            // A later repayment has not been undone first when another device made it, or an import is taken back.
            if (self.order == Order::OutOfTurn
                || (was_made && records::has_later_repayment(self.write.db, debt)?))
                && records::is_repaid(self.write.db, debt)?
            {
                return Ok(Some("a repayment was made against it"));
            }
        }
        Ok(None)
    }

    fn carry_draft(&mut self, was: &Draft, from: &State, mut to: State) -> Result<()> {
        let Entry::Draft(mut wanted) = Entry::from_fields(&to.fields)? else { return Ok(()) };
        for (&key, review) in &was.reviews {
            if review.records.first().is_some_and(|own| self.kept.contains(own)) {
                wanted.reviews.insert(key, review.clone());
            }
        }
        // Records name the very draft that wrote them. Any other step follows the capture to the
        // fresh draft that an undo or a new reading has given it since.
        let is_bound = was.has_accepted() || wanted.has_accepted();
        let capture = captures::capture(self.write.db, was.capture)?;
        let current = captures::current_draft(self.write.db, &capture)?.filter(|_| !is_bound && !was.rival);
        let mut doc = self.load(current.map_or(was.id, |draft| draft.id).0)?;

        to.fields = Entry::Draft(wanted).to_fields()?;
        let now = doc.state()?;
        let (fields, _) = carry_fields(&now.fields, &from.fields, &to.fields);
        if !self.outcome.captures.contains(&was.capture) {
            self.outcome.captures.push(was.capture);
        }
        if fields == now.fields {
            return Ok(());
        }
        self.write.change(doc, &now.fields, &State { fields, live: true })
    }
}

/// `now` with each field that went `from` one value `to` another moved likewise, and whether any
/// was spared because it holds a third value.
pub(super) fn carry_fields(now: &Fields, from: &Fields, to: &Fields) -> (Fields, bool) {
    let (mut fields, mut spared) = (now.clone(), false);
    let names: BTreeSet<_> = from.keys().chain(to.keys()).collect();
    for name in
        names.into_iter().filter(|&name| from.get(name) != to.get(name) && now.get(name) != to.get(name))
    {
        let is_changed_since = now.get(name) != from.get(name);
        let value = match name == document::STEPS && is_changed_since {
            true => document::carried_steps(now.get(name), from.get(name), to.get(name)),
            false => to.get(name).cloned(),
        };
        match value {
            _ if is_changed_since && name != document::STEPS => spared = true,
            Some(json) => drop(fields.insert(name.clone(), json)),
            None => drop(fields.remove(name)),
        }
    }
    (fields, spared)
}

/// Another device that made the same record may have noted another time, which is no change to it.
pub(crate) fn said(fields: &Fields) -> impl Iterator<Item = (&String, &String)> {
    fields.iter().filter(|(name, _)| !document::BOOKKEEPING.contains(&name.as_str()))
}
