use serde::Serialize;
use ts_rs::TS;

use crate::{Choice, Direction, Edit, Field, Item, ItemKey, ItemKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum QuestionType {
    TimeConstraints,
    TaskScope,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Question {
    #[serde(rename = "type")]
    pub kind: QuestionType,
    pub item: ItemKey,
    pub field: Field,
    pub question: String,
    pub options: Vec<String>,
    pub free_text: bool,
}

impl QuestionType {
    pub const ALL: [Self; 2] = [Self::TimeConstraints, Self::TaskScope];

    pub fn weight(self) -> u32 {
        match self {
            Self::TimeConstraints => 25,
            Self::TaskScope => 30,
        }
    }

    /// Filing (category, thread, bucket, priority) is never worth a question, and nor is a field
    /// that the item's kind does not write.
    pub(super) fn of(field: Field, item: &Item) -> Option<Self> {
        match field {
            _ if item.required().contains(&field) => Some(Self::TaskScope),
            _ if !item.kind.has(field) || item.kind == ItemKind::Note => None,
            Field::Date | Field::Time | Field::Rrule => Some(Self::TimeConstraints),
            Field::People | Field::Amount | Field::Currency | Field::Thing | Field::Waiting | Field::Done => {
                Some(Self::TaskScope)
            }
            _ => None,
        }
    }
}

impl Question {
    pub const MOST_PER_CAPTURE: usize = 2;

    /// The questions for one capture, largest doubt first. A complete item is asked nothing.
    pub fn round<'a>(items: impl IntoIterator<Item = (ItemKey, &'a Item)>) -> Vec<Self> {
        let mut doubts = Vec::new();
        for (key, item) in items.into_iter().filter(|(_, item)| !item.is_complete()) {
            // What else to ask depends on what it is, so that comes alone.
            let kind_in_doubt = item.doubts().contains(&Field::Kind);
            for (field, kind, confidence) in item.judged() {
                if !confidence.is_sure() && (field == Field::Kind || !kind_in_doubt) {
                    let size = kind.weight() * u32::from(100_u8.saturating_sub(confidence.percent()));
                    doubts.push((std::cmp::Reverse(size), key, field, kind, item));
                }
            }
        }
        doubts.sort_by_key(|doubt| (doubt.0, doubt.1, doubt.2));
        let ask = |(_, key, field, kind, item): (_, ItemKey, Field, QuestionType, &Item)| Self {
            kind,
            item: key,
            field,
            question: item.wording(field),
            options: item.choices(field).into_iter().map(|choice| choice.label).collect(),
            free_text: !matches!(field, Field::Kind | Field::Direction),
        };
        doubts.into_iter().take(Self::MOST_PER_CAPTURE).map(ask).collect()
    }
}

impl Item {
    fn wording(&self, field: Field) -> String {
        let own = self.evidence.get(&field).and_then(|evidence| evidence.question.as_deref());
        own.unwrap_or(match field {
            Field::Kind => "What is this?",
            Field::Target => "Which record does this change?",
            Field::People => "Who is this with?",
            Field::Direction => "Which way did it go?",
            Field::Amount => "How much?",
            Field::Currency => "Which currency?",
            Field::Date => "Which day?",
            Field::Time => "What time?",
            Field::Rrule => "How often?",
            _ => "What should this say?",
        })
        .to_owned()
    }

    /// The interpreter's choices for `field`, or the ones that its type alone gives.
    pub fn choices(&self, field: Field) -> Vec<Choice> {
        let offered = self.evidence.get(&field).map(|evidence| evidence.choices.clone()).unwrap_or_default();
        if !offered.is_empty() {
            return offered;
        }
        let choice = |label: &str, edit| Choice { label: label.to_owned(), edits: vec![edit] };
        let way = |label, direction| choice(label, Edit::Direction(direction));
        match (field, self.kind) {
            (Field::Direction, ItemKind::Obligation) => {
                vec![way("Owed to me", Direction::OwedToMe), way("I owe it", Direction::IOwe)]
            }
            (Field::Direction, _) => vec![way("I paid", Direction::Out), way("I received", Direction::In)],
            (Field::Kind, ItemKind::Action | ItemKind::Note) => {
                vec![
                    choice("Something to do", Edit::Kind(ItemKind::Action)),
                    choice("A note", Edit::Kind(ItemKind::Note)),
                ]
            }
            (Field::Kind, kind) => {
                vec![choice("As suggested", Edit::Kind(kind)), choice("A note", Edit::Kind(ItemKind::Note))]
            }
            _ => Vec::new(),
        }
    }
}
