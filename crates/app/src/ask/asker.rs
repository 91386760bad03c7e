//! What every answer works from.

use qilife_domain::{Body, Record, RecordKind, Stage, likeness};
use qilife_vault::Page;

use super::period::Period;
use crate::settings::Home;
use crate::{Engine, Result};

/// An answer counts every record, and lists this many.
pub(super) const MOST_RECORDS: usize = 500;

/// A sentence, and the records that it was computed from.
pub(crate) struct Answer {
    pub text: String,
    pub records: Vec<Record>,
}

pub(super) struct Asker<'a> {
    pub engine: &'a Engine,
    pub home: Home,
    /// What stood for `*`, less the period.
    pub rest: Vec<&'a str>,
    pub period: Option<Period>,
}

impl Asker<'_> {
    /// The words of the rest that say what it is about.
    pub(super) fn topic(&self) -> Vec<String> {
        likeness::words(&self.rest.join(" ")).collect()
    }

    /// The one person, thread or bucket that the rest names: by its whole name, or else by part.
    pub(super) fn subject(&self, kinds: &[RecordKind]) -> Result<Option<Record>> {
        let (topic, mut whole, mut partly) = (self.topic(), Vec::new(), Vec::new());
        for &kind in kinds.iter().filter(|_| !topic.is_empty()) {
            for record in self.engine.vault.records(kind, Page::ALL)? {
                let names: Vec<Vec<_>> = record.names().map(|name| likeness::words(name).collect()).collect();
                if names.contains(&topic) {
                    whole.push(record);
                } else if names.iter().any(|name| topic.iter().all(|word| name.contains(word))) {
                    partly.push(record);
                }
            }
        }
        // Of two moves, the one that is meant is the one that is not over.
        let is_over =
            |record: &Record| matches!(&record.body, Body::Thread(thread) if thread.stage == Stage::Done);
        if !partly.iter().all(is_over) {
            partly.retain(|record| !is_over(record));
            whole.retain(|record| !is_over(record));
        }
        Ok(whole.into_iter().next().or(partly.pop().filter(|_| partly.is_empty())))
    }
}
