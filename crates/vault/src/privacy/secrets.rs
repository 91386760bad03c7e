//! What is private: all that a private capture made or changed, and all that could be worked out from that.

use std::collections::HashSet;

use qilife_domain::{Body, CaptureId, Person, Record, RecordId, RecordKind};
use rusqlite::Connection;

use crate::document::Entry;
use crate::tables::read;
use crate::{Result, document, records};

#[derive(Default)]
pub(crate) struct Secrets {
    captures: HashSet<CaptureId>,
    records: HashSet<RecordId>,
    /// The people with whom some money is private. Any repayment with them could give it away, since a
    /// settlement is the sum of all that was owed.
    accounts: HashSet<RecordId>,
    /// The people who are not private, and got other names or groups in private.
    renamed: HashSet<RecordId>,
    /// The threads in which some money is private.
    tabs: HashSet<RecordId>,
}

impl Secrets {
    pub fn load(db: &Connection) -> Result<Self> {
        let captures = read::all(db, "SELECT id FROM qibits WHERE private", [], |row| {
            row.required("id").map(CaptureId)
        })?;
        let mut secrets = Self { captures: captures.into_iter().collect(), ..Self::default() };
        for id in
            read::all(db, include_str!("private_records.sql"), [], |row| row.required("id").map(RecordId))?
        {
            secrets.add(db, &records::any(db, id)?.0)?;
        }

        Ok(secrets)
    }

    fn add(&mut self, db: &Connection, record: &Record) -> Result<()> {
        let was_known = record.origin.is_none_or(|origin| !self.captures.contains(&origin.capture));
        if record.kind().is_named() && was_known && !was_kept(db, record.id)? {
            self.renamed.insert(record.id);
            return Ok(());
        }
        self.records.insert(record.id);
        // Through circles and the plan, money in a tab bears on what every member owes and pays.
        if let Some(thread) =
            record.thread.filter(|_| record.kind().is_money()).filter(|&thread| self.tabs.insert(thread))
        {
            let sql = "SELECT person_id FROM tab_balances WHERE thread_id = ?1";
            self.accounts.extend(read::all(db, sql, [thread.to_string()], |row| {
                row.required("person_id").map(RecordId)
            })?);
        }
        match &record.body {
            Body::Action(_) => {
                self.records.extend(
                    record.series().map(|series| series.first).into_iter().chain([record.id.payment()]),
                );
                self.captures.insert(record.id.offer());
            }
            Body::Transaction(_) => {
                records::shares(db, record.id)?.iter().try_for_each(|share| self.add(db, share))?
            }
            Body::Bill(_) | Body::ThirdPartyDebt(_) | Body::ThirdPartyRepayment(_) => {
                self.records.extend(record.people.iter().map(|&person| record.id.share(person)));
                // Also whoever was in it before, since a settlement with them may have counted it.
                for change in document::load(db, record.id.0)?
                    .map(|mut doc| doc.history())
                    .transpose()?
                    .unwrap_or_default()
                {
                    if let Entry::Record(earlier) = Entry::from_fields(&change.state.fields)? {
                        earlier.people.iter().try_for_each(|&person| {
                            merged(db, person).map(|all| self.accounts.extend(all))
                        })?;
                    }
                }
            }
            Body::Obligation(_) | Body::Repayment(_) => {
                // Also whoever it was with before, since a settlement with them may have counted it.
                let mut people: HashSet<_> = record.people.iter().copied().collect();
                for change in document::load(db, record.id.0)?
                    .map(|mut doc| doc.history())
                    .transpose()?
                    .unwrap_or_default()
                {
                    let earlier = change
                        .state
                        .fields
                        .get("people")
                        .map(|json| serde_json::from_str::<Vec<RecordId>>(json));
                    people.extend(earlier.transpose()?.into_iter().flatten());
                }
                for person in people {
                    self.accounts.extend(merged(db, person)?);
                }
            }
            Body::Person(_) => self.renamed.extend(merged(db, record.id)?),
            Body::Note | Body::Thread(_) | Body::Bucket(_) | Body::Account(_) | Body::Budget(_) => {}
        }
        Ok(())
    }

    /// The records that are private in their own right, and the repayments and implied debts that are through them.
    pub fn all(&self, db: &Connection) -> Result<Vec<RecordId>> {
        let sql = "SELECT id FROM repayments WHERE person_id = ?1 UNION ALL SELECT id FROM third_party_repayments WHERE ?1 IN (from_id, to_id)
            UNION ALL SELECT id FROM obligations WHERE person_id = ?1 AND implied_by IS NOT NULL";
        let mut all = Vec::from_iter(self.records.iter().copied());
        for person in &self.accounts {
            all.extend(read::all(db, sql, [person.to_string()], |row| row.required("id").map(RecordId))?);
        }
        all.sort_unstable();
        all.dedup();
        Ok(all)
    }

    pub fn has(&self, record: &Record) -> bool {
        let is_of_secret_account = || record.people.iter().any(|&person| self.has_account(person));
        self.records.contains(&record.id)
            || record.origin.is_some_and(|origin| self.captures.contains(&origin.capture))
            || record.series().is_some_and(|series| self.records.contains(&series.first))
            || (record.kind().shown() == RecordKind::Repayment && is_of_secret_account())
            || matches!(&record.body, Body::Obligation(debt) if debt.implied_by.is_some() && is_of_secret_account())
    }

    pub fn has_tab(&self, thread: RecordId) -> bool {
        self.tabs.contains(&thread)
    }

    pub fn has_account(&self, person: RecordId) -> bool {
        self.accounts.contains(&person)
    }

    pub fn has_other_names_of(&self, person: RecordId) -> bool {
        self.renamed.contains(&person)
    }
}

/// A person, and each that they have since been merged into.
fn merged(db: &Connection, person: RecordId) -> Result<Vec<RecordId>> {
    let mut all = vec![RecordId(crate::erasing::successor(db, person.0)?)];
    while let Some(&last) = all.last()
        && records::kind_of(db, last)?.is_some()
        && let Body::Person(Person { merged_into: Some(next), .. }) = records::any(db, last)?.0.body
        && !all.contains(&next)
    {
        all.push(next);
    }
    Ok(all)
}

/// Whether it was private when the capture that made it was erased.
fn was_kept(db: &Connection, id: RecordId) -> Result<bool> {
    Ok(db.prepare_cached("SELECT 1 FROM erasures WHERE instr(private, ?1)")?.exists([id.to_string()])?)
}
