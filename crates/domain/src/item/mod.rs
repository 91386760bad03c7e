//! An item is one thing that a capture says. It is loose on purpose: any field may be missing or in
//! doubt, and it keeps its values when its kind changes. Records are the strict form.

mod edit;
mod evidence;
mod judge;
mod kind;
mod parties;
mod task;
mod times;
mod title;
mod view;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Not;

use chrono::NaiveDate;
pub use edit::Edit;
pub use evidence::{Choice, Confidence, Evidence, Field};
pub use kind::{Direction, ItemKind, Nature, Priority, Stage};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
pub use view::{ItemView, PartView};

use crate::{
    AccountType, CategoryPart, ClockTime, Money, Owed, Pin, Rate, RecordId, Repeat, Span, Split, Step, Terms,
};

/// Early ones, for one action.
const MOST_REMINDERS: usize = 10;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Item {
    pub kind: ItemKind,
    /// For a person, a thread or a bucket, its name. For a note, its whole text.
    pub title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<Direction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub money: Option<Money>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thing: Option<String>,
    /// Full names where the ledger knows them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub people: Vec<String>,
    /// For a bill, or a payment still to make that will be one. `people` are then those that it names.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub split: Option<Split<String>>,
    /// For a debt or repayment between two other people, who owes or pays, and whom. It has no direction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// For a bill, when its shares are to be paid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<ClockTime>,
    /// Unset when it ends on the day that it starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_date: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_time: Option<ClockTime>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub pin: Option<Pin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rrule: Option<Repeat>,
    /// The days that the repeat passes over, in its own zone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub except: Vec<NaiveDate>,
    /// For a calendar's event, which is over when its time has passed, and never overdue.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub is_event: bool,
    /// Whether the repeat counts from the day that it is done, and not from the day that it was due.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub after_done: bool,
    /// The day to begin an action, apart from its deadline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<NaiveDate>,
    /// How many minutes before it is due to give an early reminder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remind: Option<u32>,
    /// The same for further early reminders, each nearer than `remind`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub remind_again: Vec<u32>,
    /// For a debt, the day of the loan or bill. Unset, the day of capture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incurred: Option<NaiveDate>,
    /// In minutes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// For an action that is handed to someone else.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<Terms>,
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub waiting: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub someday: bool,
    /// For a payment still to make, whether it is split equally with its people.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub shared: bool,
    /// For a payment still to make, whether it goes to the inbox when it falls due.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub drafts_itself: bool,
    /// For a suggested payment, the action that it is the payment of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action_id: Option<RecordId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub steps: Vec<Step>,
    /// For a bucket, its purpose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub done: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority: Option<Priority>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thread: Option<String>,
    /// For an action, its heading in its thread.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub labels: Vec<String>,
    /// For an action or a thread, whether it is in the sidebar.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub pinned: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bucket: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nature: Option<Nature>,
    /// What `category` does not cover of one purchase.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub parts: Vec<CategoryPart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub account: Option<String>,
    /// For a transfer, the account at its far end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_account: Option<String>,
    /// For an account. Its amount, direction and date are its opening balance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub account_type: Option<AccountType>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digits: Option<String>,
    /// For a budget, whether what is left goes on to the next month. Its date is its first month.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub carries: bool,
    /// For an equal share of a bill, how many ways the bill was split.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ways: Option<u16>,
    /// For a repayment, whether to write the debt that it settled too. Unset, the ledger decides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub write_debt: Option<bool>,
    /// For a repayment, what the owner said was left of the debt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remainder: Option<Money>,
    /// What its currency was worth in another. A thread has one for each currency, for all its records.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub rates: Vec<Rate>,
    /// For a person, what else the owner calls them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub aliases: Vec<String>,
    /// For a person, the named groups that they are in: `flat`, `book club`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub groups: Vec<String>,
    /// For a thread.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
    /// For a thread or a bucket, whether its money is kept out of the owner's totals.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub apart: bool,
    /// For an update, the title of the record to change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// That record or, for a repayment, the debt that it pays first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_id: Option<RecordId>,
    /// For an update that says all of its record anew, the kind of record that it leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub becomes: Option<ItemKind>,
    /// For an update, whether it deletes its record.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub deletes: bool,
    /// For a note, whether it holds a code to log in, which the owner is offered to erase.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub is_login_code: bool,
    /// Whether another reading was nearly as likely, so that another processor might have chosen that one.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(skip)]
    pub is_close_call: bool,
    /// The clause that it was read from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    /// Where each value came from, how sure it is, and why. A field may have evidence and no value:
    /// that is how a doubt such as `31 February` is kept.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub evidence: BTreeMap<Field, Evidence>,
}

impl Item {
    pub fn new(kind: ItemKind, title: impl Into<String>) -> Self {
        Self { kind, title: title.into(), ..Self::default() }
    }

    /// What it says, without how sure it is or why.
    pub fn values(&self) -> Self {
        Self { evidence: BTreeMap::new(), ..self.clone() }
    }

    /// Its early reminders in minutes, the earliest first.
    pub fn reminders(&self) -> impl Iterator<Item = u32> {
        self.remind.into_iter().chain(self.remind_again.iter().copied())
    }

    pub fn set_reminders(&mut self, leads: impl IntoIterator<Item = u32>) {
        let leads: BTreeSet<_> = leads.into_iter().collect();
        let mut leads = leads.into_iter().rev().take(MOST_REMINDERS);
        (self.remind, self.remind_again) = (leads.next(), leads.collect());
    }

    /// Its amount in minor units, negative when it goes out.
    pub fn signed_minor(&self) -> Option<i64> {
        self.money
            .map(|money| if self.direction == Some(Direction::Out) { -money.minor() } else { money.minor() })
    }

    /// What a debt or repayment is of. An amount comes before a thing.
    pub fn owed(&self) -> Option<Owed> {
        self.money.map(Owed::Money).or_else(|| self.thing.clone().map(Owed::Thing))
    }

    /// The debt that this repayment settled, for when the ledger never saw one.
    pub fn implied_debt(&self) -> Self {
        let direction = self.direction.and_then(|direction| direction.for_kind(ItemKind::Obligation));
        let title = self.thing.clone().unwrap_or_else(|| "Earlier debt".into());
        let (date, time, nature, incurred) = (None, None, None, self.date);
        Self { kind: ItemKind::Obligation, title, direction, date, time, nature, incurred, ..self.clone() }
    }

    /// Whether this is a person, thread or account that `other` names, and so cannot be written without.
    pub fn supports(&self, other: &Self) -> bool {
        let is_named = |name: &String| crate::same_name(name, &self.title);
        match self.kind {
            ItemKind::Person => other.people.iter().any(is_named),
            ItemKind::Thread => other.thread.iter().any(is_named),
            ItemKind::Account => other.account.iter().chain(&other.other_account).any(is_named),
            _ => false,
        }
    }
}
