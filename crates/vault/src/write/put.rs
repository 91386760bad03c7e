use uuid::Uuid;

use super::Write;
use crate::document::{self, Document, Entry, Fields, Heads, State};
use crate::tables::Source;
use crate::undo::journal::Change;
use crate::{Area, Result, erasing, records, tables};

impl Write<'_> {
    /// Creates, edits or revives an entry. One that is already so is left alone.
    pub fn put(&mut self, entry: Entry) -> Result<()> {
        let mut fields = entry.to_fields()?;
        let Some(mut doc) = document::load(self.db, entry.id())? else {
            if matches!(&entry, Entry::Record(record) if records::bill_behind(self.db, record.id)?.is_some())
            {
                return Err(qilife_domain::Refusal::EditTheBill.into());
            }
            if matches!(&entry, Entry::Record(record) if record.is_settlement()) {
                // Left out, "paid" would lose silently to another device's "forgiven".
                fields.entry("nature".into()).or_insert_with(|| document::EMPTY.into());
            }
            return match entry {
                _ if !erasing::is_erased(self.db, entry.id())? => {
                    self.save(Document::create(entry.id(), &fields)?, Heads::new(), &entry, true)
                }
                // The accept that would teach it again goes on without.
                Entry::Lesson(_) => Ok(()),
                _ => Err(qilife_domain::Refusal::Erased.into()),
            };
        };
        // Compared as this version reads them, so that fields it does not know are not cleared.
        let state = doc.state()?;
        let old = Entry::from_fields(&state.fields)?;
        let known = old.to_fields()?;
        if state.live && known == fields {
            return Ok(());
        }
        self.replace(doc, &old, &known, &State { fields, live: true })
    }

    /// Deletes or restores an entry, leaving its fields as they are.
    pub fn set_live(&mut self, id: Uuid, live: bool) -> Result<()> {
        let Some(mut doc) = document::load(self.db, id)? else { return Ok(()) };
        let state = doc.state()?;
        if state.live == live {
            return Ok(());
        }
        self.change(doc, &state.fields, &State { live, ..state.clone() })
    }

    pub fn change(&mut self, mut doc: Document, from: &Fields, to: &State) -> Result<()> {
        let old = Entry::from_fields(&doc.state()?.fields)?;
        self.replace(doc, &old, from, to)
    }

    fn replace(&mut self, mut doc: Document, old: &Entry, from: &Fields, to: &State) -> Result<()> {
        // An edit can change its kind.
        self.announce_in([Area::of(old.kind())]);
        let before = doc.heads();
        doc.change(from, to, self.stamp)?;
        let entry = Entry::from_fields(&doc.state()?.fields)?;
        tables::make_way(self.db, old, &entry)?;
        self.save(doc, before, &entry, to.live)
    }

    /// Writes `entry` so that it ends the disputes in `fields`, also where it keeps the value that was shown.
    pub fn decide(&mut self, entry: Entry, fields: &[String]) -> Result<()> {
        let Some(mut doc) = document::load(self.db, entry.id())? else { return Ok(()) };
        let mut from = Entry::from_fields(&doc.state()?.fields)?.to_fields()?;
        from.extend(fields.iter().map(|field| (field.clone(), String::new())));
        self.change(doc, &from, &State { fields: entry.to_fields()?, live: true })
    }

    /// Puts a document's fields back in dispute.
    pub fn dispute_again(&mut self, mut doc: Document, disputed: &document::Disputed) -> Result<()> {
        let (before, old) = (doc.heads(), Entry::from_fields(&doc.state()?.fields)?);
        doc.dispute_again(disputed, self.stamp)?;
        let entry = Entry::from_fields(&doc.state()?.fields)?;
        tables::make_way(self.db, &old, &entry)?;
        self.save(doc, before, &entry, true)
    }

    pub fn save(&mut self, mut doc: Document, before: Heads, entry: &Entry, live: bool) -> Result<()> {
        let number = document::save(self.db, &mut doc, entry, live)?;
        let is_new = before.is_empty();
        tables::project(self.db, &mut doc, Source { number, entry, live, is_new })?;
        self.changes.push(Change { part: self.part, document: entry.id(), before, after: doc.heads() });
        self.announce_in([Area::of(entry.kind())]);
        self.writes.count_document(entry.kind(), is_new);
        if let Entry::Erasure(erasure) = entry { erasing::apply(self, erasure) } else { Ok(()) }
    }
}
