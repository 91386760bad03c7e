//! The built-in wording and options for a doubt in each field.

use super::{Question, QuestionType};
use crate::{Choice, Direction, Edit, Evidence, Field, Item, ItemKind};

impl Question {
    pub(crate) fn about(field: Field, evidence: Option<&Evidence>, choices: Vec<Choice>) -> Self {
        let own = evidence.and_then(|evidence| evidence.question.as_deref());
        Self {
            id: None,
            kind: QuestionType::for_field(field),
            item: None,
            field,
            question: own.unwrap_or(wording(field)).to_owned(),
            options: choices.into_iter().map(|choice| choice.label).collect(),
            free_text: !matches!(field, Field::Kind | Field::Direction),
        }
    }
}

fn wording(field: Field) -> &'static str {
    match field {
        Field::Kind => "What is this?",
        Field::Target => "Which record does this change?",
        Field::People => "Who is this with?",
        Field::Direction => "Which way did it go?",
        Field::Amount => "How much?",
        Field::Currency => "Which currency?",
        Field::Paid => "Who paid how much?",
        Field::Shares => "Who shares it, and how?",
        Field::Date => "Which day?",
        Field::Time => "What time?",
        Field::Rrule => "How often?",
        Field::Place => "Where exactly?",
        Field::Scope => "What exactly is to be done?",
        Field::Proof => "What will show that it is done?",
        _ => "What should this say?",
    }
}

impl Item {
    /// The interpreter's choices for `field`, or the ones that its type alone gives.
    pub fn choices(&self, field: Field) -> Vec<Choice> {
        let offered = self.evidence.get(&field).map(|evidence| evidence.choices.clone()).unwrap_or_default();
        if !offered.is_empty() {
            return offered;
        }
        let choice = |label: &str, edit| Choice { label: label.to_owned(), edits: vec![edit] };
        let way = |label, direction| choice(label, Edit::Direction(direction));
        let note = choice("A note", Edit::Kind(ItemKind::Note));
        match (field, self.kind) {
            (Field::Direction, ItemKind::Obligation) => {
                vec![way("Owed to me", Direction::OwedToMe), way("I owe it", Direction::IOwe)]
            }
            (Field::Direction, _) => vec![way("I paid", Direction::Out), way("I received", Direction::In)],
            (Field::Kind, ItemKind::Action | ItemKind::Note) => {
                vec![choice("Something to do", Edit::Kind(ItemKind::Action)), note]
            }
            (Field::Kind, kind) => vec![choice("As suggested", Edit::Kind(kind)), note],
            _ => Vec::new(),
        }
    }
}
