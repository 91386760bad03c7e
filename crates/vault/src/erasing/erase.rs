//! The owner's decision to erase.

use std::collections::BTreeMap;

use qilife_domain::{
    Body, Bucket, Field, Person, Record, RecordId, RecordKind, Refusal, Stage, Thread, excerpt,
};
use uuid::Uuid;

use super::plan::{Keep, plan};
use super::{Erasure, derived, keep, quotes};
use crate::document::{self, Entry};
use crate::write::Write;
use crate::{Cause, Owner, Result, VaultError, records};

/// What a record shows in place of an erased person, thread or bucket that another device went on using.
const STAND_IN: &str = "Erased name";

impl Owner {
    /// Erases what [`Self::plan_erasing`] lists. `titles` are new ones for records that are kept. It
    /// returns the id that each of those now has. Once the erasure is committed, a scrub that is cut off
    /// or fails is finished when the vault is next opened.
    pub fn erase(
        &mut self,
        id: Uuid,
        keep: Keep,
        titles: &[(RecordId, String)],
    ) -> Result<BTreeMap<RecordId, RecordId>> {
        let kept = self.transact(Cause::Erase, |write| erase(write, id, keep, titles))?;
        self.scrub().map_err(|cause| VaultError::NotScrubbed(cause.into()))?;
        Ok(kept)
    }
}

fn erase(
    write: &mut Write<'_>,
    id: Uuid,
    keep: Keep,
    titles: &[(RecordId, String)],
) -> Result<BTreeMap<RecordId, RecordId>> {
    let _no_job = write.refuse_during_job()?;
    let plan = plan(write.db, id, keep)?;
    if let Some((id, _)) = titles.iter().find(|(id, _)| plan.kept.iter().all(|kept| kept.id != *id)) {
        return Err(VaultError::NotFound { wanted: "kept record", part: id.to_string() });
    }
    let phrases = quotes::phrases(write.db, &plan.documents)?;

    let names = plan.records.iter().filter(|record| record.kind().is_named());
    let mut next = keep::successors(plan.kept.iter().chain(names.clone()));
    for name in names {
        if records::live(write.db, name.id)?.is_some() && name.kind() != RecordKind::Person {
            records::delete(write, name)?;
        }
        write.put(Entry::Record(stand_in(name)))?;
        write.set_live(name.id.successor().0, false)?;
    }
    let mut seen = Vec::new();
    for record in &plan.kept {
        let title = titles
            .iter()
            .find(|(id, _)| *id == record.id)
            .map_or(record.title.as_str(), |(_, title)| title.trim());
        if title.is_empty() {
            return Err(Refusal::Missing { title: excerpt(&record.title), field: Field::Title }.into());
        }
        write.put(Entry::Record(keep::anew(record, title, &next, &plan.documents)))?;
        seen.push((
            record.id.0,
            document::load(write.db, record.id.0)?
                .iter_mut()
                .flat_map(|doc| doc.change_hashes())
                .map(|hash| hash.to_string())
                .collect(),
        ));
    }
    // Another device may be keeping what this one erases.
    let mut documents: Vec<_> = plan.documents.keys().copied().collect();
    for record in plan.records.iter().filter(|record| !record.kind().is_named()) {
        documents.extend(records::live(write.db, record.id)?.map(|_| record.id.successor().0));
    }

    let erasure = Erasure {
        documents,
        keeps: keep == Keep::Records || !plan.kept.is_empty(),
        retitles: !titles.is_empty(),
        seen,
        files: plan
            .documents
            .values()
            .flatten()
            .flat_map(derived::attachments)
            .map(|file| file.sha256.clone())
            .collect(),
        successors: next.iter().map(|(old, new)| (old.0, new.0)).collect(),
        private: Vec::new(),
        spared: plan.spared.clone(),
        id: Uuid::nil(),
    };
    write.put(erasure.sealed()?)?;
    quotes::replace_drafts(write, phrases)?;
    next.retain(|old, _| plan.kept.iter().any(|kept| kept.id == *old));
    Ok(next)
}

fn stand_in(name: &Record) -> Record {
    let body = match name.body {
        Body::Person(_) => {
            Body::Person(Person { aliases: Vec::new(), groups: Vec::new(), notes: None, merged_into: None })
        }
        Body::Thread(_) => {
            Body::Thread(Thread { stage: Stage::default(), apart: false, pinned: false, notes: None })
        }
        Body::Account(ref account) => Body::Account(qilife_domain::Account::new(account.currency)),
        _ => Body::Bucket(Bucket { purpose: String::new(), apart: false }),
    };
    Record {
        id: name.id.successor(),
        title: STAND_IN.into(),
        origin: None,
        bucket: None,
        body,
        ..name.clone()
    }
}
