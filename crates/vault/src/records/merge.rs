//! Making one person of two.

use qilife_domain::{Body, Lesson, Record, RecordId, Refusal, Subject, excerpt, same_name};

use super::{dependants, existing};
use crate::document::Entry;
use crate::{Cause, Owner, Result, lessons};

impl Owner {
    /// Moves all that `from` has to `into`, who then also answers to that name. One undo parts them.
    pub fn merge(&mut self, from: RecordId, into: RecordId) -> Result<String> {
        self.transact(Cause::Merge, |write| {
            let (gone, mut kept) = (existing(write.db, from)?, existing(write.db, into)?);
            let (Body::Person(old), Body::Person(new), false) = (&gone.body, &mut kept.body, from == into)
            else {
                return Err(Refusal::NotTwoPeople.into());
            };
            let other_names = [&gone.title].into_iter().chain(&old.aliases);
            add_new(&mut new.aliases, other_names.filter(|name| !same_name(name, &kept.title)));
            add_new(&mut new.groups, &old.groups);
            new.notes = [new.notes.take(), old.notes.clone()]
                .into_iter()
                .flatten()
                .reduce(|a, b| format!("{a}\n\n{b}"));

            let label = format!("Merged “{}” into “{}”", excerpt(&gone.title), excerpt(&kept.title));
            write.undoable_on(into.0, label.clone());
            for id in dependants(write.db, from)? {
                let record = existing(write.db, id)?;
                let is_there = record.people.contains(&into);
                let others = record.people.iter().filter(|&&person| person != from || !is_there);
                let people = others.map(|&person| if person == from { into } else { person }).collect();
                write.put(Entry::Record(Record { people, ..record }))?;
            }
            for lesson in lessons::all(write.db)? {
                if lesson.about == Subject::Person && same_name(&lesson.means, &gone.title) {
                    write.put(Entry::Lesson(Lesson { means: kept.title.clone(), ..lesson }))?;
                }
            }
            write.put(Entry::Record(kept))?;
            write.set_live(from.0, false)?;
            Ok(label)
        })
    }
}

fn add_new<'a>(names: &mut Vec<String>, more: impl IntoIterator<Item = &'a String>) {
    for name in more {
        if !names.iter().any(|known| same_name(known, name)) {
            names.push(name.clone());
        }
    }
}
