//! Making and changing records by hand.

use chrono::DateTime;
use chrono_tz::Tz;
use qilife_domain::{
    CaptureId, Edit, Escrow, Filing, Item, ItemKind, Origin, Party, Reach, Record, RecordId, RecordKind,
    Refusal, excerpt, same_name,
};
use rusqlite::Connection;

use super::{Author, bill, by_name, existing, follow, loose_shares, offer, series};
use crate::document::Entry;
use crate::write::Write;
use crate::{Cause, Owner, Result, VaultError, captures, tabs};

impl Owner {
    pub fn create(&mut self, item: &Item, now: DateTime<Tz>) -> Result<RecordId> {
        self.transact(Cause::Create, |write| {
            let filing = by_hand(now).file(write, item, RecordId::random())?;
            let record = Record::from_item(item, filing)?;
            ensure_name_is_free(write.db, &record)?;
            let record = tabs::filed_in_its_tab(write.db, record)?;
            let record = match record.kind() {
                RecordKind::Account => {
                    Record { id: crate::accounts::new_id(write.db, &record.title)?, ..record }
                }
                RecordKind::Budget => super::budget::placed(write.db, record, now.date_naive())?,
                _ => Record { id: super::settlement_id::id_for(write.db, &record)?, ..record },
            };
            let id = record.id;
            label(write, "Added", std::slice::from_ref(&record));
            write.put(Entry::Record(record.clone()))?;
            offer::follow(write, &record, false).map(|()| id)
        })
    }

    /// Keeps a capture's words as a note, whatever else is made of them.
    pub fn keep_as_note(&mut self, id: CaptureId) -> Result<RecordId> {
        self.transact(Cause::Create, |write| {
            let capture = captures::capture(write.db, id)?;
            if super::live(write.db, id.note())?.is_none() {
                let draft =
                    captures::current_draft(write.db, &capture)?.map_or(id.draft(1), |draft| draft.id);
                let item = Item::new(ItemKind::Note, &capture.text);
                let mut author =
                    Author::new(Some(Origin { capture: id, draft }), capture.written_at, capture.zone);
                let filing = author.file(write, &item, id.note())?;
                write.undoable_on(id.note().0, format!("Kept “{}” as a note", excerpt(&capture.text)));
                write.put(Entry::Record(Record::from_item(&item, filing)?))?;
            }
            Ok(id.note())
        })
    }

    /// Edits each record as one step, or none, and says what was done.
    pub fn edit(&mut self, changes: Vec<(RecordId, Vec<Edit>)>, now: DateTime<Tz>) -> Result<String> {
        self.edit_reaching(Reach::ThisDay, changes, now)
    }

    /// The same, with a say in whether the later days of a repeat move too.
    pub fn edit_reaching(
        &mut self,
        reach: Reach,
        changes: Vec<(RecordId, Vec<Edit>)>,
        now: DateTime<Tz>,
    ) -> Result<String> {
        self.transact(Cause::Edit, |write| {
            let all_are = |done| changes.iter().all(|(_, edits)| *edits == [Edit::Done(done)]);
            let verb =
                [("Completed", true), ("Reopened", false)].into_iter().find(|&(_, done)| all_are(done));
            let mut changed = Vec::new();
            for (id, edits) in changes {
                let record = existing(write.db, id)?;
                let mut author = by_hand(now);
                author.reach = reach;
                revise(write, &mut author, &record, edits)?;
                changed.push(record);
            }
            Ok(label(write, verb.map_or("Changed", |(verb, _)| verb), &changed))
        })
    }

    /// Moves a repeating action on to its next day without doing it.
    pub fn skip(&mut self, id: RecordId, now: DateTime<Tz>) -> Result<String> {
        self.transact(Cause::Edit, |write| {
            let record = existing(write.db, id)?;
            if record.job().and_then(|job| job.escrow).is_some_and(Escrow::is_held) {
                return Err(Refusal::EscrowHeld(excerpt(&record.title)).into());
            }
            let is_movable = record.action().is_some_and(|action| !action.done)
                && record.job().is_none_or(|job| job.binding_escrow().is_none());
            let next = record.skipped(now).filter(|_| is_movable);
            let next = next.ok_or_else(|| Refusal::NoNextDay(excerpt(&record.title)))?;
            write.put(Entry::Record(next.clone()))?;
            offer::follow(write, &next, false)?;
            Ok(label(write, "Skipped", &[record]))
        })
    }
}

/// Makes this write an undo step about `records`, and returns its words.
pub(super) fn label(write: &mut Write<'_>, verb: &str, records: &[Record]) -> String {
    let label = match records {
        [one] if one.title.trim().is_empty() => {
            format!("{verb} {}", one.to_item(&Default::default()).kind.described().to_lowercase())
        }
        [one] => format!("{verb} “{}”", excerpt(&one.title)),
        _ => format!("{verb} {} records", records.len()),
    };
    if let Some(first) = records.first() {
        write.undoable_on(first.id.0, label.clone());
    }
    label
}

pub(crate) fn by_hand(now: DateTime<Tz>) -> Author {
    Author::new(None, now.to_utc(), now.timezone())
}

/// Edits a record, and whatever follows from it.
pub(crate) fn revise(
    write: &mut Write<'_>,
    author: &mut Author,
    old: &Record,
    edits: Vec<Edit>,
) -> Result<Record> {
    if let Some((bill, edits)) = bill::through_debt(write.db, old, Some(&edits))? {
        return revise(write, author, &bill, edits);
    }
    let (was, loose) = (bill::item_to_edit(write.db, old, &edits)?, bill::loose(write.db, old)?);
    // A new day or time is on the author's clock, which may not be the one that the old was written on.
    let mut item =
        if edits.iter().any(Edit::is_of_times) { was.clone().seen_from(author.zone) } else { was.clone() };
    edits.iter().for_each(|edit| item.edit(edit.clone()));

    let is_undivided = edits.iter().any(|edit| matches!(edit, Edit::Parts(parts) if parts.is_empty()));
    if item.kind == ItemKind::Bill && !was.parts.is_empty() && !is_undivided {
        return Err(Refusal::DividedBill(excerpt(&was.title)).into());
    }

    // A name is looked up only when it was edited, since two people can come to share one.
    let (kept, named) = (old.filing(author.zone), author.file(write, &item, old.id)?);
    let filing = Filing {
        people: if item.people == was.people { kept.people.clone() } else { named.people },
        split: kept.split.clone().filter(|_| item.split == was.split).or(named.split),
        thread: if item.thread == was.thread { kept.thread } else { named.thread },
        bucket: named.bucket,
        account: if item.account == was.account { kept.account } else { named.account },
        other_account: if item.other_account == was.other_account {
            kept.other_account
        } else {
            named.other_account
        },
        ..kept
    };
    let mut new = old.revised(&item, filing, author.now())?;
    new.keep_usual_hours(old, &edits);
    if author.reach == Reach::ThisAndLater {
        new.move_later_days(old, &edits)?;
    }
    if new.title != old.title && new.kind().is_named() {
        ensure_name_is_free(write.db, &new)?;
        follow::waiting_drafts(write, old, &new.title, |_| true)?;
        follow::lessons(write, old, &new.title)?;
    }
    if item.money != was.money {
        loose_shares::ensure_within_bill(write.db, &new)?;
    }
    let next = series::follow(write, old, &mut new, author.now())?;
    author.made.extend(next);
    write.put(Entry::Record(new.clone()))?;
    if let Some(next) = next {
        offer::follow(write, &existing(write.db, next)?, false)?;
    }

    offer::follow(write, &new, author.offers_payments && !was.done)?;
    loose_shares::follow(write, old, &new, loose)?;
    if item.split != was.split {
        super::repeating::keep_split(write, &new, old.filing(author.zone).split)?;
    }
    super::netting::follow(write, old, &new)?;
    super::implied::follow(write, old, Some(&new))?;
    Ok(new)
}

fn ensure_name_is_free(db: &Connection, record: &Record) -> Result<()> {
    if record.kind() == RecordKind::Person
        && [Party::Me, Party::Others].iter().any(|party| same_name(party.name(), &record.title))
    {
        return Err(Refusal::NameOfNobody(excerpt(&record.title)).into());
    }
    if record.kind().is_named()
        && by_name(db, record.kind(), &record.title)?.is_some_and(|other| other.id != record.id)
    {
        return Err(VaultError::NameTaken(excerpt(&record.title)));
    }
    Ok(())
}
