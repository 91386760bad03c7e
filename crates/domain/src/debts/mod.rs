//! What is still owed. It is always computed: a repayment never rewrites a debt.

mod account;
mod things;

use std::collections::BTreeMap;

use account::Account;
use chrono::{DateTime, NaiveDate, Utc};

use crate::{Body, Claim, ItemKind, Money, Owed, Rate, Record, RecordId, Refusal};

/// A debt that is not yet settled, with what remains of it.
#[derive(Debug, Clone, PartialEq)]
pub struct OpenDebt<'a> {
    /// The debt or, where more was repaid than was owed, the repayment that left the difference.
    pub record: &'a Record,
    pub remaining: Claim<Owed>,
    /// The day of the debt, or of the last repayment toward it.
    pub touched: NaiveDate,
}

/// The part of a repayment that went to one debt. A debt that was forgiven is not paid.
#[derive(Debug, Clone, PartialEq)]
pub struct Payment<'a> {
    pub debt: &'a Record,
    pub repayment: &'a Record,
    pub money: Money,
}

/// A repayment after which the owner said that one amount remained, and the ledger says another.
#[derive(Debug, Clone, PartialEq)]
pub struct Disagreement<'a> {
    pub repayment: &'a Record,
    pub stated: Money,
    pub found: Money,
}

/// How things stand between the owner and one person.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Standing<'a> {
    /// Oldest first. In each currency they add up to the debts less the repayments.
    pub open: Vec<OpenDebt<'a>>,
    pub payments: Vec<Payment<'a>>,
    pub forgiven: Vec<Payment<'a>>,
    pub disagreements: Vec<Disagreement<'a>>,
    /// For each currency, the debts and repayments since its balance was last paid off, in order.
    pub since_settled: Vec<Vec<&'a Record>>,
    /// The instants at whose end a currency was square, so that what follows can be worked out alone.
    pub settled_at: Vec<DateTime<Utc>>,
}

/// Sets one person's repayments against their debts, oldest debt first.
pub fn standing(history: &[Record]) -> Standing<'_> {
    let mut in_order: Vec<_> = history.iter().filter(|record| record.claim().is_some()).collect();
    // As they were recorded, so that a debt remembered late never reopens what was settled.
    in_order.sort_by_key(|record| (record.created_at, chronology(record)));

    let mut accounts: BTreeMap<_, Account> = BTreeMap::new();
    for &record in &in_order {
        if let Some((claim, money)) = record.claim().and_then(|claim| Some((claim, claim.value.money()?))) {
            accounts.entry(money.currency().code()).or_default().push(record, claim.direction, money);
        }
    }
    let mut standing = Standing { open: things::still_out(&in_order), ..Standing::default() };
    accounts.values().for_each(|account| account.report(&mut standing));
    standing.open.sort_by_key(|debt| chronology(debt.record));
    standing.since_settled.iter_mut().for_each(|lines| lines.sort_by_key(|record| chronology(record)));
    standing
}

/// A debt comes before a repayment that the same capture wrote.
pub(crate) fn chronology(record: &Record) -> impl Ord + use<> {
    (record.day(), record.created_at, matches!(record.body, Body::Repayment(_)), record.id)
}

/// Whether a repayment of `claim` has anything of `debt` to settle.
pub fn settles(claim: &Claim<Owed>, debt: &Claim<Owed>) -> bool {
    claim.direction.for_kind(ItemKind::Obligation) == Some(debt.direction)
        && match (&claim.value, &debt.value) {
            (Owed::Money(paid), Owed::Money(owed)) => paid.currency() == owed.currency(),
            (Owed::Thing(back), Owed::Thing(lent)) => things::is_same(back, lent),
            _ => false,
        }
}

/// Positive when the person owes the owner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Balance {
    pub person: RecordId,
    pub currency: crate::Currency,
    pub minor: i128,
}

/// What is open, netted for each person and currency, leaving out those who are square.
pub fn balances<'a>(open: impl IntoIterator<Item = (RecordId, &'a Claim<Owed>)>) -> Vec<Balance> {
    let mut totals = BTreeMap::new();
    for (person, claim) in open {
        let Some(money) = claim.value.money() else { continue };
        let currency = money.currency();
        let total = totals.entry((person, currency.code())).or_insert(Balance { person, currency, minor: 0 });
        total.minor += claim.direction.toward_owner() * i128::from(money.minor());
    }
    totals.into_values().filter(|balance| balance.minor != 0).collect()
}

/// The one payment in `currency` that closes all of `balances`. It is positive when it is paid to the owner.
pub fn in_one_currency(
    balances: &[Balance],
    currency: crate::Currency,
    rates: &[Rate],
) -> Result<i128, Refusal> {
    let converted = |balance: &Balance| {
        if balance.currency == currency {
            return Ok(balance.minor);
        }
        let rate = rates.iter().find(|rate| rate.joins(balance.currency, currency));
        let rate = rate.ok_or(Refusal::NoRate { of: balance.currency.code(), to: currency.code() })?;
        rate.convert(balance.minor, balance.currency).ok_or(Refusal::AmountOutOfRange)
    };
    balances.iter().map(converted).sum()
}
