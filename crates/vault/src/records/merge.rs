//! Making one person, thread, bucket or account of two.

use qilife_domain::{
    Account, Body, Draft, Interpreter, Person, Record, RecordId, Refusal, excerpt, same_name,
};
use rusqlite::Connection;

use super::{any, dependants, existing, follow, live};
use crate::document::Entry;
use crate::write::Write;
use crate::{Cause, Owner, Result};

impl Owner {
    /// Moves all that `from` has to `into`. A person then also answers to that name. One undo parts them.
    pub fn merge(&mut self, from: RecordId, into: RecordId) -> Result<String> {
        self.transact(Cause::Merge, |write| {
            let (gone, mut kept) = (existing(write.db, from)?, existing(write.db, into)?);
            if from == into || gone.kind() != kept.kind() || !gone.kind().is_named() {
                return Err(Refusal::NotTwoPeople.into());
            }
            let joined = |a: Option<String>, b: &Option<String>| {
                a.into_iter().chain(b.clone()).reduce(|a, b| format!("{a}\n\n{b}"))
            };
            match (&gone.body, &mut kept.body) {
                (Body::Person(old), Body::Person(new)) => {
                    add_new(&mut new.aliases, gone.names().filter(|name| !same_name(name, &kept.title)));
                    add_new(&mut new.groups, old.groups.iter().map(String::as_str));
                    new.notes = joined(new.notes.take(), &old.notes);
                }
                (Body::Thread(old), Body::Thread(new)) => new.notes = joined(new.notes.take(), &old.notes),
                (Body::Account(old), Body::Account(new)) => {
                    add_new(&mut new.aliases, gone.names().filter(|name| !same_name(name, &kept.title)));
                    (new.digits, new.opening) =
                        (new.digits.take().or(old.digits.clone()), new.opening.or(old.opening));
                }
                _ => {}
            }
            let label = format!("Merged “{}” into “{}”", excerpt(&gone.title), excerpt(&kept.title));
            write.undoable_on(into.0, label.clone());
            follow::lessons(write, &gone, &kept.title)?;
            // The others are read again, which also finds the debts that the two now share.
            let is_kept_as_it_is =
                |draft: &Draft| draft.is_touched() || draft.interpreter != Interpreter::BuiltIn;
            follow::waiting_drafts(write, &gone, &kept.title, is_kept_as_it_is)?;
            write.put(Entry::Record(kept))?;
            hand_over(write, from, into)?;
            Ok(label)
        })
    }
}

/// Gives `into` every record that names `from`, who is then deleted.
pub(crate) fn hand_over(write: &mut Write<'_>, from: RecordId, into: RecordId) -> Result<()> {
    for id in dependants(write.db, from)? {
        let mut record = existing(write.db, id)?;
        if record.people.contains(&into) {
            record.people.retain(|&person| person != from);
        }
        record.people_mut().into_iter().filter(|person| **person == from).for_each(|person| *person = into);
        let moved = |place: Option<RecordId>| place.map(|place| if place == from { into } else { place });
        record.accounts_mut().for_each(|account| *account = moved(*account));
        let record = Record { thread: moved(record.thread), bucket: moved(record.bucket), ..record };
        write.put(Entry::Record(record.clone()))?;
        super::offer::follow(write, &record, false)?;
    }
    let (mut gone, _) = any(write.db, from)?;
    if let Body::Person(Person { merged_into, .. }) | Body::Account(Account { merged_into, .. }) =
        &mut gone.body
    {
        *merged_into = Some(into);
    }
    write.put(Entry::Record(gone))?;
    write.set_live(from.0, false)
}

/// The people of a deleted record who have since been merged, each with who they are now.
pub(super) fn since(db: &Connection, record: &Record) -> Result<Vec<(RecordId, RecordId)>> {
    let mut merged = Vec::new();
    for &person in &record.people {
        let mut seen = vec![person];
        while let Some(&last) = seen.last()
            && let (Record { body: Body::Person(Person { merged_into: Some(next), .. }), .. }, false) =
                any(db, last)?
            && !seen.contains(&next)
        {
            seen.push(next);
        }
        let now = seen.pop().filter(|&now| now != person).map(|now| live(db, now)).transpose()?.flatten();
        merged.extend(now.map(|now| (person, now.id)));
    }
    Ok(merged)
}

fn add_new<'a>(names: &mut Vec<String>, more: impl Iterator<Item = &'a str>) {
    for name in more {
        if !names.iter().any(|known| same_name(known, name)) {
            names.push(name.into());
        }
    }
}
