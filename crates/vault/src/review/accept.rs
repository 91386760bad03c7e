//! Accept, and Edit and Save: the only way from a draft into the ledger.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use qilife_domain::matching::Certainty;
use qilife_domain::{
    Act, Capture, CaptureId, Decision, Draft, DraftId, Edit, Interpreter, Item, ItemKey, ItemKind, Lesson,
    RecordId, Refusal, excerpt,
};
use rusqlite::Connection;
use uuid::Uuid;

use super::commit;
use crate::document::Entry;
use crate::events::{self, Event};
use crate::write::Write;
use crate::{Cause, Owner, Partner, RecordRef, Result, VaultError, captures, records};

#[derive(Debug, Clone, PartialEq)]
pub struct Acceptance {
    pub draft: DraftId,
    /// The items to accept, beside any that is added. Unset, all that are pending.
    pub items: Option<Vec<ItemKey>>,
    pub edits: Vec<(ItemKey, Edit)>,
    pub added: Option<Item>,
    pub threshold: Threshold,
    /// The fingerprint of the reading that the owner was looking at, where that is known.
    pub seen: Option<Uuid>,
    /// What each item joins. Unset, any record that it surely is.
    pub joins: Option<Vec<(ItemKey, Partner)>>,
}

/// The threshold restrains the machine, not the owner: one key is held to it, Edit and Save is not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Threshold {
    Held,
    Waived,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Accepted {
    pub capture: CaptureId,
    /// The same however often it is accepted.
    pub records: Vec<RecordRef>,
    /// What its corrections have just taught.
    pub lessons: Vec<Lesson>,
}

/// Says what a correction teaches, from the capture's text, the item proposed and the item saved.
pub type Teacher = fn(&str, &Item, &Item) -> Vec<Lesson>;

impl Acceptance {
    pub fn of_all(draft: DraftId) -> Self {
        Self {
            draft,
            items: None,
            edits: Vec::new(),
            added: None,
            threshold: Threshold::Held,
            seen: None,
            joins: None,
        }
    }
}

impl Owner {
    pub fn accept(&mut self, acceptance: Acceptance, teacher: Teacher) -> Result<Accepted> {
        self.transact(Cause::Accept, |write| accept(write, acceptance, teacher))
    }

    /// Accepts a debt, with its bill if it is a share, as the one that `implied` stood in for.
    pub fn accept_in_place_of(
        &mut self,
        implied: RecordId,
        draft: &Draft,
        key: ItemKey,
        teacher: Teacher,
    ) -> Result<Accepted> {
        self.transact(Cause::Accept, |write| {
            let is_pending = |bill: &ItemKey| draft.pending_keys().contains(bill);
            let items = Some(draft.bill_of(key).filter(is_pending).into_iter().chain([key]).collect());
            let acceptance =
                Acceptance { items, seen: Some(draft.fingerprint()), ..Acceptance::of_all(draft.id) };
            let accepted = accept(write, acceptance, teacher)?;
            let (implied, debt) =
                (records::existing(write.db, implied)?, records::existing(write.db, draft.id.record(key))?);
            let debt =
                debt.my_debts().into_iter().find(|share| share.people == implied.people).unwrap_or(debt);
            records::implied::replace(write, vec![implied], &debt).map(|()| accepted)
        })
    }
}

pub(crate) fn accept(write: &mut Write<'_>, acceptance: Acceptance, teacher: Teacher) -> Result<Accepted> {
    let mut draft = captures::draft(write.db, acceptance.draft)?;
    if acceptance.seen.is_some_and(|seen| seen != draft.fingerprint()) {
        return Err(VaultError::StaleDraft);
    }
    if draft.rival && draft.proposed.is_partial && !draft.has_accepted() {
        // Accepting it closes the own draft, so it takes along the items that it never reached.
        let own = captures::current_draft(write.db, &captures::capture(write.db, draft.capture)?)?;
        for card in own.as_ref().map(|own| draft.unread(own)).unwrap_or_default() {
            draft.add(card.item.clone())?;
        }
    }
    for (key, edit) in acceptance.edits {
        if !repeats_saved_edit(&draft, key, &edit)? {
            draft.edit(key, [edit], write.now)?;
        }
    }
    let added = acceptance
        .added
        .map(|item| added_before(&draft, &item).map_or_else(|| draft.add_typed(item), Ok))
        .transpose()?;
    let mut chosen = acceptance.items.unwrap_or_else(|| {
        let cards = draft.cards().filter(|card| !card.supporting);
        cards
            .filter(|card| matches!(card.decision, Decision::Pending | Decision::Accepted))
            .map(|card| card.key)
            .collect()
    });
    chosen.extend(added);
    chosen.sort_unstable();
    chosen.dedup();

    let due = still_to_write(&draft, &chosen, acceptance.threshold)?;
    let mut lessons = Vec::new();
    if let Some(&first) = due.first() {
        let capture = captures::capture(write.db, draft.capture)?;
        // A draft that another device's accept has overtaken can still look pending.
        if captures::current_draft(write.db, &capture)?
            .is_some_and(|own| own.has_accepted() && own.id != draft.id)
        {
            return Err(Refusal::DraftClosed.into());
        }
        let is_whole = draft.pending_keys() == due;
        let subject =
            if is_whole && !draft.has_accepted() { &capture.text } else { &draft.card(first)?.item.title };
        write.undoable_on(capture.id.0, format!("Accepted “{}”", excerpt(subject)));
        write.part = Some(capture.id.0);
        draft.hold_round();
        let joins = acceptance.joins.map_or_else(|| sure_joins(write.db, &capture, &draft), Ok)?;
        let (joins, author) = (BTreeMap::from_iter(joins), commit::author(&capture, &draft));
        for key in due {
            let records = match joins.get(&key) {
                Some(&partner) => commit_joined(write, &capture, &draft, key, partner)?,
                None => commit::item(write, author.clone(), &capture, &draft, key)?,
            };
            let card = draft.card(key)?;
            // A correction of a bank's row teaches only when the owner says so.
            if let Some(proposed) =
                draft.proposed.items.get(&key).filter(|_| card.edited && capture.in_bank_file().is_none())
            {
                lessons.extend(crate::lessons::learn(write, teacher(&capture.text, proposed, card.item))?);
            }
            events::decided(write, &draft, card, true)?;
            draft.mark_accepted(key, records);
        }
        write.put(Entry::Draft(draft.clone()))?;
        captures::settle(write, capture.id)?;
        records::repeating::tick_off(write, &draft)?;
        for bill in
            draft.cards().filter(|card| card.item.action_id.is_some()).filter_map(|card| card.records.first())
        {
            records::live(write.db, *bill)?
                .iter()
                .try_for_each(|bill| records::repeating::keep_split(write, bill, None))?;
        }
        if draft.interpreter != Interpreter::BuiltIn {
            events::log(write, Event::ResultApplied, None, Some(draft.interpreter.into()))?;
        }
    }
    Ok(Accepted { capture: draft.capture, records: records_of(write.db, &draft, &chosen)?, lessons })
}

/// Taking a row for a repayment changes its kind, so a single accept leaves that to the owner.
fn sure_joins(db: &Connection, capture: &Capture, draft: &Draft) -> Result<Vec<(ItemKey, Partner)>> {
    let matches = crate::flags::matches_of(db, capture, draft)?;
    let sure = |key: ItemKey| {
        matches
            .get(&draft.id.record(key))
            .filter(|own| own.certainty == Certainty::Sure && matches!(own.with, Partner::Record(..)))
    };
    Ok(draft.pending_keys().into_iter().filter_map(|key| Some((key, sure(key)?.with))).collect())
}

fn commit_joined(
    write: &mut Write<'_>,
    capture: &Capture,
    draft: &Draft,
    key: ItemKey,
    partner: Partner,
) -> Result<Vec<RecordId>> {
    let mut draft = Cow::Borrowed(draft);
    let edits = match partner {
        Partner::Person(person) => vec![
            Edit::Kind(ItemKind::Repayment),
            Edit::People(vec![records::existing(write.db, person)?.title]),
            Edit::WriteDebt(false),
        ],
        // The debt that it settled may be closed by the very row that it joins.
        Partner::Record(other, _) => {
            Vec::from_iter(records::existing(write.db, other)?.repayment().map(|_| Edit::WriteDebt(false)))
        }
    };
    if !edits.is_empty() {
        draft.to_mut().edit(key, edits, write.now)?;
    }
    let written = commit::item(write, commit::author(capture, &draft), capture, &draft, key)?;
    if let Partner::Record(other, _) = partner {
        records::join(write, draft.id.record(key), other)?;
    }
    Ok(written)
}

/// A retried Edit and Save brings the edits that are already in the ledger, and is no new edit.
fn repeats_saved_edit(draft: &Draft, key: ItemKey, edit: &Edit) -> Result<bool> {
    let card = draft.card(key)?;
    let mut again = card.item.clone();
    again.edit(edit.clone());
    Ok(card.decision == Decision::Accepted && again.values() == card.item.values())
}

fn added_before(draft: &Draft, item: &Item) -> Option<ItemKey> {
    let mut added = draft.cards().filter(|card| !draft.proposed.items.contains_key(&card.key));
    added
        .find(|card| card.decision == Decision::Accepted && card.item.values() == item.values())
        .map(|card| card.key)
}

/// Those of `chosen` that are not yet in the ledger, if they may all go in.
fn still_to_write(draft: &Draft, chosen: &[ItemKey], threshold: Threshold) -> Result<Vec<ItemKey>, Refusal> {
    let mut cards = chosen.iter().map(|&key| draft.card(key)).collect::<Result<Vec<_>, _>>()?;
    cards.retain(|card| card.decision != Decision::Accepted);
    if chosen.is_empty() || !cards.is_empty() {
        draft.ensure_pending()?;
    }
    if chosen.is_empty() {
        return Err(Refusal::NothingToAccept);
    }
    for card in cards.iter().filter(|_| threshold == Threshold::Held) {
        Item::readiness_of_all([card.item]).permit(Act::Accept, &card.item.title)?;
    }
    Ok(cards.iter().map(|card| card.key).collect())
}

/// Each item's own record in order, then whatever was written beside them.
fn records_of(db: &Connection, draft: &Draft, chosen: &[ItemKey]) -> Result<Vec<RecordRef>> {
    let written =
        || chosen.iter().filter_map(|key| draft.reviews.get(key)).map(|review| review.records.iter());
    let ids: Vec<&RecordId> =
        written().flat_map(|ids| ids.take(1)).chain(written().flat_map(|ids| ids.skip(1))).collect();
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for &id in ids {
        let id = records::shown_for(db, id)?;
        if let Some(record) = records::kind_of(db, id)?.map(|kind| RecordRef { kind: kind.shown(), id })
            && seen.insert(id)
        {
            found.push(record);
        }
    }
    Ok(found)
}
