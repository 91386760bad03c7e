//! The owner's work on jobs. Each move is one transaction and one undo step.

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use qilife_domain::{
    Answer, Body, Claim, Direction, Edit, Field, File, Job, JobMove, Money, Record, RecordId, RecordKind,
    Refusal, Transaction, Verdict, When, excerpt,
};
use rusqlite::Connection;

use crate::document::Entry;
use crate::tables::{instant, read};
use crate::{Cause, Owner, Result, Vault, files, records};

impl Vault {
    /// Each job that was funded since then, with when it was made.
    pub fn funded_jobs(&self, since: DateTime<Utc>) -> Result<Vec<(DateTime<Utc>, Job)>> {
        let clauses = "WHERE id IN (SELECT document_id FROM jobs WHERE funded_at >= ?1)";
        let records = self.read(|db| read::records(db, RecordKind::Action, clauses, [instant(since)]))?;
        Ok(records.iter().filter_map(|record| Some((record.created_at, record.job()?.clone()))).collect())
    }

    /// The jobs that are not done, oldest first.
    pub fn open_jobs(&self) -> Result<Vec<Record>> {
        self.read(open)
    }
}

pub(crate) fn open(db: &Connection) -> Result<Vec<Record>> {
    let clauses = "INDEXED BY actions_open_jobs WHERE done = 0 AND job IS NOT NULL ORDER BY created_at";
    read::records(db, RecordKind::Action, clauses, [])
}

impl Owner {
    /// Makes one move, with the files that a proof carries, and says what was done.
    pub fn move_job(
        &mut self,
        id: RecordId,
        step: JobMove,
        attached: &[File],
        now: DateTime<Tz>,
    ) -> Result<String> {
        self.transact(Cause::Job, |write| {
            let old = records::existing(write.db, id)?;
            let label = format!("{} “{}”", verb(&step), excerpt(&old.title));
            write.undoable_on(id.0, label.clone());

            let mut new = old.clone();
            let Body::Action(action) = &mut new.body else {
                return Err(Refusal::NotAJob(excerpt(&old.title)).into());
            };
            let is_funding = matches!(step, JobMove::Fund);
            let paid = action.move_job(&old.title, step, now.to_utc())?;
            action.note_days(old.action(), now.date_naive());
            files::keep(write, attached)?;
            write.put(Entry::Record(new.clone()))?;
            // A job that was reopened by hand has been paid for once already.
            if (is_funding || paid.is_some()) && is_paid_for(write.db, id)? {
                return Err(Refusal::JobOver.into());
            }
            if let Some(paid) = paid {
                write.put(Entry::Record(payment(&new, paid, now)))?;
            }
            records::repeat(write, &old, &new, now.date_naive())?;
            Ok(label)
        })
    }

    /// Settles one of a job's terms with the edits that the owner's `text` stands for.
    pub fn answer_job(
        &mut self,
        id: RecordId,
        field: Field,
        text: String,
        edits: Vec<Edit>,
        now: DateTime<Tz>,
    ) -> Result<()> {
        self.transact(Cause::Job, |write| {
            let old = records::existing(write.db, id)?;
            let job = old.job().ok_or_else(|| Refusal::NotAJob(excerpt(&old.title)))?;
            let question = job.open_question(id, field, &old.title)?.question;
            write.undoable_on(id.0, format!("Answered a question on “{}”", excerpt(&old.title)));

            let before = job.terms.confidence();
            let mut new = records::revise(write, &mut records::by_hand(now), &old, edits)?;
            if let Body::Action(action) = &mut new.body
                && let Some(job) = &mut action.job
            {
                let answer =
                    Answer { question, text, at: now.to_utc(), before, after: job.terms.confidence() };
                job.answers.insert(field, answer);
            }
            write.put(Entry::Record(new))
        })
    }
}

/// By a move on the job, or by accepting the expense that ticking it off suggested.
fn is_paid_for(db: &Connection, job: RecordId) -> Result<bool> {
    let offer_was_taken =
        db.prepare_cached("SELECT 1 FROM links WHERE source_id = ?1")?.exists([job.offer().to_string()])?;
    Ok(offer_was_taken || records::live(db, job.payment())?.is_some())
}

/// The expense that a job ends in, named for the work. It keeps the job's provenance, people and thread.
fn payment(job: &Record, paid: Money, now: DateTime<Tz>) -> Record {
    let when = When::new(now.date_naive(), None, now.timezone());
    let expense = Transaction {
        other_account: None,
        parts: Vec::new(),
        claim: Claim { direction: Direction::Out, value: paid },
        when,
        category: job.action().and_then(|action| action.category.clone()),
        nature: None,
    };
    let title = job.job().and_then(|job| job.terms.scope.clone()).unwrap_or_else(|| job.title.clone());
    Record { id: job.id.payment(), title, body: Body::Transaction(expense), ..job.clone() }
}

fn verb(step: &JobMove) -> &'static str {
    match step {
        JobMove::Fund => "Set money aside for",
        JobMove::Prove { .. } => "Added proof to",
        JobMove::Judge(Verdict::Accepted) => "Accepted the proof of",
        JobMove::Judge(Verdict::Rejected) => "Rejected the proof of",
        JobMove::Release => "Released the money for",
        JobMove::Refund => "Took back the money for",
        JobMove::Dispute => "Disputed",
        JobMove::Split { .. } => "Split the money for",
        JobMove::Finish { .. } => "Completed",
        JobMove::GoLive { .. } => "Turned on Live Mode for",
        JobMove::NoteProgress => "Noted progress on",
        JobMove::StopLive => "Turned off Live Mode for",
    }
}
