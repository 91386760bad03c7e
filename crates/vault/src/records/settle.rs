//! Closing debts by hand. It writes ordinary records and rewrites none.

use std::collections::BTreeMap;

use chrono::DateTime;
use chrono_tz::Tz;
use qilife_domain::{
    Claim, Currency, Direction, Filing, Item, ItemKind, Money, Nature, Owed, Rate, Record, RecordId, Refusal,
    debts, excerpt,
};
use serde::Deserialize;
use ts_rs::TS;

use super::debts::balances;
use super::settlement_id::{settlement_id, unused};
use super::{by_hand, existing, outstanding, owed_with};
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
        self.close_balances(person, currency, how, None, now)
    }

    /// Settles every currency with one payment in `currency`. Each debt is still repaid in its own, with the rate beside it.
    pub fn settle_in(
        &mut self,
        person: RecordId,
        currency: Currency,
        rates: &[Rate],
        now: DateTime<Tz>,
    ) -> Result<String> {
        self.close_balances(person, None, Settlement::Paid, Some((currency, rates)), now)
    }

    fn close_balances(
        &mut self,
        person: RecordId,
        currency: Option<Currency>,
        how: Settlement,
        one_payment: Option<(Currency, &[Rate])>,
        now: DateTime<Tz>,
    ) -> Result<String> {
        self.transact(Cause::Create, |write| {
            let full_name = existing(write.db, person)?.title;
            let name = excerpt(&full_name);
            let owed = owed_with(write.db, Some(person))?;
            // Netted first, so that both sides stay settled whatever is later added or merged.
            let mut claims: Vec<_> = netting(&owed).map(|claim| (claim, Some(Nature::Netted))).collect();
            let balances = balances(person, &owed);
            let label = match how {
                Settlement::Paid => {
                    claims.extend(balances.map(|claim| (claim, None)));
                    let all = debts::balances(owed.iter().map(|claim| (person, claim)));
                    let paid = one_payment.map(|(currency, rates)| {
                        Ok::<_, Refusal>((debts::in_one_currency(&all, currency, rates)?, currency))
                    });
                    match paid.transpose()? {
                        None => format!("Settled up with {name}"),
                        Some((0, _)) => format!("Settled up with {name}: the balances cancel out"),
                        Some((minor, currency)) => {
                            let who = if minor > 0 { format!("{name} paid you") } else { "you paid".into() };
                            format!("Settled up with {name}: {who} {}", Money::clamped(minor.abs(), currency))
                        }
                    }
                }
                Settlement::Forgiven => {
                    claims.extend(balances.map(|claim| (claim, Some(Nature::Forgiven))));
                    format!("Let the balance with {name} go")
                }
                Settlement::Netted => format!("Netted the debts with {name}"),
            };
            claims.retain(|(claim, ..)| currency.is_none_or(|wanted| claim.value.currency() == wanted));
            if claims.is_empty() {
                return Err(Refusal::NothingOwed(name).into());
            }
            write.undoable_on(person.0, label.clone());
            for (Claim { direction, value }, nature) in claims {
                let item = Item {
                    direction: Some(direction),
                    money: Some(value),
                    nature,
                    // All of them on each, so that two devices which settle on different terms are in conflict.
                    rates: one_payment
                        .filter(|_| nature.is_none())
                        .map_or(Vec::new(), |(_, rates)| rates.into()),
                    people: vec![full_name.clone()],
                    ..Item::new(ItemKind::Repayment, settlement_title(nature))
                };
                let claim = Claim { direction, value: Owed::Money(value) };
                let oldest = outstanding(write.db, Some(person))?
                    .into_iter()
                    .find(|debt| debts::settles(&claim, &debt.remaining));
                let id = oldest.map(|debt| settlement_id(write.db, &debt, nature == Some(Nature::Netted)));
                let id = id.transpose()?.unwrap_or_else(RecordId::random);
                put(write, &item, now, |filing| Filing { id, people: vec![person], ..filing })?;
            }
            Ok(label)
        })
    }

    /// Adds the debt that the ledger lacks if `repayment` is right.
    pub fn add_missing_debt(
        &mut self,
        repayment: RecordId,
        debt: &Item,
        now: DateTime<Tz>,
    ) -> Result<String> {
        self.transact(Cause::Create, |write| {
            let (id, label) = (
                unused(write.db, |turn| repayment.missing_debt(turn))?,
                format!("Added “{}”", excerpt(&debt.title)),
            );
            let paid = existing(write.db, repayment)?;
            let people = paid.people.clone();
            // So that it meets a correction of the amount on another device as a conflict.
            write.unrecorded(|write| write.decide(Entry::Record(paid), &["claim".into()]))?;
            write.undoable_on(id.0, label.clone());
            put(write, debt, now, |filing| Filing { id, people, implied_by: Some(repayment), ..filing })
                .map(|()| label)
        })
    }
}

pub(crate) fn settlement_title(nature: Option<Nature>) -> &'static str {
    match nature {
        Some(Nature::Netted) => "Netted",
        Some(Nature::Forgiven) => "Forgiven",
        _ => "Settled up",
    }
}

pub(super) fn put(
    write: &mut Write<'_>,
    item: &Item,
    now: DateTime<Tz>,
    place: impl FnOnce(Filing) -> Filing,
) -> Result<()> {
    let filing = place(by_hand(now).file(write, item, RecordId::random())?);
    write.put(Entry::Record(Record::from_item(item, filing)?))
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
