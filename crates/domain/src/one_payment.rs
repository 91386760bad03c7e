//! `Chloe sent me £141, we are square` closes her pounds and her euros. The sum then says what the euros were worth.

use std::collections::BTreeMap;

use crate::{
    Confidence, Currency, Direction, Evidence, Field, Item, ItemKind, KnownDebt, Money, Rate, Reading,
    same_name,
};

impl Reading {
    /// Makes a repayment for each currency of a payment that is said to leave nothing owing.
    pub fn settle_across_currencies(&mut self, debts: &[KnownDebt]) {
        self.items = std::mem::take(&mut self.items)
            .into_iter()
            .flat_map(|item| each_currency(&item, debts).unwrap_or(vec![item]))
            .collect();
    }
}

fn each_currency(item: &Item, debts: &[KnownDebt]) -> Option<Vec<Item>> {
    let leaves_nothing =
        item.kind == ItemKind::Repayment && item.nature.is_none() && item.remainder?.minor() == 0;
    let ([person], true) = (&item.people[..], leaves_nothing) else { return None };
    let (paid, sign) = (item.money?, -item.direction?.toward_owner());
    // Positive where the payer owes it.
    let mut owed: BTreeMap<&str, (Currency, i128)> = BTreeMap::new();
    for (debt, money) in debts
        .iter()
        .filter(|debt| same_name(&debt.person, person))
        .filter_map(|debt| Some((debt, debt.money?)))
    {
        owed.entry(money.currency().code()).or_insert((money.currency(), 0)).1 +=
            sign * debt.direction.toward_owner() * i128::from(money.minor());
    }
    let own = owed.remove(paid.currency().code()).map_or(0, |(_, minor)| minor);
    let others: Vec<_> = owed.into_values().filter(|&(_, minor)| minor != 0).collect();
    let rest = i128::from(paid.minor()) - own;
    let rate = match others[..] {
        [] => return None,
        [(currency, minor)] if minor.signum() == rest.signum() => {
            Rate::implied(Money::clamped(minor.abs(), currency), Money::clamped(rest.abs(), paid.currency()))
        }
        _ => None,
    };
    let Some(rate) = rate else {
        let mut doubted = item.clone();
        let reason = "Another currency is open too, and this sum gives no rate for it. Settling up in one currency closes both.";
        doubted.evidence.insert(Field::Amount, Evidence::new(item.span, Confidence::new(50), reason));
        return Some(vec![doubted]);
    };
    let part = |(currency, minor): (Currency, i128)| {
        let direction = if minor * sign > 0 { Direction::In } else { Direction::Out };
        let money = Some(Money::clamped(minor.abs(), currency));
        let mut part = Item {
            money,
            direction: Some(direction),
            rates: vec![rate],
            remainder: None,
            write_debt: Some(false),
            ..item.clone()
        };
        let reason = format!("It is part of the {paid} that leaves you square, at {rate}.");
        part.evidence.insert(Field::Amount, Evidence::new(item.span, Confidence::new(90), reason));
        part.evidence.remove(&Field::Currency);
        part
    };
    Some([(paid.currency(), own), others[0]].into_iter().filter(|&(_, minor)| minor != 0).map(part).collect())
}
