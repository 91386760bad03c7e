use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    AccountType, CategoryPart, ClockTime, Confidence, Direction, Evidence, Field, Item, ItemKind, Money,
    Nature, Part, Pin, Priority, Rate, RecordId, Repeat, Split, Stage, Step, Terms, When,
};

/// One change by the owner to one field of an item or a record.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Kind(ItemKind),
    Target {
        title: String,
        id: Option<RecordId>,
    },
    People(Vec<String>),
    Direction(Direction),
    Amount(Option<Money>),
    Thing(Option<String>),
    Title(String),
    Date(Option<NaiveDate>),
    Time(Option<ClockTime>),
    End(Option<NaiveDate>, Option<ClockTime>),
    /// Says which zone the day, time and end are in, and converts none of them.
    Zone(Option<Pin>),
    Rrule(Option<Repeat>),
    /// The days that a repeat passes over.
    Except(Vec<NaiveDate>),
    Duration(Option<u32>),
    Place(Option<String>),
    /// Hands an action off on these terms, or takes it back.
    Job(Option<Terms>),
    Scope(Option<String>),
    Proof(Option<String>),
    Waiting(bool),
    Done(bool),
    Priority(Option<Priority>),
    Category(Option<String>),
    Thread(Option<String>),
    Section(Option<String>),
    Labels(Vec<String>),
    Pinned(bool),
    Bucket(Option<String>),
    Nature(Option<Nature>),
    Parts(Vec<CategoryPart>),
    Account(Option<String>),
    /// Naming one makes it a transfer.
    OtherAccount(Option<String>),
    AccountType(Option<AccountType>),
    Digits(Option<String>),
    /// With whether it is owed.
    Opening(Money, bool),
    Carries(bool),
    WriteDebt(bool),
    Aliases(Vec<String>),
    AfterDone(bool),
    Start(Option<NaiveDate>),
    /// Each early reminder, in minutes.
    Remind(Vec<u32>),
    Incurred(Option<NaiveDate>),
    Someday(bool),
    Shared(bool),
    Steps(Vec<Step>),
    Notes(Option<String>),
    Remainder(Option<Money>),
    Groups(Vec<String>),
    Stage(Option<Stage>),
    Apart(bool),
    Rates(Vec<Rate>),
    /// Who owes or pays, and whom. `None` is the owner.
    From(Option<String>),
    To(Option<String>),
    Paid(Vec<Part<String>>),
    Shares(Vec<Part<String>>),
    Split(Split<String>),
    /// When a bill's shares are to be paid.
    Due(Option<NaiveDate>),
    DraftsItself(bool),
    /// Has an action's title tell which way its money goes.
    NoDirection,
}

impl Edit {
    /// Whether it changes when something starts or ends.
    pub fn is_of_times(&self) -> bool {
        matches!(self, Self::Date(_) | Self::Time(_) | Self::End(..) | Self::Zone(_))
    }

    pub fn field(&self) -> Field {
        match self {
            Self::Kind(_) => Field::Kind,
            Self::Target { .. } => Field::Target,
            Self::People(_) => Field::People,
            Self::Direction(_) | Self::NoDirection => Field::Direction,
            Self::Amount(_) => Field::Amount,
            Self::Thing(_) => Field::Thing,
            Self::Title(_) => Field::Title,
            Self::Date(_) => Field::Date,
            Self::Time(_) => Field::Time,
            Self::End(..) => Field::EndTime,
            Self::Zone(_) => Field::Zone,
            Self::Rrule(_) | Self::Except(_) => Field::Rrule,
            Self::Duration(_) => Field::Duration,
            Self::Place(_) => Field::Place,
            Self::Job(_) => Field::Job,
            Self::Scope(_) => Field::Scope,
            Self::Proof(_) => Field::Proof,
            Self::Waiting(_) => Field::Waiting,
            Self::Done(_) => Field::Done,
            Self::Priority(_) => Field::Priority,
            Self::Category(_) => Field::Category,
            Self::Thread(_) => Field::Thread,
            Self::Section(_) => Field::Section,
            Self::Labels(_) => Field::Labels,
            Self::Pinned(_) => Field::Pinned,
            Self::Bucket(_) => Field::Bucket,
            Self::Nature(_) => Field::Nature,
            Self::Parts(_) => Field::Parts,
            Self::Account(_) => Field::Account,
            Self::OtherAccount(_) => Field::OtherAccount,
            Self::AccountType(_) => Field::AccountType,
            Self::Digits(_) => Field::Digits,
            Self::Opening(..) => Field::Opening,
            Self::Carries(_) => Field::Carries,
            Self::WriteDebt(_) => Field::WriteDebt,
            Self::Aliases(_) => Field::Aliases,
            Self::AfterDone(_) => Field::AfterDone,
            Self::Start(_) => Field::Start,
            Self::Remind(_) => Field::Remind,
            Self::Incurred(_) => Field::Incurred,
            Self::Someday(_) => Field::Someday,
            Self::Shared(_) => Field::Shared,
            Self::Steps(_) => Field::Steps,
            Self::Notes(_) => Field::Notes,
            Self::Remainder(_) => Field::Remainder,
            Self::Groups(_) => Field::Groups,
            Self::Stage(_) => Field::Stage,
            Self::Apart(_) => Field::Apart,
            Self::Rates(_) => Field::Rate,
            Self::From(_) | Self::To(_) => Field::People,
            Self::Paid(_) => Field::Paid,
            Self::Shares(_) | Self::Split(_) => Field::Shares,
            Self::Due(_) => Field::Due,
            Self::DraftsItself(_) => Field::DraftsItself,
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
            Edit::People(people) => self.set_people(people),
            Edit::From(from) => self.set_sides(from, self.sides().1),
            Edit::To(to) => self.set_sides(self.sides().0, to),
            Edit::Paid(paid) => self.change_split(|split| split.paid = paid),
            Edit::Shares(shares) => {
                self.change_split(|split| split.shares = shares);
                // The shares name everyone anew.
                self.evidence.remove(&Field::People);
            }
            Edit::Split(split) => self.set_split(split),
            Edit::NoDirection => self.direction = None,
            Edit::Due(due) => self.due = due,
            Edit::DraftsItself(drafts) => self.drafts_itself = drafts,
            Edit::Direction(direction) if self.kind == ItemKind::Action => self.direction = Some(direction),
            Edit::Direction(direction) => {
                (self.direction, self.from, self.to) = (direction.for_kind(self.kind), None, None)
            }
            Edit::Amount(money) => {
                // A share that the owner has set is no longer an equal one.
                self.ways = self.ways.filter(|_| money == self.money);
                let title = self
                    .money
                    .zip(money)
                    .and_then(|(old, new)| super::title::with_amount(&self.title, old, new));
                if let Some(title) = title.filter(|_| !matches!(self.kind, ItemKind::Note | ItemKind::Update))
                {
                    self.title = title;
                }
                if let (Some(split), Some((old, new))) = (&mut self.split, self.money.zip(money)) {
                    split.change_places(Money::places(old.currency()), Money::places(new.currency()));
                }
                self.money = money;
                self.evidence.remove(&Field::Currency);
            }
            Edit::Thing(thing) => self.thing = thing,
            Edit::Title(title) => self.title = title,
            Edit::Date(None) => self.set_when(None),
            Edit::Date(Some(date)) => {
                self.change_when(|when| when.on_day(date));
                self.date = Some(date);
            }
            Edit::Time(time) => {
                self.change_when(|when| when.starting(when.date, time));
                self.time = time;
            }
            // These share the evidence of the date and time, so version 0.1.0 can read a draft that has them.
            Edit::End(date, time) => return self.change_when(|when| when.ending(date, time)),
            Edit::Zone(pin) => return self.change_when(|when| When { pin: when.time.and(pin), ..when }),
            Edit::Rrule(rrule) => self.rrule = rrule,
            Edit::Except(days) => self.except = days,
            Edit::Duration(minutes) => self.duration = minutes,
            Edit::Place(place) => self.place = place,
            Edit::Job(terms) => self.job = terms,
            Edit::Scope(scope) => self.job.get_or_insert_default().scope = scope,
            Edit::Proof(proof) => self.job.get_or_insert_default().proof = proof,
            Edit::Waiting(waiting) => self.waiting = waiting,
            Edit::Done(done) => self.done = done,
            Edit::Priority(priority) => self.priority = priority,
            Edit::Category(category) => self.category = category,
            Edit::Thread(thread) => {
                // A section is a part of its thread.
                self.section = self.section.take().filter(|_| self.thread.is_none() || thread == self.thread);
                self.thread = thread;
            }
            Edit::Section(section) => self.section = section,
            Edit::Labels(labels) => self.labels = labels,
            Edit::Pinned(pinned) => self.pinned = pinned,
            Edit::Bucket(bucket) => self.bucket = bucket,
            Edit::Nature(refund @ Some(Nature::Refund)) => {
                (self.nature, self.direction) = (refund, Direction::In.for_kind(self.kind))
            }
            Edit::Nature(nature) => {
                self.nature = nature;
                self.category = self.category.take().filter(|_| nature != Some(Nature::Transfer));
            }
            Edit::Parts(parts) => self.parts = parts,
            Edit::Account(account) => self.account = account,
            Edit::OtherAccount(None) => self.other_account = None,
            Edit::OtherAccount(account) => {
                (self.other_account, self.nature, self.category) = (account, Some(Nature::Transfer), None)
            }
            Edit::AccountType(account_type) => self.account_type = account_type,
            Edit::Digits(digits) => self.digits = digits,
            Edit::Opening(money, is_owed) => {
                (self.money, self.direction) = (Some(money), is_owed.then_some(Direction::Out))
            }
            Edit::Carries(carries) => self.carries = carries,
            Edit::WriteDebt(write) => self.write_debt = Some(write),
            Edit::Aliases(aliases) => self.aliases = aliases,
            Edit::AfterDone(after_done) => {
                // `every 2 weeks` was tied to a weekday only because it began on one.
                let is_new = after_done && !self.after_done;
                self.rrule = self.rrule.take().map(|rule| if is_new { rule.unanchored() } else { rule });
                self.after_done = after_done;
            }
            Edit::Start(start) => self.start = start,
            Edit::Remind(leads) => self.set_reminders(leads),
            Edit::Incurred(incurred) => self.incurred = incurred,
            Edit::Someday(someday) => self.someday = someday,
            Edit::Shared(shared) => {
                (self.shared, self.split) = (shared, self.split.take().filter(|_| shared))
            }
            Edit::Steps(steps) => self.steps = steps,
            Edit::Notes(notes) => self.notes = notes,
            Edit::Remainder(remainder) => self.remainder = remainder,
            Edit::Groups(groups) => self.groups = groups,
            Edit::Stage(stage) => self.stage = stage,
            Edit::Apart(apart) => self.apart = apart,
            Edit::Rates(rates) => self.rates = rates,
        }
        let span = self.evidence.get(&field).and_then(|evidence| evidence.span);
        self.evidence.insert(field, Evidence::by_owner(span));
        if let Some(terms) = &mut self.job {
            match field {
                Field::Place => terms.settle(field, self.place.is_some()),
                Field::Date | Field::Time => terms.settle(Field::Date, self.date.is_some()),
                Field::Scope => terms.settle(field, terms.scope.is_some()),
                Field::Proof => terms.settle(field, terms.proof.is_some()),
                _ => {}
            }
        }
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
        let is_purchase = |kind| matches!(kind, ItemKind::Transaction | ItemKind::Bill);
        if date_was_assumed && !(is_purchase(self.kind) && is_purchase(kind)) {
            self.date = None;
            self.evidence.remove(&Field::Date);
        }
        let (was, split) = (self.kind, self.split.take().filter(|_| kind.has(Field::Shares)));
        self.split = split.or_else(|| (kind == ItemKind::Bill).then(|| self.implied_split()));
        let direction = if was == ItemKind::Bill { Some(Direction::Out) } else { self.direction };
        (self.kind, self.direction) = (kind, direction.and_then(|direction| direction.for_kind(kind)));
        let refund = self.nature.filter(|&nature| nature == Nature::Refund && kind == ItemKind::Bill);
        (self.nature, self.ways, self.job) = (refund, None, None);
        self.shared = kind == ItemKind::Action && (self.shared || self.split.is_some());
        if !kind.is_debt() {
            (self.from, self.to) = (None, None);
        }
        if !kind.has(Field::Zone) {
            (self.end_date, self.end_time, self.pin) = (None, None, None);
        }
    }
}
