//! Closing gaps: showing and answering questions.

use qilife_domain::{Choice, Edit, Field, Item, ItemKey, Question, Refusal, excerpt, same_name};
use qilife_vault::{AskedOf, Move};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Changed;
use crate::views::{CaptureView, DraftView, JobView};
use crate::{AppError, Command, Engine, Result, Typed};

/// Answers a question with one of its options, or with free text where that is allowed.
#[derive(Debug, Deserialize, TS)]
pub struct Answer {
    pub question: String,
    pub answer: String,
}

#[derive(Debug, Serialize, TS)]
#[serde(untagged)]
pub enum Answered {
    Draft(Box<DraftView>),
    Job(Box<JobView>),
}

impl Command for Answer {
    const NAME: &'static str = "answer";
    type Reply = Answered;

    fn run(self, engine: &mut Engine) -> Result<Answered> {
        match engine.vault.question(&self.question)? {
            (AskedOf::Item(capture, key), field) => {
                engine.review(&[capture.to_string()], |engine, draft| {
                    let (question, item) = (draft.open_question(key, field)?, draft.card(key)?.item);
                    let edits = self.edits(engine, &question, item, item.choices(field))?;
                    Ok(vec![Move::Answer(key, field, self.answer.clone(), edits)])
                })?;
                Ok(Answered::Draft(CaptureView::load(engine, capture)?.draft.into()))
            }
            (AskedOf::Job(id), field) => {
                let (record, item) = engine.record_and_item(id)?;
                let job = record.job().ok_or_else(|| Refusal::NotAJob(excerpt(&record.title)))?;
                let question = job.open_question(id, field, &record.title)?;
                let edits = self.edits(engine, &question, &item, job.terms.choices(field))?;
                let now = engine.now()?;
                engine.vault.answer_job(id, field, self.answer, edits, now)?;
                Ok(Answered::Job(JobView::load(engine, id)?.into()))
            }
        }
    }
}

impl Answer {
    fn edits(
        &self,
        engine: &mut Engine,
        question: &Question,
        item: &Item,
        choices: Vec<Choice>,
    ) -> Result<Vec<Edit>> {
        let (field, text) = (question.field, self.answer.trim());
        // An option with no edits of its own, such as "Tomorrow", is read as if it were typed.
        if let Some(choice) =
            choices.into_iter().find(|choice| same_name(&choice.label, text) && !choice.edits.is_empty())
        {
            return Ok(choice.edits);
        }
        let unreadable = |expected| AppError::Unreadable { field, text: excerpt(text), expected };
        if !text.chars().any(char::is_alphanumeric) {
            return Err(unreadable(format!("an answer to “{}”", question.question)));
        }
        let typed = engine.edits(item, &[Typed { field, value: text.into() }]);
        typed.map_err(|error| {
            if question.free_text {
                error
            } else {
                unreadable(format!("one of: {}", question.options.join(", ")))
            }
        })
    }
}

/// Takes another reading that is on offer for a value, as with `next friday`.
#[derive(Debug, Deserialize, TS)]
pub struct Choose {
    pub id: String,
    pub item: ItemKey,
    pub field: Field,
    pub label: String,
}

impl Command for Choose {
    const NAME: &'static str = "choose";
    type Reply = Changed;

    fn run(self, engine: &mut Engine) -> Result<Changed> {
        engine.review(&[self.id], |_, draft| {
            let choice = draft
                .card(self.item)?
                .item
                .choices(self.field)
                .into_iter()
                .find(|choice| choice.label == self.label);
            Ok(vec![Move::Edit(self.item, choice.ok_or(qilife_vault::VaultError::StaleDraft)?.edits)])
        })
    }
}

/// The owner can now see these drafts' questions, which fold away five minutes after the first time.
#[derive(Debug, Deserialize, TS)]
pub struct Shown {
    pub drafts: Vec<qilife_domain::DraftId>,
}

impl Command for Shown {
    const NAME: &'static str = "shown";
    type Reply = ();

    fn run(self, engine: &mut Engine) -> Result<()> {
        let now = engine.vault.now();
        Ok(engine.vault.mark_shown(&self.drafts, now)?)
    }
}
