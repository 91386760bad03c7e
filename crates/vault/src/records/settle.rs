//! Closing debts by hand, and splitting an expense. Each writes ordinary records and rewrites none.

use std::collections::BTreeMap;

use chrono::DateTime;
use chrono_tz::Tz;
use qilife_domain::{
    Body, Claim, Currency, Direction, Edit, Filing, Item, ItemKind, Money, Nature, Owed, Record, RecordId,
    Refusal, debts, excerpt,
};
use serde::Deserialize;
use ts_rs::TS;

use super::{by_hand, existing, names, owed_with, revise, shares};
use crate::document::Entry;
use crate::write::Write;
use crate::{Cause, Owner, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Settlement {
    /// The balance was paid.
    Paid,
    /// The balance was let go.
    Forgiven,
    /// What each owes the other is set against the other's, and the difference stays open.
    Netted,
}

impl Owner {
    /// Settles with one person, in one currency or in each, and says what was done.
    pub fn settle(
        &mut self,
        person: RecordId,
        currency: Option<Currency>,
        how: Settlement,
        now: DateTime<Tz>,
    ) -> Result<String> {
        self.transact(Cause::Create, |write| {
            let full_name = existing(write.db, person)?.title;
            let name = excerpt(&full_name);
            let owed = owed_with(write.db, Some(person))?;
            // Netted first, so that both sides stay settled whatever is later added or merged.
            let mut claims: Vec<_> =
                netting(&owed).map(|claim| (claim, "Netted", Some(Nature::Netted))).collect();
            let balances = balances(person, &owed);
            let label = match how {
                Settlement::Paid => {
                    claims.extend(balances.map(|claim| (claim, "Settled up", None)));
                    format!("Settled up with {name}")
                }
                Settlement::Forgiven => {
                    claims.extend(balances.map(|claim| (claim, "Forgiven", Some(Nature::Forgiven))));
                    format!("Let the balance with {name} go")
                }
                Settlement::Netted => format!("Netted the debts with {name}"),
            };
            claims.retain(|(claim, ..)| currency.is_none_or(|wanted| claim.value.currency() == wanted));
            if claims.is_empty() {
                return Err(Refusal::NothingOwed(name).into());
            }
            write.undoable_on(person.0, label.clone());
            for (Claim { direction, value }, title, nature) in claims {
                let item = Item {
                    direction: Some(direction),
                    money: Some(value),
                    nature,
                    people: vec![full_name.clone()],
                    ..Item::new(ItemKind::Repayment, title)
                };
                put(write, &item, now, |filing| Filing { people: vec![person], ..filing })?;
            }
            Ok(label)
        })
    }

    /// Splits an expense equally between the owner and `people`, who each then owe a share.
    pub fn split(&mut self, bill: RecordId, people: Vec<String>, now: DateTime<Tz>) -> Result<String> {
        self.transact(Cause::Edit, |write| {
            let old = existing(write.db, bill)?;
            let is_expense = matches!(&old.body, Body::Transaction(own) if own.claim.direction == Direction::Out && own.nature.is_none());
            if !is_expense || !shares(write.db, bill)?.is_empty() {
                return Err(Refusal::NotSplittable.into());
            }
            let new = revise(write, &mut by_hand(now), &old, vec![Edit::People(people)])?;
            for share in new.to_item(&names(write.db, std::slice::from_ref(&new))?).equal_shares() {
                put(write, &share, now, |filing| Filing { id: filing.people.first().map_or(filing.id, |&person| bill.share(person)), bill: Some(bill), ..filing })?;
            }
            let label = format!("Split “{}”", excerpt(&new.title));
            write.undoable_on(bill.0, label.clone());
            Ok(label)
        })
    }
}

fn put(
    write: &mut Write<'_>,
    item: &Item,
    now: DateTime<Tz>,
    place: impl FnOnce(Filing) -> Filing,
) -> Result<()> {
    let filing = place(by_hand(now).file(write, item, RecordId::random())?);
    write.put(Entry::Record(Record::from_item(item, filing)?))
}

/// The repayment that would bring each balance to zero.
fn balances(person: RecordId, owed: &[Claim<Owed>]) -> impl Iterator<Item = Claim<Money>> {
    debts::balances(owed.iter().map(|claim| (person, claim))).into_iter().map(|balance| Claim {
        direction: if balance.minor > 0 { Direction::In } else { Direction::Out },
        value: Money::clamped(balance.minor.abs(), balance.currency),
    })
}

/// A repayment each way, of as much as both sides owe.
fn netting(owed: &[Claim<Owed>]) -> impl Iterator<Item = Claim<Money>> {
    let mut sides: BTreeMap<_, (Currency, [i128; 2])> = BTreeMap::new();
    for (claim, money) in owed.iter().filter_map(|claim| Some((claim, claim.value.money()?))) {
        let (_, totals) = sides.entry(money.currency().code()).or_insert((money.currency(), [0; 2]));
        totals[usize::from(claim.direction == Direction::IOwe)] += i128::from(money.minor());
    }
    let common =
        sides.into_values().map(|(currency, [theirs, mine])| Money::clamped(theirs.min(mine), currency));
    let both_ways = |value| [Direction::In, Direction::Out].map(|direction| Claim { direction, value });
    common.filter(|money| money.minor() > 0).flat_map(both_ways)
}
