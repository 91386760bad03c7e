use chrono::{DateTime, NaiveDate, Utc};
use qilife_domain::{
    ClockTime, Confidence, EscrowState, Field, Money, Proof, Question, QuestionType, Readiness, Record,
    RecordId, Refusal, excerpt,
};
use serde::Serialize;
use ts_rs::TS;

use crate::{Engine, Result};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct JobView {
    /// The id of its action.
    pub id: RecordId,
    pub title: String,
    pub done: bool,
    pub state: Readiness,
    pub confidence: Confidence,
    /// The one to answer next, while any is open.
    pub questions: Vec<Question>,
    pub terms: Vec<TermView>,
    pub price: Option<Money>,
    pub brief: Option<String>,
    /// Null until it is funded.
    pub escrow: Option<EscrowState>,
    /// What the escrow ended in. They add up to the price.
    pub paid: Option<Money>,
    pub returned: Option<Money>,
    /// The expense that it ended in.
    pub payment: Option<RecordId>,
    pub proofs: Vec<Proof>,
    pub live: Option<LiveView>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct TermView {
    pub field: Field,
    #[serde(rename = "type")]
    pub kind: QuestionType,
    /// The deadline has `date` and `time` instead.
    pub text: Option<String>,
    pub date: Option<NaiveDate>,
    pub time: Option<ClockTime>,
    pub confidence: Confidence,
    pub reason: Option<String>,
    /// False while it is only a suggestion.
    pub confirmed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
pub struct LiveView {
    pub since: DateTime<Utc>,
    pub reminds_at: DateTime<Utc>,
    /// Whether thirty minutes have passed without progress.
    pub stalled: bool,
}

impl JobView {
    pub(crate) fn load(engine: &Engine, id: RecordId) -> Result<Self> {
        Self::new(engine, &engine.vault.record(id)?.0)
    }

    pub(crate) fn new(engine: &Engine, record: &Record) -> Result<Self> {
        let (action, job) =
            record.action().zip(record.job()).ok_or_else(|| Refusal::NotAJob(excerpt(&record.title)))?;
        let here = engine.now()?.timezone();
        let term = |(field, confidence)| {
            let due = action.due.filter(|_| field == Field::Date).map(|due| due.seen_from(here));
            TermView {
                field,
                kind: QuestionType::for_field(field),
                text: match field {
                    Field::Place => action.place.clone(),
                    Field::Scope => job.terms.scope.clone(),
                    Field::Proof => job.terms.proof.clone(),
                    _ => None,
                },
                date: due.map(|due| due.date),
                time: due.and_then(|due| due.time),
                confidence,
                reason: job.terms.evidence.get(&field).map(|evidence| evidence.reason.clone()),
                confirmed: confidence == Confidence::CERTAIN,
            }
        };
        let ended = job.escrow.filter(|escrow| !escrow.is_held());
        Ok(Self {
            id: record.id,
            title: record.title.clone(),
            done: action.done,
            state: job.readiness(),
            confidence: job.terms.confidence(),
            questions: job.next_question(record.id).filter(|_| !action.done).into_iter().collect(),
            terms: job.terms.judged().map(term).into(),
            price: action.money,
            brief: action.brief(&engine.home()?.locale),
            escrow: job.escrow.map(|escrow| escrow.state),
            paid: ended.map(|escrow| escrow.paid),
            returned: ended.map(|escrow| escrow.returned()),
            payment: engine.vault.is_live(record.id.payment())?.then(|| record.id.payment()),
            proofs: job.proofs.clone(),
            live: job.live.map(|live| LiveView {
                since: live.since,
                reminds_at: live.reminds_at(),
                stalled: live.reminds_at() <= engine.vault.now(),
            }),
        })
    }
}
