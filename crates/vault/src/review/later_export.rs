//! An update from a later export. Of a group, it says all of a record anew or deletes it. Of tasks, it changes
//! only the fields that it has evidence for, so that the owner's own edits stay.

use qilife_domain::{Edit, Field, Item, ItemKind, Record, RecordId, Refusal, excerpt};
use rusqlite::Connection;

use crate::Result;
use crate::document::Entry;
use crate::records::{self, Author};
use crate::tables::read;
use crate::write::Write;

/// Returns the record that now stands for the row, or the one that was deleted. A new one gets `id`.
pub(super) fn apply(
    write: &mut Write<'_>,
    author: &mut Author,
    update: &Item,
    id: RecordId,
) -> Result<RecordId> {
    let target = update
        .target_id
        .ok_or_else(|| Refusal::Missing { title: excerpt(&update.title), field: Field::Target })?;
    if update.becomes == Some(ItemKind::Action) {
        let (mut action, item) =
            (records::open_occurrence(write.db, target)?, Item { kind: ItemKind::Action, ..update.clone() });
        if update.deletes {
            return write.set_live(action.id.0, false).map(|()| action.id);
        }
        let (was, mut edits) = (action.to_item(&Default::default()), Vec::new());
        // The other tool's day is where its repeat has got to, and no exception to it. So the repeat begins again.
        if was.rrule.is_some() && item.date.is_some() && item.evidence.contains_key(&Field::Date) {
            action = records::revise(write, author, &action, vec![Edit::Rrule(None)])?;
            edits = was.edits_of(Field::Rrule, author.zone);
        }
        edits.extend(item.evidence.keys().flat_map(|&field| item.edits_of(field, author.zone)));
        let revised = records::revise(write, author, &action, edits)?;
        if update.is_event {
            write.put(Entry::Record(revised.clone().caught_up(author.now())))?;
        }
        return Ok(revised.id);
    }
    let (mut old, mut own) = (of_one_row(write.db, target)?, target);
    if let Some(kind) = update.becomes {
        let item = Item { kind, target: None, target_id: None, becomes: None, ..update.clone() };
        let is_alike = |record: &Record| {
            let was = record.to_item(&Default::default());
            (was.kind, was.is_third_party()) == (kind, item.is_third_party())
                || (was.kind, kind) == (ItemKind::Transaction, ItemKind::Bill)
        };
        own = match old.iter().position(is_alike) {
            Some(at) => records::revise(write, author, &old.remove(at), edits(item))?.id,
            None => {
                let filing = author.file(write, &item, id)?;
                write.put(Entry::Record(Record::from_item(&item, filing)?)).map(|()| id)?
            }
        };
    }
    old.iter().try_for_each(|record| write.set_live(record.id.0, false))?;
    Ok(own)
}

/// Version 0.1.0 made several records of one row.
fn of_one_row(db: &Connection, record: RecordId) -> Result<Vec<Record>> {
    let sql = "SELECT target_id FROM links WHERE source_id = ?1 AND relationship = 'created_from'
               AND target_type NOT IN ('people', 'threads', 'buckets', 'accounts', 'notes')";
    let ids = match records::any(db, record)?.0.origin {
        Some(origin) => {
            read::all(db, sql, [origin.capture.to_string()], |row| row.required("target_id").map(RecordId))?
        }
        None => vec![record],
    };
    ids.into_iter().filter_map(|id| records::live(db, id).transpose()).collect()
}

/// The category and the bucket stay as the owner has them.
fn edits(item: Item) -> Vec<Edit> {
    let mut edits = vec![Edit::Kind(item.kind), Edit::Amount(item.money), Edit::Date(item.date)];
    let (from, to) = item.sides();
    edits.extend(match item.split {
        Some(split) => [Edit::Split(split), Edit::Nature(item.nature)],
        None => [Edit::From(from), Edit::To(to)],
    });
    edits.extend([Edit::Title(item.title), Edit::Thread(item.thread)]);
    edits
}
