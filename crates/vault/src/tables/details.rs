//! The tables that spell out parts of a document for SQL: steps, labels, readiness, questions, jobs and attachments.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use qilife_domain::{
    Asked, Attachment, Confidence, Evidence, Field, ItemKey, Job, Readiness, Record, label_key,
};
use rusqlite::{Connection, Params};

use super::{Source, instant};
use crate::Result;
use crate::document::Entry;

pub(super) const TABLES: [&str; 6] =
    ["action_steps", "action_labels", "task_ai_completion", "task_ai_questions", "jobs", "attachments"];

struct Details<'a> {
    db: &'a Connection,
    document: String,
}

pub(super) fn project(db: &Connection, source: Source<'_>) -> Result<()> {
    let Source { entry, live, .. } = source;
    let details = Details { db, document: entry.id().to_string() };
    let own: &[&str] = match entry {
        Entry::Capture(_) => &["attachments"],
        Entry::Draft(_) => &["task_ai_completion", "task_ai_questions"],
        Entry::Record(record) if record.action().is_some() => &TABLES,
        _ => &[],
    };
    own.iter().try_for_each(|table| source.clear(db, table, "document_id = ?1"))?;
    match entry {
        _ if !live => Ok(()),
        Entry::Capture(capture) => details.attachments(&capture.attachments),
        Entry::Draft(draft) => {
            for (card, state) in draft.readiness_of_each() {
                let completed_at = draft.completed_at(card);
                details.completion(
                    Some(card.key),
                    state,
                    card.item.confidence(),
                    &card.item.evidence,
                    completed_at,
                )?;
            }
            details.questions(draft.asked())
        }
        Entry::Record(record) => {
            for (position, step) in
                (1_u32..).zip(record.action().into_iter().flat_map(|action| &action.steps))
            {
                let row = (&details.document, position, &step.title, step.done);
                details.execute("INSERT INTO action_steps VALUES (?, ?, ?, ?)", row)?;
            }
            for label in record.action().into_iter().flat_map(|action| &action.labels) {
                let row = (&details.document, label_key(label), label);
                details.execute("INSERT OR IGNORE INTO action_labels VALUES (?, ?, ?)", row)?;
            }
            record.job().map_or(Ok(()), |job| details.job(record, job))
        }
        Entry::Lesson(_)
        | Entry::Category(_)
        | Entry::SavedFilter(_)
        | Entry::Dismissal(_)
        | Entry::Profile(_)
        | Entry::HomeCurrency(_)
        | Entry::Erasure(_) => Ok(()),
    }
}

impl Details<'_> {
    fn execute(&self, sql: &str, params: impl Params) -> Result<()> {
        self.db.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }

    fn job(&self, record: &Record, job: &Job) -> Result<()> {
        let escrow = job.escrow;
        self.execute(
            "INSERT INTO jobs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                &self.document,
                &job.terms.scope,
                &job.terms.proof,
                escrow.map(|escrow| <&str>::from(escrow.state)),
                escrow.map(|escrow| escrow.amount.currency().code()),
                escrow.map(|escrow| escrow.amount.minor()),
                escrow.map(|escrow| escrow.paid.minor()),
                escrow.map(|escrow| escrow.returned().minor()),
                escrow.map(|escrow| instant(escrow.funded_at)),
                job.live.map(|live| instant(live.since)),
            ),
        )?;
        self.completion(
            None,
            job.readiness(),
            job.terms.confidence(),
            &job.terms.evidence,
            job.completed_at,
        )?;
        self.questions(job.asked(record.id))?;
        job.proofs.iter().try_for_each(|proof| self.attachments(&proof.attachments))
    }

    fn completion(
        &self,
        item: Option<ItemKey>,
        state: Readiness,
        score: Confidence,
        evidence: &BTreeMap<Field, Evidence>,
        completed_at: Option<DateTime<Utc>>,
    ) -> Result<()> {
        let auto_filled: Vec<_> = evidence
            .iter()
            .filter(|(_, evidence)| evidence.is_auto_filled())
            .map(|(field, _)| field)
            .collect();
        let (item, state, auto_filled) =
            (item.map(|key| key.0), <&str>::from(state), serde_json::to_string(&auto_filled)?);
        let row = (&self.document, item, state, score.percent(), auto_filled, completed_at.map(instant));
        self.execute("INSERT INTO task_ai_completion VALUES (?, ?, ?, ?, ?, ?)", row)
    }

    fn questions(&self, all: Vec<Asked<'_>>) -> Result<()> {
        all.into_iter().try_for_each(|Asked { question, at, answer }| {
            self.execute(
                "INSERT INTO task_ai_questions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (
                    question.id.map(|id| id.0.to_string()),
                    &self.document,
                    question.item.map(|key| key.0),
                    question.field.to_string(),
                    <&str>::from(question.kind),
                    answer.map_or(&question.question, |answer| &answer.question),
                    at.map(instant),
                    answer.map(|answer| &answer.text),
                    answer.map(|answer| instant(answer.at)),
                    answer.map(|answer| answer.before.percent()),
                    answer.map(|answer| answer.after.percent()),
                ),
            )
        })
    }

    fn attachments(&self, all: &[Attachment]) -> Result<()> {
        all.iter().try_for_each(|Attachment { name, size, sha256, .. }| {
            self.execute(
                "INSERT OR IGNORE INTO attachments VALUES (?, ?, ?, ?)",
                (&self.document, sha256, name, *size as i64),
            )
        })
    }
}
