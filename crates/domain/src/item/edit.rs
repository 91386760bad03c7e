use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    ClockTime, Confidence, Direction, Evidence, Field, Item, ItemKind, Money, Nature, Priority, RecordId,
    Repeat,
};

/// One change by the owner to one field of an item or a record.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Kind(ItemKind),
    Target { title: String, id: Option<RecordId> },
    People(Vec<String>),
    Direction(Direction),
    Amount(Option<Money>),
    Thing(Option<String>),
    Title(String),
    Date(Option<NaiveDate>),
    Time(Option<ClockTime>),
    Rrule(Option<Repeat>),
    Waiting(bool),
    Done(bool),
    Priority(Option<Priority>),
    Category(Option<String>),
    Thread(Option<String>),
    Bucket(Option<String>),
    Nature(Option<Nature>),
    WriteDebt(bool),
    Aliases(Vec<String>),
}

impl Edit {
    pub fn field(&self) -> Field {
        match self {
            Self::Kind(_) => Field::Kind,
            Self::Target { .. } => Field::Target,
            Self::People(_) => Field::People,
            Self::Direction(_) => Field::Direction,
            Self::Amount(_) => Field::Amount,
            Self::Thing(_) => Field::Thing,
            Self::Title(_) => Field::Title,
            Self::Date(_) => Field::Date,
            Self::Time(_) => Field::Time,
            Self::Rrule(_) => Field::Rrule,
            Self::Waiting(_) => Field::Waiting,
            Self::Done(_) => Field::Done,
            Self::Priority(_) => Field::Priority,
            Self::Category(_) => Field::Category,
            Self::Thread(_) => Field::Thread,
            Self::Bucket(_) => Field::Bucket,
            Self::Nature(_) => Field::Nature,
            Self::WriteDebt(_) => Field::WriteDebt,
            Self::Aliases(_) => Field::Aliases,
        }
    }
}

impl Item {
    /// Applies the owner's edit, which makes that field certain.
    pub fn edit(&mut self, edit: Edit) {
        let field = edit.field();
        match edit {
            Edit::Kind(kind) => self.change_kind(kind),
            Edit::Target { title, id } => (self.target, self.target_id) = (Some(title), id),
            Edit::People(people) => self.people = people,
            Edit::Direction(direction) => self.direction = direction.for_kind(self.kind),
            Edit::Amount(money) => {
                // A share that the owner has set is no longer an equal one.
                self.ways = self.ways.filter(|_| money == self.money);
                self.money = money;
                self.evidence.remove(&Field::Currency);
            }
            Edit::Thing(thing) => self.thing = thing,
            Edit::Title(title) => self.title = title,
            Edit::Date(date) => (self.date, self.time) = (date, date.and(self.time)),
            Edit::Time(time) => self.time = time,
            Edit::Rrule(rrule) => self.rrule = rrule,
            Edit::Waiting(waiting) => self.waiting = waiting,
            Edit::Done(done) => self.done = done,
            Edit::Priority(priority) => self.priority = priority,
            Edit::Category(category) => self.category = category,
            Edit::Thread(thread) => self.thread = thread,
            Edit::Bucket(bucket) => self.bucket = bucket,
            Edit::Nature(nature) => self.nature = nature,
            Edit::WriteDebt(write) => self.write_debt = Some(write),
            Edit::Aliases(aliases) => self.aliases = aliases,
        }
        let span = self.evidence.get(&field).and_then(|evidence| evidence.span);
        self.evidence.insert(field, Evidence::new(span, Confidence::CERTAIN, "You set this."));
    }

    fn change_kind(&mut self, kind: ItemKind) {
        if kind == self.kind {
            return;
        }
        // The day that money moved is not the day that a debt is due, unless words gave it.
        let date_was_assumed = self
            .evidence
            .get(&Field::Date)
            .is_some_and(|evidence| evidence.span.is_none() && evidence.confidence < Confidence::CERTAIN);
        if date_was_assumed {
            self.date = None;
            self.evidence.remove(&Field::Date);
        }
        self.kind = kind;
        self.direction = self.direction.and_then(|direction| direction.for_kind(kind));
        (self.nature, self.ways) = (None, None);
    }
}
