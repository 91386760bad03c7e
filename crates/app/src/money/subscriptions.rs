//! Payments that the history shows to repeat. They are only ever suggested.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use chrono::{Days, Months, NaiveDate};
use qilife_domain::matching::telling_words;
use qilife_domain::{Dismissal, Edit, Item, ItemKind, ItemView, NoticeId, RecordId, Repeat, excerpt};
use qilife_vault::{Flow, VaultError};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::coming_up::Due;
use crate::{Command, Done, Engine, Result};

/// Long enough to see a yearly payment twice.
const LOOKED_AT: Days = Days::new(760);

struct Cycle {
    rule: &'static str,
    /// Banks move a payment off a weekend.
    days: RangeInclusive<i64>,
    months: u32,
    /// How many payments in a row show it.
    least: usize,
}

const CYCLES: [Cycle; 5] = [
    Cycle { rule: "FREQ=WEEKLY", days: 7..=7, months: 0, least: 5 },
    Cycle { rule: "FREQ=WEEKLY;INTERVAL=2", days: 14..=14, months: 0, least: 4 },
    Cycle { rule: "FREQ=MONTHLY", days: 26..=35, months: 1, least: 3 },
    Cycle { rule: "FREQ=MONTHLY;INTERVAL=3", days: 86..=96, months: 3, least: 3 },
    Cycle { rule: "FREQ=YEARLY", days: 360..=370, months: 12, least: 2 },
];

pub(crate) struct Subscription {
    id: NoticeId,
    /// Its latest payment.
    item: Item,
    cycle: &'static Cycle,
    last: NaiveDate,
    records: Vec<RecordId>,
}

#[derive(Debug, Serialize, TS)]
pub struct SubscriptionView {
    pub id: NoticeId,
    /// Its latest payment.
    pub like: ItemView,
    /// How often, in words.
    pub repeats: String,
    pub next: NaiveDate,
    /// The payments that show it, newest first.
    pub records: Vec<RecordId>,
}

impl Subscription {
    /// The days after its latest payment.
    fn days(&self) -> impl Iterator<Item = NaiveDate> + use<> {
        let (last, Cycle { days, months, .. }) = (self.last, self.cycle);
        (1..).map_while(move |turn: u32| match months {
            0 => last.checked_add_days(Days::new(u64::from(turn) * days.start().unsigned_abs())),
            _ => last.checked_add_months(Months::new(turn * months)),
        })
    }

    fn next(&self) -> NaiveDate {
        self.days().next().unwrap_or(self.last)
    }

    /// One that should have come already is not in the ledger yet, and so is still to come off the balance.
    pub fn due(&self, days: RangeInclusive<NaiveDate>) -> impl Iterator<Item = Due> {
        let (first, last) = days.into_inner();
        let each = self.days().take_while(move |&day| day <= last);
        each.filter_map(move |day| {
            Some(Due { suggestion: Some(self.id), ..Due::new(self.item.clone(), day.max(first))? })
        })
    }

    /// `paid` is newest first. A price may change a little.
    fn cycle(paid: &[&Flow], today: NaiveDate) -> Option<(&'static Cycle, usize)> {
        CYCLES.iter().find_map(|cycle| {
            let leeway = if cycle.least < 3 { 20 } else { 5 };
            let follows = |two: &&[&Flow]| {
                cycle.days.contains(&(two[0].date - two[1].date).num_days())
                    && (two[0].minor - two[1].minor).abs() <= two[0].minor / leeway
            };
            let count = paid.windows(2).take_while(follows).count() + 1;
            let is_running =
                (today - paid.first()?.date).num_days() <= cycle.days.end() + 14.min(*cycle.days.start()) + 7;
            (count >= cycle.least && is_running).then_some((cycle, count))
        })
    }
}

impl From<Subscription> for SubscriptionView {
    fn from(own: Subscription) -> Self {
        Self {
            id: own.id,
            repeats: Repeat::from_stored(own.cycle.rule.into()).in_words(),
            next: own.next(),
            like: own.item.into(),
            records: own.records,
        }
    }
}

impl Engine {
    pub(crate) fn subscriptions(&self) -> Result<Vec<Subscription>> {
        let today = self.home()?.today;
        let flows = self.vault.flows(today.checked_sub_days(LOOKED_AT).unwrap_or(today)..=today, None)?;
        let (mut payees, mut names) = (BTreeMap::<_, Vec<&Flow>>::new(), std::collections::HashMap::new());
        for flow in flows.iter().filter(|flow| flow.minor > 0) {
            let name: &String = names
                .entry(&flow.title)
                .or_insert_with(|| qilife_exchange::payee(&flow.title).to_lowercase());
            payees.entry((name.clone(), flow.kind, flow.currency.code())).or_default().push(flow);
        }
        let (mut planned, mut found) = (self.vault.payments_to_come()?, Vec::new());
        planned.retain(|own| own.action().is_some_and(|own| own.rrule.is_some()));
        for ((name, kind, currency), paid) in payees {
            let Some((cycle, count)) = Subscription::cycle(&paid, today) else { continue };
            let id = NoticeId::about(
                RecordId::fixed("subscriptions"),
                &format!("{name}:{}:{currency}", <&str>::from(kind)),
            );
            let (_, item) = self.record_and_item(paid[0].record)?;
            let is_it = |own: &qilife_domain::Record| {
                own.action().is_some_and(|action| action.money == item.money)
                    || own.title.to_lowercase() == item.title.to_lowercase()
                    || telling_words(&name).intersection(&telling_words(&own.title)).next().is_some()
            };
            if matches!(item.kind, ItemKind::Transaction | ItemKind::Bill)
                && !planned.iter().any(is_it)
                && !self.vault.is_dismissed(id)?
            {
                found.push(Subscription {
                    id,
                    item,
                    cycle,
                    last: paid[0].date,
                    records: paid[..count].iter().map(|own| own.record).collect(),
                });
            }
        }
        found.sort_by_key(Subscription::next);
        Ok(found)
    }
}

/// Makes a suggested subscription a repeating payment or, without `keep`, dismisses it for good.
#[derive(Debug, Deserialize, TS)]
pub struct DecideSubscription {
    /// Any unique part of its id.
    pub id: String,
    pub keep: bool,
}

impl Command for DecideSubscription {
    const NAME: &'static str = "decide_subscription";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (mut all, part) = (engine.subscriptions()?, self.id.trim().to_lowercase());
        all.retain(|own| !part.is_empty() && own.id.0.to_string().contains(&part));
        let own = all
            .pop()
            .filter(|_| all.is_empty())
            .ok_or(VaultError::NotFound { wanted: "suggested subscription", part: excerpt(&part) })?;
        let step = format!(
            "{} the repeating payment “{}”",
            if self.keep { "Added" } else { "Dismissed" },
            excerpt(&own.item.title)
        );
        if self.keep {
            let (next, mut item, now) =
                (own.next(), Item { time: None, parts: Vec::new(), ..own.item }, engine.now()?);
            let repeat =
                [Edit::Date(Some(next)), Edit::Rrule(Some(Repeat::from_stored(own.cycle.rule.into())))];
            item.repeating_edits().into_iter().chain(repeat).for_each(|edit| item.edit(edit));
            engine.vault.create(&item, now)?;
        } else {
            engine
                .vault
                .dismiss_notices(vec![Dismissal { id: own.id, until: None, mute: None }], step.clone())?;
        }
        Ok(Done { step })
    }
}
