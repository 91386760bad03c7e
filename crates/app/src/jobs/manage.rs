//! Work that is handed to someone else for a price.

use qilife_domain::{CaptureText, Checklist, Field, JobMove, Money, Verdict};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::view::JobView;
use crate::capture::Upload;
use crate::fields::Typed;
use crate::{Command, Engine, Result};

/// Makes a job by hand. Its terms are read from the description, and stay suggestions until confirmed.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct NewJob {
    pub description: String,
    pub price: Option<String>,
}

impl Command for NewJob {
    const NAME: &'static str = "new_job";
    type Reply = JobView;

    fn run(self, engine: &mut Engine) -> Result<JobView> {
        CaptureText::new(self.description.clone())?;
        let item = engine
            .with_context(|_, context| Ok(qilife_interpret::job::describe(&self.description, &context)))?;
        let price = self.price.map(|value| Typed { field: Field::Amount, value });
        let item = engine.typed_item(item, price.as_slice())?;
        let now = engine.now()?;
        let id = engine.vault.create(&item, now)?;
        JobView::load(engine, id)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct ShowJob {
    pub id: String,
}

impl Command for ShowJob {
    const NAME: &'static str = "show_job";
    type Reply = JobView;

    fn run(self, engine: &mut Engine) -> Result<JobView> {
        JobView::load(engine, engine.record_id(&self.id)?)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct OpenJobs {}

impl Command for OpenJobs {
    const NAME: &'static str = "open_jobs";
    type Reply = Vec<JobView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        engine.vault.open_jobs()?.iter().map(|record| JobView::new(engine, record)).collect()
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct MoveJob {
    pub id: String,
    pub step: JobStep,
}

/// A move, with its amounts as they were typed.
#[derive(Debug, Deserialize, TS)]
#[serde(tag = "to", rename_all = "snake_case")]
pub enum JobStep {
    Fund,
    Prove {
        note: String,
        files: Vec<Upload>,
        accept: bool,
    },
    Judge {
        verdict: Verdict,
    },
    Release,
    Refund,
    Dispute,
    /// With no `returned`, the rest is.
    Split {
        paid: String,
        returned: Option<String>,
    },
    /// An empty `paid` writes no expense.
    Finish {
        paid: String,
    },
    GoLive {
        checklist: Checklist,
    },
    NoteProgress,
    StopLive,
}

#[derive(Debug, Serialize, TS)]
pub struct JobMoved {
    #[serde(flatten)]
    pub job: JobView,
    /// What was done, in words.
    pub step: String,
}

impl Command for MoveJob {
    const NAME: &'static str = "move_job";
    type Reply = JobMoved;

    fn run(self, engine: &mut Engine) -> Result<JobMoved> {
        let id = engine.record_id(&self.id)?;
        let (_, item) = engine.record_and_item(id)?;
        let mut attached = Vec::new();
        let step = match self.step {
            JobStep::Fund => JobMove::Fund,
            JobStep::Prove { note, files, accept } => {
                if note.len() > CaptureText::MAX_BYTES {
                    return Err(crate::fields::too_long(Field::Proof, &note));
                }
                attached = Upload::into_files(files)?;
                let attachments = attached.iter().map(|file| file.attachment().clone()).collect();
                JobMove::Prove { note, attachments, verdict: accept.then_some(Verdict::Accepted) }
            }
            JobStep::Judge { verdict } => JobMove::Judge(verdict),
            JobStep::Release => JobMove::Release,
            JobStep::Refund => JobMove::Refund,
            JobStep::Dispute => JobMove::Dispute,
            JobStep::Split { paid, returned } => {
                let paid = engine.required_amount(&item, paid)?;
                let returned = returned.map(|typed| engine.required_amount(&item, typed)).transpose()?;
                JobMove::Split {
                    paid,
                    returned: returned.unwrap_or(item.money.unwrap_or(paid).less(paid.minor())),
                }
            }
            JobStep::Finish { paid } => JobMove::Finish { paid: engine.amount(&item, paid)? },
            JobStep::GoLive { checklist } => {
                let currency = item.money.map_or(engine.home()?.currency, Money::currency);
                // The floor is a plain number, so it holds in whichever currency the job is priced.
                let floor = engine.live_floor()?;
                let whole = floor.split('.').next().unwrap_or_default();
                JobMove::GoLive {
                    checklist,
                    floor: Money::parse(&floor, currency).or_else(|_| Money::parse(whole, currency))?,
                }
            }
            JobStep::NoteProgress => JobMove::NoteProgress,
            JobStep::StopLive => JobMove::StopLive,
        };
        let now = engine.now()?;
        let step = engine.vault.move_job(id, step, &attached, now)?;
        engine.refresh_drafts([id], &[]);
        Ok(JobMoved { job: JobView::load(engine, id)?, step })
    }
}
