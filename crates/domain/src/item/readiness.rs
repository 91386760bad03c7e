//! Whether an item can be accepted with one key. It is always worked out from the evidence, so
//! nothing outside can set a state or a score.

use serde::Serialize;
use strum::IntoStaticStr;
use ts_rs::TS;

use crate::{Confidence, Field, Item, ItemKind, QuestionType};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, IntoStaticStr, TS)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Readiness {
    /// Nothing to judge yet.
    Draft,
    Incomplete,
    Complete,
    /// Accepted.
    Locked,
}

impl Readiness {
    pub fn of_all<'a>(items: impl IntoIterator<Item = &'a Item>) -> Self {
        let mut items = items.into_iter().peekable();
        if items.peek().is_none() {
            Self::Draft
        } else if items.all(Item::is_complete) {
            Self::Complete
        } else {
            Self::Incomplete
        }
    }
}

impl Item {
    /// The fields without which there is no record to write.
    pub fn required(&self) -> &'static [Field] {
        match self.kind {
            ItemKind::Transaction => &[Field::Kind, Field::Direction, Field::Amount],
            ItemKind::Obligation | ItemKind::Repayment => {
                &[Field::Kind, Field::People, Field::Direction, Field::Amount]
            }
            ItemKind::Update => &[Field::Kind, Field::Target],
            ItemKind::Action | ItemKind::Note | ItemKind::Person | ItemKind::Thread => {
                &[Field::Kind, Field::Title]
            }
        }
    }

    pub fn is_missing(&self, field: Field) -> bool {
        self.required().contains(&field)
            && match field {
                Field::Title => self.title.trim().is_empty(),
                Field::Direction => self.direction.is_none(),
                Field::People => self.people.is_empty(),
                Field::Target => self.target.is_none(),
                Field::Amount => self.money.is_none() && !(self.kind.is_debt() && self.thing.is_some()),
                _ => false,
            }
    }

    /// Every field that bears on readiness, with how sure it is.
    pub(super) fn judged(&self) -> impl Iterator<Item = (Field, QuestionType, Confidence)> + '_ {
        let unexplained = self.required().iter().filter(|field| !self.evidence.contains_key(field));
        self.evidence.keys().chain(unexplained).filter_map(|&field| {
            let stated =
                self.evidence.get(&field).map_or(Confidence::CERTAIN, |evidence| evidence.confidence);
            let confidence = if self.is_missing(field) { Confidence::NONE } else { stated };
            Some((field, QuestionType::of(field, self)?, confidence))
        })
    }

    /// The weighted mean over the question types that apply, each as sure as its weakest field.
    pub fn confidence(&self) -> Confidence {
        let (mut sum, mut weights) = (0, 0);
        for kind in QuestionType::ALL {
            if let Some(weakest) =
                self.judged().filter(|judged| judged.1 == kind).map(|judged| judged.2).min()
            {
                sum += kind.weight() * u32::from(weakest.percent());
                weights += kind.weight();
            }
        }
        u8::try_from(sum / weights.max(1)).map_or(Confidence::CERTAIN, Confidence::new)
    }

    pub fn is_complete(&self) -> bool {
        let is_required = |field| self.required().contains(&field);
        self.confidence().is_sure()
            && self.judged().all(|(field, _, confidence)| confidence.is_sure() || !is_required(field))
    }

    /// The fields under the threshold, in the order that they are asked.
    pub fn doubts(&self) -> Vec<Field> {
        let mut doubts: Vec<_> =
            self.judged().filter(|judged| !judged.2.is_sure()).map(|judged| judged.0).collect();
        doubts.sort_unstable();
        doubts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Edit, Evidence};

    fn action(evidence: &[(Field, u8)]) -> Item {
        let explain = |&(field, percent)| (field, Evidence::new(None, Confidence::new(percent), "test"));
        Item { evidence: evidence.iter().map(explain).collect(), ..Item::new(ItemKind::Action, "dentist") }
    }

    #[test]
    fn the_threshold_lies_between_84_and_85() {
        assert!(!action(&[(Field::Title, 84)]).is_complete());
        assert!(action(&[(Field::Title, 85)]).is_complete());
    }

    #[test]
    fn the_score_weighs_scope_30_and_time_25() {
        let item = action(&[(Field::Title, 95), (Field::Date, 40), (Field::Category, 1)]);
        assert_eq!(item.confidence().percent(), 70);
        assert_eq!(item.doubts(), [Field::Date]);
    }

    #[test]
    fn a_good_score_does_not_cover_a_weak_required_field() {
        let item = action(&[(Field::Title, 80), (Field::Date, 100)]);
        assert!(item.confidence().is_sure() && !item.is_complete());
    }

    #[test]
    fn readiness_falls_back_when_an_edit_leaves_a_gap() {
        let mut item = action(&[(Field::Title, 60)]);
        item.edit(Edit::Title("see the dentist".into()));
        assert!(item.is_complete());
        item.edit(Edit::Kind(ItemKind::Obligation));
        assert_eq!(item.doubts(), [Field::People, Field::Direction, Field::Amount]);
    }
}
