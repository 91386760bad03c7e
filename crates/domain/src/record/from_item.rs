use chrono::{DateTime, NaiveDate, Utc};
use chrono_tz::Tz;

use super::{
    Account, Action, Between, Bill, Body, Bucket, Budget, Claim, Obligation, Origin, Person, Record,
    RecordKind, Repayment, Share, SplitTotal, ThirdParty, Thread, Transaction, first_of_month,
};
use crate::{
    Act, CategoryPart, Direction, Escrow, Field, Item, ItemKind, Job, Live, Nature, RecordId, Refusal, Split,
    When, excerpt,
};

/// What an item cannot say for itself: its place in the ledger, with its names resolved.
#[derive(Debug, Clone)]
pub struct Filing {
    pub id: RecordId,
    pub created_at: DateTime<Utc>,
    pub zone: Tz,
    pub origin: Option<Origin>,
    pub people: Vec<RecordId>,
    pub split: Option<Split<RecordId>>,
    pub thread: Option<RecordId>,
    pub bucket: Option<RecordId>,
    pub account: Option<RecordId>,
    pub other_account: Option<RecordId>,
    pub bill: Option<RecordId>,
    pub implied_by: Option<RecordId>,
}

impl Filing {
    fn day(&self) -> NaiveDate {
        self.created_at.with_timezone(&self.zone).date_naive()
    }
}

impl Record {
    /// The strict form of `item`, or what it lacks.
    pub fn from_item(item: &Item, filing: Filing) -> Result<Self, Refusal> {
        Self::of_values(item, filing)?.starting_in_time(None)
    }

    /// Version 0.1.0 let an action start after its deadline, and one that `was` so can still be edited.
    fn starting_in_time(self, was: Option<&Self>) -> Result<Self, Refusal> {
        let days = |record: &Self| record.action().and_then(|action| action.start.zip(action.due));
        match days(&self) {
            Some((start, due)) if start > due.last_day() && was.and_then(days) != days(&self) => {
                Err(Refusal::StartsAfterDeadline(excerpt(&self.title)))
            }
            _ => Ok(self),
        }
    }

    fn of_values(item: &Item, filing: Filing) -> Result<Self, Refusal> {
        let title =
            if item.kind == ItemKind::Note { item.title.clone() } else { item.title.trim().to_owned() };
        let mut body = body(item, &filing)?;
        if let Body::Action(action) = &mut body {
            action.note_days(None, filing.day());
        }
        let Filing { id, created_at, origin, mut people, mut thread, bucket, .. } = filing;
        if item.kind.is_named() {
            (people, thread) = (Vec::new(), None);
        }
        let rates = if item.kind.has(Field::Rate) { item.rates.clone() } else { Vec::new() };
        let account = filing.account.filter(|_| item.kind.has(Field::Account) && !item.is_third_party());
        let title = match &body {
            Body::Budget(budget) => budget.category.clone().or(item.thread.clone()).unwrap_or(title),
            _ => title,
        };
        let record =
            Self { id, title, created_at, origin, people, thread, bucket, account, joins: None, rates, body };
        Ok(Self { people: record.people_in_amounts().unwrap_or(record.people.clone()), ..record })
    }

    /// This record with the values of `item`, keeping what an item has no field for.
    pub fn revised(&self, item: &Item, filing: Filing, now: DateTime<Tz>) -> Result<Self, Refusal> {
        let (today, now) = (now.date_naive(), now.to_utc());
        let mut revised = Self::of_values(item, filing)?.starting_in_time(Some(self))?;
        match (self.kind(), revised.kind()) {
            (was, is) if was == is => {}
            (RecordKind::Transaction, RecordKind::Bill) if self.can_be_split() => {}
            (RecordKind::Transaction, RecordKind::Bill) => return Err(Refusal::NotSplittable),
            (was, is) if was.shown() == is.shown() => return Err(Refusal::PartiesAreFixed),
            _ => return Err(Refusal::KindIsFixed),
        }
        if let (Body::Repayment(old), Body::Repayment(new)) = (&self.body, &mut revised.body)
            && self.thread == revised.thread
        {
            new.in_tab = old.in_tab;
        }
        if let (Body::Action(old), Body::Action(new)) = (&self.body, &mut revised.body) {
            new.note_days(Some(old), today);
            new.rank = old.rank.filter(|_| old.due.map(|due| due.date) == new.due.map(|due| due.date));
            new.series = self.series_after(new);
            let job = old.job.as_deref().cloned().unwrap_or_default();
            let terms = |action: &Action| {
                (
                    action.due,
                    action.place.clone(),
                    action.money,
                    action.job.as_ref().map(|job| job.terms.clone()),
                )
            };
            if terms(old) != terms(new) {
                job.readiness().permit(Act::Edit, &self.title)?;
            }
            if new.done && job.escrow.is_some_and(Escrow::is_held) {
                return Err(Refusal::EscrowHeld(excerpt(&self.title)));
            }
            if old.done && !new.done && job.binding_escrow().is_some_and(|escrow| !escrow.is_held()) {
                return Err(Refusal::JobOver);
            }
            let live = job.live.filter(|_| !new.done).map(|live| Live { progress_at: now, ..live });
            new.job = item.job.clone().map(|terms| Job { live, ..job }.with_terms(terms, now).into());
        }
        Ok(revised)
    }

    /// An expense or a refund, and no income or transfer.
    fn can_be_split(&self) -> bool {
        let is_spending = |own: &Transaction| {
            matches!(
                (own.claim.direction, own.nature),
                (Direction::Out, None) | (Direction::In, Some(Nature::Refund))
            )
        };
        matches!(&self.body, Body::Transaction(own) if is_spending(own))
    }

    /// Where this record is filed now. `zone` serves when it has no date of its own.
    pub fn filing(&self, zone: Tz) -> Filing {
        let (when, debt) = match &self.body {
            Body::Action(action) => (action.due, None),
            Body::Transaction(Transaction { when, .. })
            | Body::Repayment(Repayment { when, .. })
            | Body::Bill(Bill { when, .. }) => (Some(*when), None),
            Body::Obligation(debt) => (debt.due, Some(debt)),
            _ => (None, None),
        };
        Filing {
            id: self.id,
            created_at: self.created_at,
            zone: when.map_or(zone, |when| when.zone),
            origin: self.origin,
            people: self.people.clone(),
            split: self
                .bill()
                .map(|bill| bill.claim.split.clone())
                .or_else(|| self.action()?.split.as_deref().cloned()),
            thread: self.thread,
            bucket: self.bucket,
            account: self.account,
            other_account: self.other_account(),
            bill: debt.and_then(|debt| debt.share).map(|share| share.bill),
            implied_by: debt.and_then(|debt| debt.implied_by),
        }
    }
}

fn body(item: &Item, filing: &Filing) -> Result<Body, Refusal> {
    let label = if item.title.trim().is_empty() { "This item".to_owned() } else { excerpt(&item.title) };
    let missing = |field| Refusal::Missing { title: label.clone(), field };
    if item.is_for_nothing() {
        return Err(Refusal::ZeroAmount(label));
    }
    if let Some((split, total)) = item.split.as_ref().filter(|split| !split.shares.is_empty()).zip(item.money)
    {
        split.amounts(total)?;
    }
    if let Some(&field) = item.required().iter().find(|&&field| item.is_missing(field)) {
        return Err(missing(field));
    }
    if item.is_third_party() {
        let (&[from, to], Some(value)) = (&filing.people[..], item.money) else {
            return Err(if item.money.is_none() {
                missing(Field::Amount)
            } else {
                Refusal::OwesThemselves(label)
            });
        };
        let own = |day: Option<NaiveDate>, due| ThirdParty {
            between: Between { from, to, value },
            day: day.unwrap_or_else(|| filing.day()),
            due,
        };
        return Ok(match item.kind {
            ItemKind::Obligation => Body::ThirdPartyDebt(own(item.incurred, item.date)),
            _ => Body::ThirdPartyRepayment(own(item.date, None)),
        });
    }
    if item.kind.is_debt() && item.people.len() > 1 {
        return Err(Refusal::SeveralPeople { title: label, count: item.people.len() });
    }

    let start = When::new(item.date.unwrap_or_else(|| filing.day()), item.time, filing.zone);
    let when = item.stored_when(filing.zone).filter(|_| item.kind == ItemKind::Action).unwrap_or(start);
    if when.in_own_zone().ends_before_it_starts() {
        return Err(Refusal::EndsBeforeStart(label));
    }
    let due = (item.date.is_some() || item.time.is_some() || item.rrule.is_some()).then_some(when);
    let direction =
        || item.direction.and_then(|way| way.for_kind(item.kind)).ok_or_else(|| missing(Field::Direction));
    let owed =
        || Ok(Claim { direction: direction()?, value: item.owed().ok_or_else(|| missing(Field::Amount))? });
    Ok(match item.kind {
        ItemKind::Action => Body::Action(Action {
            due,
            rrule: item.rrule.clone(),
            except: item.rrule.iter().flat_map(|_| item.except.clone()).collect(),
            section: item.section.clone(),
            labels: item.labels.clone(),
            pinned: item.pinned,
            start: item.start,
            after_done: item.after_done,
            remind: item.remind,
            remind_again: item.remind_again.clone(),
            category: item.category.clone(),
            shared: item.shared,
            split: filing.split.clone().map(Box::new),
            direction: item.direction,
            drafts_itself: item.drafts_itself,
            steps: item.steps.clone(),
            notes: item.notes.clone(),
            someday: item.someday,
            money: item.money,
            priority: item.priority,
            duration: item.duration,
            place: item.place.clone(),
            job: item.job.clone().map(|terms| Job::default().with_terms(terms, filing.created_at).into()),
            waiting: item.waiting,
            done: item.done,
            ..Action::default()
        }),
        ItemKind::Transaction => {
            let (value, is_transfer) =
                (item.money.ok_or_else(|| missing(Field::Amount))?, item.nature == Some(Nature::Transfer));
            let parts = if is_transfer { Vec::new() } else { item.parts.clone() };
            if !CategoryPart::fit(&parts, value) {
                return Err(Refusal::PartsDoNotFit(label));
            }
            let other_account = filing.other_account.filter(|_| is_transfer);
            if other_account.is_some() && other_account == filing.account {
                return Err(Refusal::TransferToItself(label));
            }
            let (claim, category) = (Claim { direction: direction()?, value }, item.category.clone());
            Body::Transaction(Transaction {
                claim,
                when,
                category,
                nature: item.nature,
                other_account,
                parts,
            })
        }
        ItemKind::Obligation => Body::Obligation(Obligation {
            claim: owed()?,
            due,
            incurred: Some(item.incurred.unwrap_or_else(|| filing.day())),
            category: item.category.clone(),
            nature: item.nature,
            share: filing.bill.map(|bill| Share { bill, ways: item.ways }),
            implied_by: filing.implied_by,
        }),
        ItemKind::Repayment => Body::Repayment(Repayment {
            claim: owed()?,
            when,
            nature: item.nature,
            remainder: item.remainder,
            toward: item.target_id,
            in_tab: filing.thread.is_some(),
        }),
        ItemKind::Bill => Body::Bill(Bill {
            claim: SplitTotal {
                direction: if item.nature == Some(Nature::Refund) { Direction::In } else { Direction::Out },
                value: item.money.ok_or_else(|| missing(Field::Amount))?,
                split: filing.split.clone().ok_or_else(|| missing(Field::Shares))?,
            },
            when,
            category: item.category.clone(),
            due: item.due,
        }),
        ItemKind::Note => Body::Note,
        ItemKind::Person => Body::Person(Person {
            aliases: item.aliases.clone(),
            groups: item.groups.clone(),
            merged_into: None,
            notes: item.notes.clone(),
        }),
        ItemKind::Thread => Body::Thread(Thread {
            stage: item.stage.unwrap_or_default(),
            apart: item.apart,
            pinned: item.pinned,
            notes: item.notes.clone(),
        }),
        ItemKind::Bucket => {
            Body::Bucket(Bucket { purpose: item.notes.clone().unwrap_or_default(), apart: item.apart })
        }
        ItemKind::Account => Body::Account(Account::from_item(item).ok_or_else(|| missing(Field::Currency))?),
        ItemKind::Budget if item.category.is_some() == filing.thread.is_some() => {
            return Err(Refusal::BudgetOfWhat);
        }
        ItemKind::Budget => Body::Budget(Budget {
            category: item.category.clone(),
            limit: item.money.ok_or_else(|| missing(Field::Amount))?,
            from: item.date.map(first_of_month),
            carries: item.carries && item.category.is_some(),
        }),
        ItemKind::Update => return Err(Refusal::KindIsFixed),
    })
}
