//! Writing one accepted item into the ledger.

use qilife_domain::{
    Body, Capture, Card, Draft, Edit, Field, Filing, Item, ItemKey, ItemKind, Origin, Record, RecordId,
    RecordKind, Refusal, Step, debts, excerpt, likeness,
};
use rusqlite::Connection;

use super::settled_debt;
use crate::document::Entry;
use crate::records::{self, Author};
use crate::tables::read;
use crate::write::Write;
use crate::{Result, tabs};

/// It looks at every item, so it is made once for them all.
pub(super) fn author(capture: &Capture, draft: &Draft) -> Author {
    let origin = Origin { capture: capture.id, draft: draft.id };
    let mut author = Author::new(Some(origin), capture.written_at, capture.zone);
    author.names_from = Some(draft.names_from());
    author.offers_payments = !draft.cards().any(|card| card.item.kind.is_money());
    author
}

/// Returns what was written or changed, the item's own record first.
pub(super) fn item(
    write: &mut Write<'_>,
    mut author: Author,
    capture: &Capture,
    draft: &Draft,
    key: ItemKey,
) -> Result<Vec<RecordId>> {
    let Card { item, edited, .. } = draft.card(key)?;
    let own = match item.kind {
        ItemKind::Update if item.becomes.is_some() || item.deletes => {
            super::later_export::apply(write, &mut author, item, draft.id.record(key))?
        }
        ItemKind::Update => {
            let target = target(write.db, item)?;
            records::revise(write, &mut author, &target, changes(item, &target))?.id
        }
        ItemKind::Account => {
            let id = author.named(write, item)?;
            let statement = capture.import.as_ref().and_then(|import| import.statement.as_ref());
            statement.map_or(Ok(()), |statement| crate::accounts::adopt(write, statement, id)).map(|()| id)?
        }
        ItemKind::Person | ItemKind::Thread | ItemKind::Bucket => {
            let id = author.named(write, item)?;
            let named = records::existing(write.db, id)?;
            records::revise(write, &mut author, &named, additions(&named, item))?.id
        }
        _ => {
            let filing = author.file(write, item, draft.id.record(key))?;
            let bill = draft.bill_of(key);
            let filing = Filing { bill: bill.map(|bill| draft.id.record(bill)), ..filing };
            let mut record = tabs::filed_in_its_tab(write.db, Record::from_item(item, filing.clone())?)?;
            if item.is_event {
                record = record.caught_up(author.now());
            }
            direct_to_named_debt(write.db, &mut record, item)?;
            if let Some(bill) = bill {
                // An amount that the owner gave it stays.
                let billed = draft.card(bill)?.item.money.filter(|_| item.ways.is_some() || !edited);
                records::loose_shares::catch_up(write.db, &mut record, billed)?;
                if edited {
                    records::loose_shares::ensure_within_bill(write.db, &record)?;
                }
            }
            if settled_debt::is_needed(write.db, draft, key)? {
                let filing = Filing { id: draft.id.settled_debt(key), implied_by: Some(record.id), ..filing };
                let debt = Record::from_item(&item.implied_debt(), filing)?;
                author.made.push(debt.id);
                write.put(Entry::Record(debt))?;
            }
            write.put(Entry::Record(record.clone()))?;
            for debt in record.my_debts().iter().chain([&record]) {
                records::implied::replace(write, settled_debt::stood_in_for(write.db, debt, key)?, debt)?;
            }
            records::offer::follow(write, &record, false)?;
            draft.id.record(key)
        }
    };
    Ok([own].into_iter().chain(author.made.into_iter().filter(|&id| id != own)).collect())
}

/// `Priya paid me 25 toward dinner` goes to the dinner, when only one of her open debts is called so.
fn direct_to_named_debt(db: &Connection, record: &mut Record, item: &Item) -> Result<()> {
    let (Body::Repayment(repayment), &[person]) = (&mut record.body, &record.people[..]) else {
        return Ok(());
    };
    // An import names no debt by its words, and a long tab would be gone through for each of its rows.
    if item.write_debt == Some(false) && item.thread.is_some() {
        return Ok(());
    }
    let name = item.people.join(" ");
    let words: Vec<_> = likeness::words(&record.title)
        .filter(|word| likeness::words(&name).all(|own| own != *word))
        .collect();
    let mut open = records::outstanding(db, Some(person))?;
    open.retain(|debt| {
        !debt.overpaid
            && record.thread.is_none_or(|thread| debt.thread == Some(thread))
            && debts::settles(&repayment.claim, &debt.remaining)
            && likeness::words(&debt.title).any(|word| words.contains(&word))
    });
    if let [only] = &open[..] {
        repayment.toward = Some(only.id);
    }
    Ok(())
}

/// What a person or thread item says beyond the name, added to the record that has that name.
fn additions(named: &Record, item: &Item) -> Vec<Edit> {
    let had = named.to_item(&Default::default());
    let with = |old: &[String], new: &[String]| {
        old.iter().chain(new.iter().filter(|name| !old.contains(name))).cloned().collect()
    };
    let mut edits =
        vec![Edit::Aliases(with(&had.aliases, &item.aliases)), Edit::Groups(with(&had.groups, &item.groups))];
    edits.extend(item.bucket.clone().map(|bucket| Edit::Bucket(Some(bucket))));
    edits
}

fn target(db: &Connection, update: &Item) -> Result<Record> {
    let by_id = update.target_id.map(|id| records::live(db, id)).transpose()?.flatten();
    let by_title = "WHERE title = ?1 COLLATE NOCASE AND done = 0 ORDER BY turn LIMIT 1";
    let found = match by_id {
        Some(record) => Some(record),
        None => read::records(db, RecordKind::Action, by_title, [&update.target])?.pop(),
    };
    Ok(found.ok_or_else(|| Refusal::Missing { title: excerpt(&update.title), field: Field::Target })?)
}

/// An update changes only what it names, so `move it to monday` keeps the time of day.
fn changes(update: &Item, target: &Record) -> Vec<Edit> {
    let has_end = update.end_date.is_some() || update.end_time.is_some();
    let rescheduled = [
        update.date.map(|date| Edit::Date(Some(date))),
        update.time.map(|time| Edit::Time(Some(time))),
        has_end.then_some(Edit::End(update.end_date, update.end_time)),
        update.pin.map(|pin| Edit::Zone(Some(pin))),
    ];
    let mut edits = if update.done { vec![Some(Edit::Done(true))] } else { rescheduled.to_vec() };
    edits.push(update.money.map(|money| Edit::Amount(Some(money))));
    if let Some(action) = target.action().filter(|_| !update.steps.is_empty()) {
        edits.push(Some(Edit::Steps(Step::changed(&action.steps, &update.steps))));
    }
    edits.into_iter().flatten().collect()
}
