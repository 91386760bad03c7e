use std::ops::Not;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::Series;
use crate::{Direction, Job, Money, Priority, RecordId, Repeat, Split, Step, When};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Action {
    pub due: Option<When>,
    pub start: Option<NaiveDate>,
    pub rrule: Option<Repeat>,
    /// The days that the repeat passes over, in its own zone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<NaiveDate>,
    #[serde(skip_serializing_if = "Not::not")]
    pub after_done: bool,
    /// Set once a repeat has come round, or has been moved. An action that stops repeating keeps it.
    pub series: Option<Series>,
    /// The lead time of its early reminder, in minutes.
    pub remind: Option<u32>,
    /// The same for further early reminders, each nearer than that one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remind_again: Vec<u32>,
    /// For a payment still to make, as are `category` and `shared`.
    pub money: Option<Money>,
    pub category: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub shared: bool,
    /// Who will pay and share it, where that is not the owner paying and all sharing equally.
    pub split: Option<Box<Split<RecordId>>>,
    /// Money that will come in, or fall due as a debt. Unset, the title tells.
    pub direction: Option<Direction>,
    /// Whether its payment goes to the inbox when it falls due, and not when it is ticked off.
    #[serde(skip_serializing_if = "Not::not")]
    pub drafts_itself: bool,
    pub priority: Option<Priority>,
    /// Its place among the actions of its day, where the owner has put them in order.
    pub rank: Option<u32>,
    pub section: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub pinned: bool,
    /// In minutes.
    pub duration: Option<u32>,
    pub place: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    pub notes: Option<String>,
    pub job: Option<Box<Job>>,
    #[serde(skip_serializing_if = "Not::not")]
    pub someday: bool,
    pub waiting: bool,
    pub waiting_since: Option<NaiveDate>,
    pub done: bool,
    /// A day and not an instant, so that two devices which tick it off agree.
    pub done_on: Option<NaiveDate>,
}

impl Action {
    /// Notes `today` as the day that it was done, or began to wait, unless it was so `before`.
    pub fn note_days(&mut self, before: Option<&Self>, today: NaiveDate) {
        let since = |is: bool, was: Option<(bool, Option<NaiveDate>)>| match was {
            Some((true, day)) if is => day,
            _ => is.then_some(today),
        };
        self.done_on = since(self.done, before.map(|old| (old.done, old.done_on)));
        self.waiting_since = since(self.waiting, before.map(|old| (old.waiting, old.waiting_since)));
    }
}
