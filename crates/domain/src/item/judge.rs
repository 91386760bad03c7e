//! How sure an item is, and so whether it can be accepted with one key.

use crate::{Confidence, Field, Item, ItemKind, QuestionType, Readiness};

impl Item {
    /// The fields without which there is no record to write.
    pub fn required(&self) -> &'static [Field] {
        match self.kind {
            ItemKind::Transaction => &[Field::Kind, Field::Direction, Field::Amount],
            ItemKind::Bill => &[Field::Kind, Field::Amount, Field::Shares],
            _ if self.is_third_party() => &[Field::Kind, Field::People, Field::Amount],
            ItemKind::Obligation | ItemKind::Repayment => {
                &[Field::Kind, Field::People, Field::Direction, Field::Amount]
            }
            ItemKind::Update => &[Field::Kind, Field::Target],
            ItemKind::Budget => &[Field::Kind, Field::Amount],
            ItemKind::Action
            | ItemKind::Note
            | ItemKind::Person
            | ItemKind::Thread
            | ItemKind::Bucket
            | ItemKind::Account => &[Field::Kind, Field::Title],
        }
    }

    pub fn is_missing(&self, field: Field) -> bool {
        self.required().contains(&field)
            && match field {
                Field::Title => self.title.trim().is_empty(),
                Field::Direction => self.direction.is_none(),
                Field::People => self.people.is_empty(),
                Field::Target => self.target.is_none(),
                Field::Shares => {
                    self.split.as_ref().is_none_or(|split| split.shares.is_empty())
                        || (self.money.is_some() && self.amounts().is_none())
                }
                Field::Amount => {
                    self.is_for_nothing()
                        || self.money.is_none() && !(self.kind.is_debt() && self.thing.is_some())
                }
                _ => false,
            }
    }

    /// Whether it is money of zero. A share can be, since a bill of one cent can be split.
    pub(crate) fn is_for_nothing(&self) -> bool {
        self.kind.is_money()
            && self.nature != Some(crate::Nature::Share)
            && self.money.is_some_and(|money| money.minor() == 0)
    }

    /// Every field that bears on readiness, with how sure it is, in the order that they are asked.
    pub fn judged(&self) -> Vec<(Field, Confidence)> {
        let unexplained = self.required().iter().filter(|field| !self.evidence.contains_key(field));
        let bearing = self
            .evidence
            .keys()
            .chain(unexplained)
            .filter(|&&field| QuestionType::bearing_on(self, field).is_some());
        let judge = |&field: &Field| {
            let stated =
                self.evidence.get(&field).map_or(Confidence::CERTAIN, |evidence| evidence.confidence);
            (field, if self.is_missing(field) { Confidence::NONE } else { stated })
        };
        let mut judged: Vec<_> = bearing.map(judge).collect();
        judged.sort_unstable();
        judged
    }

    pub fn confidence(&self) -> Confidence {
        QuestionType::score(&self.judged())
    }

    pub fn is_complete(&self) -> bool {
        let judged = self.judged();
        QuestionType::score(&judged).is_sure()
            && judged
                .iter()
                .all(|(field, confidence)| confidence.is_sure() || !self.required().contains(field))
    }

    /// The fields under the threshold.
    pub fn doubts(&self) -> Vec<Field> {
        self.judged()
            .into_iter()
            .filter(|(_, confidence)| !confidence.is_sure())
            .map(|(field, _)| field)
            .collect()
    }

    pub fn readiness_of_all<'a>(items: impl IntoIterator<Item = &'a Self>) -> Readiness {
        let mut items = items.into_iter().peekable();
        if items.peek().is_none() {
            Readiness::Draft
        } else if items.all(Self::is_complete) {
            Readiness::Complete
        } else {
            Readiness::Incomplete
        }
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
    fn a_score_of_84_is_incomplete_though_every_required_field_is_sure() {
        for (date, score, complete) in [(66, 84, false), (67, 85, true)] {
            let item = action(&[(Field::Title, 100), (Field::Date, date)]);
            assert_eq!((item.confidence().percent(), item.is_complete()), (score, complete));
        }
    }

    #[test]
    fn a_jobs_terms_do_not_count_toward_its_draft() {
        let vague = action(&[(Field::Title, 95), (Field::Place, 10), (Field::Date, 10)]);
        assert!(!vague.is_complete());
        assert!(Item { job: Some(Default::default()), ..vague }.is_complete());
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
