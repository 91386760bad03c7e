//! The one round of questions that a capture may be asked.

use std::cmp::Reverse;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::{Decision, Draft, ItemKey};
use crate::{Act, Answer, Asked, Edit, Field, Item, Question, QuestionType, Refusal, is_neutral};

const MOST_QUESTIONS: usize = 2;
const FOLDS_AFTER: TimeDelta = TimeDelta::minutes(5);

/// Fixed when the questions are first shown or the owner first acts, so that no others follow them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub fields: Vec<(ItemKey, Field)>,
    pub shown_at: Option<DateTime<Utc>>,
}

/// The fields to ask about, largest doubt first. A complete item is asked nothing.
pub(crate) fn largest_doubts<'a>(items: impl Iterator<Item = (ItemKey, &'a Item)>) -> Vec<(ItemKey, Field)> {
    let mut doubts = Vec::new();
    for (key, item) in items.filter(|(_, item)| !item.is_complete()) {
        // What else to ask depends on what it is, so that comes alone.
        let kind_in_doubt = item.doubts().contains(&Field::Kind);
        for (field, confidence) in item.judged() {
            if !confidence.is_sure() && (field == Field::Kind || !kind_in_doubt) {
                doubts.push((Reverse(QuestionType::size_of_doubt(field, confidence)), key, field));
            }
        }
    }
    doubts.sort_unstable();
    doubts.into_iter().take(MOST_QUESTIONS).map(|(_, key, field)| (key, field)).collect()
}

pub(crate) fn question(key: ItemKey, item: &Item, field: Field) -> Question {
    Question { item: Some(key), ..Question::about(field, item.evidence.get(&field), item.choices(field)) }
}

impl Draft {
    fn fields_asked(&self) -> Vec<(ItemKey, Field)> {
        match &self.round {
            // A capture has one round, and it is its own draft's.
            _ if self.rival => Vec::new(),
            Some(round) => round.fields.clone(),
            None => largest_doubts(self.pending().map(|card| (card.key, card.item))),
        }
    }

    /// The whole round, answered or not.
    pub fn asked(&self) -> Vec<Asked<'_>> {
        let ask = |(key, field)| {
            let id = Some(self.capture.question(key, field));
            Some(Asked {
                question: Question { id, ..question(key, self.card(key).ok()?.item, field) },
                at: self.round.as_ref().and_then(|round| round.shown_at),
                answer: self.reviews.get(&key).and_then(|review| review.answers.get(&field)),
            })
        };
        self.fields_asked().into_iter().filter_map(ask).collect()
    }

    /// The questions still open. They stay open after they fold away: a late answer counts.
    pub fn questions(&self) -> Vec<Question> {
        let unanswered =
            self.asked().into_iter().filter(|asked| asked.answer.is_none()).map(|asked| asked.question);
        let is_in_doubt = |question: &Question| {
            question.item.and_then(|key| self.card(key).ok()).is_some_and(|card| {
                card.decision == Decision::Pending
                    && !card.item.is_complete()
                    && card.item.doubts().contains(&question.field)
            })
        };
        unanswered.filter(is_in_doubt).collect()
    }

    /// When the questions fold away. It is a time on the clock, so sleep and restarts do not move it.
    pub fn folds_at(&self) -> Option<DateTime<Utc>> {
        self.round.as_ref()?.shown_at.map(|shown| shown + FOLDS_AFTER)
    }

    pub fn is_awaiting_clarification(&self, now: DateTime<Utc>) -> bool {
        !self.questions().is_empty() && self.folds_at().is_none_or(|folds| now < folds)
    }

    pub fn mark_shown(&mut self, now: DateTime<Utc>) {
        self.hold_round();
        if let Some(round) = &mut self.round {
            round.shown_at.get_or_insert(now);
        }
    }

    pub fn hold_round(&mut self) {
        let fields = self.fields_asked();
        if self.round.is_none() && !fields.is_empty() {
            self.round = Some(Round { fields, shown_at: None });
        }
    }

    /// The open question about `field`, or why there is none.
    pub fn open_question(&self, key: ItemKey, field: Field) -> Result<Question, Refusal> {
        let card = self.card(key)?;
        self.readiness_of(card).permit(Act::Ask, &card.item.title)?;
        let is_it = |question: &Question| (question.item, question.field) == (Some(key), field);
        self.questions().into_iter().find(is_it).ok_or(Refusal::QuestionClosed)
    }

    /// Settles a question with the edits that the owner's `text` stands for.
    pub fn answer(
        &mut self,
        key: ItemKey,
        field: Field,
        text: String,
        edits: Vec<Edit>,
        now: DateTime<Utc>,
    ) -> Result<(), Refusal> {
        let question = self.open_question(key, field)?.question;
        let before = self.card(key)?.item.confidence();
        self.edit(key, edits, now)?;
        let answer = Answer { question, text, at: now, before, after: self.card(key)?.item.confidence() };
        self.reviews.entry(key).or_default().answers.insert(field, answer);
        Ok(())
    }

    /// Takes a model's or an agent's wording for the open question of one type. It can add no
    /// question, and wording that fails the voice check leaves the built-in one in place.
    pub fn reword(
        &mut self,
        key: ItemKey,
        kind: QuestionType,
        wording: String,
        own_words: &str,
    ) -> Result<(), Refusal> {
        let of_type = self
            .fields_asked()
            .into_iter()
            .find(|&(item, field)| item == key && QuestionType::for_field(field) == kind);
        let field = self.open_question(key, of_type.map_or(Field::Readiness, |(_, field)| field))?.field;
        if is_neutral(&wording, own_words)
            && let Some(item) = self.proposed.items.get_mut(&key)
        {
            let unexplained = || crate::Evidence::new(None, crate::Confidence::NONE, "The words do not say.");
            item.evidence.entry(field).or_insert_with(unexplained).question = Some(wording);
        }
        Ok(())
    }
}
