//! The money that is due in the next weeks, and what it would leave in each account.

use chrono::{Days, NaiveDate};
use qilife_domain::matching::telling_words;
use qilife_domain::{Currency, Direction, Item, ItemKind, Money, NoticeId, Party, RecordId};
use qilife_vault::Flow;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::subscriptions::SubscriptionView;
use crate::{Command, Engine, Result};

const AHEAD: Days = Days::new(60);
const PAID_EARLY: Days = Days::new(3);

/// One day of a payment that is still to make.
pub(crate) struct Due {
    pub action: Option<RecordId>,
    pub suggestion: Option<NoticeId>,
    pub day: NaiveDate,
    pub item: Item,
    pub currency: Currency,
    /// What it does to the account, and what it adds to spending.
    pub minor: i64,
    pub spending: i64,
}

impl Due {
    pub fn new(item: Item, day: NaiveDate) -> Option<Self> {
        let money = item.money?;
        let minor = match item.kind {
            ItemKind::Bill => -item.amounts()?.paid_by(&Party::Me),
            ItemKind::Obligation => 0,
            _ if item.direction == Some(Direction::In) => money.minor(),
            _ => -money.minor(),
        };
        Some(Self {
            action: None,
            suggestion: None,
            day,
            currency: money.currency(),
            minor,
            spending: item.spending().unwrap_or(0),
            item,
        })
    }
}

impl Engine {
    /// Whether the ledger has the payment that is due on `day` already, as when its bank's row came first.
    fn is_paid(&self, item: &Item, day: NaiveDate, today: NaiveDate) -> Result<bool> {
        let (first, words) = (day.checked_sub_days(PAID_EARLY).unwrap_or(day), telling_words(&item.title));
        let size = item.spending().or(item.money.map(|money| money.minor()));
        let is_it = |flow: &Flow| {
            Some(flow.minor) == size
                && (!telling_words(&flow.title).is_disjoint(&words)
                    || (flow.category.is_some() && flow.category == item.category))
        };
        Ok(first <= today && self.vault.flows(first..=today, None)?.iter().any(is_it))
    }

    /// Up to `last`. One that is overdue is due today.
    pub(crate) fn payments_due(&self, last: NaiveDate) -> Result<Vec<Due>> {
        let (now, records, mut due) = (self.now()?, self.vault.payments_to_come()?, Vec::new());
        let today = now.date_naive();
        for record in &records {
            let Some(item) = self.vault.payment_of(record)? else { continue };
            let first = record
                .action()
                .and_then(|own| own.due)
                .map_or(today, |due| due.seen_from(now.timezone()).date);
            let later = record
                .action()
                .and_then(|own| own.rrule.as_ref())
                .map(|_| {
                    record
                        .times_within(today..=last, now)
                        .map(|when| when.date)
                        .collect::<std::collections::BTreeSet<_>>()
                })
                .into_iter()
                .flatten();
            let is_paid = self.is_paid(&item, first, today)?;
            let days =
                (!is_paid).then_some(first.max(today)).into_iter().chain(later.filter(|&day| day > first));
            due.extend(
                days.filter(|&day| day <= last)
                    .filter_map(|day| Some(Due { action: Some(record.id), ..Due::new(item.clone(), day)? })),
            );
        }
        Ok(due)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct ComingUp {}

#[derive(Debug, Serialize, TS)]
pub struct ComingUpView {
    pub until: NaiveDate,
    /// In order of days.
    pub payments: Vec<ExpectedPayment>,
    /// What the history shows to repeat, and no action has yet.
    pub subscriptions: Vec<SubscriptionView>,
    pub accounts: Vec<Forecast>,
}

#[derive(Debug, Serialize, TS)]
pub struct ExpectedPayment {
    pub day: NaiveDate,
    pub title: String,
    /// Negative when it leaves. Of a bill, it is what the owner pays.
    pub amount: String,
    pub currency: &'static str,
    pub account: Option<String>,
    /// It comes from one of these two.
    pub action: Option<RecordId>,
    pub suggestion: Option<NoticeId>,
}

/// It counts the suggested payments too.
#[derive(Debug, Serialize, TS)]
pub struct Forecast {
    pub id: RecordId,
    pub account: String,
    pub currency: &'static str,
    /// Today's, and that of each day on which it changes.
    pub balances: Vec<ExpectedBalance>,
    pub lowest: ExpectedBalance,
}

#[derive(Debug, Serialize, TS)]
pub struct ExpectedBalance {
    pub day: NaiveDate,
    pub balance: String,
}

impl Command for ComingUp {
    const NAME: &'static str = "coming_up";
    type Reply = ComingUpView;

    fn run(self, engine: &mut Engine) -> Result<ComingUpView> {
        let today = engine.home()?.today;
        let until = today.checked_add_days(AHEAD).unwrap_or(today);
        let (mut due, found) = (engine.payments_due(until)?, engine.subscriptions()?);
        due.extend(found.iter().flat_map(|own| own.due(today..=until)));
        let default = engine.vault.default_account()?.map(|own| own.title);
        for Due { item, .. } in
            due.iter_mut().filter(|own| own.item.account.is_none() && own.item.other_account != default)
        {
            item.account.clone_from(&default);
        }
        due.sort_by_key(|own| (own.day, own.minor));

        let forecast = |book: crate::accounts::Book| {
            // The far end of a transfer gets what the near end pays.
            let effect = |own: &Due| {
                let is_its = |name: &Option<String>| {
                    own.currency == book.currency && name.as_ref() == Some(&book.account.title)
                };
                (i128::from(is_its(&own.item.account)) - i128::from(is_its(&own.item.other_account)))
                    * i128::from(own.minor)
            };
            let recorded =
                book.movements.iter().map(|own| own.day).filter(|day| (today..=until).contains(day));
            let days = std::collections::BTreeSet::from_iter(
                due.iter().filter(|own| effect(own) != 0).map(|own| own.day).chain(recorded).chain([today]),
            );
            let on = |day| book.on(day) + due.iter().filter(|own| own.day <= day).map(effect).sum::<i128>();
            let balances: Vec<_> = days.into_iter().map(|day| (day, on(day))).collect();
            let shown = |(day, minor)| ExpectedBalance { day, balance: book.decimal(minor) };
            let lowest =
                shown(balances.iter().copied().min_by_key(|&(_, minor)| minor).unwrap_or((today, 0)));
            Forecast {
                id: book.account.id,
                account: book.account.title.clone(),
                currency: book.currency.code(),
                balances: balances.into_iter().map(shown).collect(),
                lowest,
            }
        };
        let accounts = engine.books()?.into_iter().map(forecast).collect();
        let payment = |Due { action, suggestion, day, item, currency, minor, .. }| ExpectedPayment {
            day,
            title: item.title,
            amount: Money::signed_decimal(minor.into(), currency),
            currency: currency.code(),
            account: item.account,
            action,
            suggestion,
        };
        Ok(ComingUpView {
            until,
            accounts,
            payments: due.into_iter().map(payment).collect(),
            subscriptions: found.into_iter().map(Into::into).collect(),
        })
    }
}
