//! Closing gaps: showing and answering questions.

use qilife_domain::{
    Choice, Edit, Field, Item, ItemKey, Question, Refusal, excerpt, is_part_of_name, same_name,
};
use qilife_vault::{AskedOf, Move};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::amend::Changed;
use super::view::{CaptureView, DraftView};
use crate::fields::Typed;
use crate::jobs::JobView;
use crate::{AppError, Command, Engine, Result};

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
        let mut choices: Vec<_> = choices.into_iter().filter(|choice| !choice.edits.is_empty()).collect();
        if let Some(choice) = choices.iter().find(|choice| same_name(&choice.label, text)) {
            return Ok(choice.edits.clone());
        }
        let namesakes = Namesakes::among(&choices);
        // `Rivera` is the Alex Rivera on offer, whatever other Riveras there are.
        choices.retain(|choice| field == Field::People && is_part_of_name(text, &choice.label));
        if let Ok([only]) = <[_; 1]>::try_from(choices) {
            return Ok(only.edits);
        }
        let unreadable = |expected| AppError::Unreadable { field, text: excerpt(text), expected };
        if !text.chars().any(char::is_alphanumeric) {
            return Err(unreadable(format!("an answer to “{}”", question.question)));
        }
        if let Some(namesakes) = namesakes.filter(|_| !text.contains(',')) {
            return namesakes.another(engine, item, text);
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

/// The people on offer in `Which Sam?`.
struct Namesakes {
    first_name: String,
    /// Which of the item's people is asked about.
    at: usize,
}

impl Namesakes {
    fn among(choices: &[Choice]) -> Option<Self> {
        let [one, other, ..] = choices else { return None };
        let ([Edit::People(one)], [Edit::People(other)]) = (&one.edits[..], &other.edits[..]) else {
            return None;
        };
        let at = one.iter().zip(other).position(|(one, other)| one != other)?;
        let first_name = one[at].split(' ').next()?;
        let is_shared = other[at].split(' ').next().is_some_and(|own| same_name(own, first_name));
        is_shared.then(|| Self { first_name: first_name.to_owned(), at })
    }

    /// Puts someone who was not on offer in that place. `Brown` is Sam Brown, and `Omar` is Omar.
    fn another(&self, engine: &mut Engine, item: &Item, text: &str) -> Result<Vec<Edit>> {
        let is_known = engine.with_context(|known, _| {
            let mut names = (known.people.iter())
                .flat_map(|person| person.names().chain(person.groups.iter().map(String::as_str)));
            Ok(names.any(|name| same_name(name, text)))
        })?;
        let mut letters = text.chars();
        let value = match letters.next().filter(|_| !is_known && qilife_interpret::could_be_surname(text)) {
            Some(initial) => format!("{} {}{}", self.first_name, initial.to_uppercase(), letters.as_str()),
            None => text.to_owned(),
        };
        let mut edits = engine.edits(item, &[Typed { field: Field::People, value }])?;
        if let [Edit::People(named)] = &mut edits[..] {
            let (before, after) = (item.people.iter().take(self.at), item.people.iter().skip(self.at + 1));
            let is_other = |name: &&String| !named.contains(name);
            *named = before.filter(is_other).chain(&*named).chain(after.filter(is_other)).cloned().collect();
        }
        Ok(edits)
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
