//! What is still owed. It is always computed: a repayment never rewrites a debt.

use std::collections::{BTreeMap, HashMap};

use iso_currency::Currency;

use crate::{Body, Claim, Direction, ItemKind, Owed, Record, RecordId};

/// A debt that is not yet settled, with what remains of it.
#[derive(Debug, Clone, PartialEq)]
pub struct OpenDebt<'a> {
    pub record: &'a Record,
    pub person: RecordId,
    pub remaining: Claim<Owed>,
}

/// Positive when the person owes the owner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Balance {
    pub person: RecordId,
    pub currency: Currency,
    pub minor: i128,
}

/// Debts less repayments for each person and currency, leaving out those who are square.
pub fn balances(records: &[Record]) -> Vec<Balance> {
    let mut totals = BTreeMap::new();
    for record in records {
        let claim = match &record.body {
            Body::Obligation(debt) => &debt.claim,
            Body::Repayment(repayment) => &repayment.claim,
            _ => continue,
        };
        let (Some(&person), Some(money)) = (record.people.first(), claim.value.money()) else { continue };
        let sign = if matches!(claim.direction, Direction::OwedToMe | Direction::Out) { 1 } else { -1 };
        let currency = money.currency();
        let total = totals.entry((person, currency.code())).or_insert(Balance { person, currency, minor: 0 });
        total.minor += sign * i128::from(money.minor());
    }
    totals.into_values().filter(|balance| balance.minor != 0).collect()
}

/// Sets repayments against debts, oldest debt first.
pub fn open(records: &[Record]) -> Vec<OpenDebt<'_>> {
    let mut paid: HashMap<_, i64> = HashMap::new();
    let mut returned: HashMap<_, Vec<&str>> = HashMap::new();
    let mut debts = Vec::new();
    for record in records {
        let Some(&person) = record.people.first() else { continue };
        match &record.body {
            Body::Obligation(debt) => debts.push(OpenDebt { record, person, remaining: debt.claim.clone() }),
            Body::Repayment(repayment) => {
                let settles = (person, repayment.claim.direction.for_kind(ItemKind::Obligation));
                match &repayment.claim.value {
                    Owed::Thing(thing) => returned.entry(settles).or_default().push(thing),
                    Owed::Money(money) => {
                        let total = paid.entry((settles, money.currency())).or_default();
                        *total = total.saturating_add(money.minor());
                    }
                }
            }
            _ => {}
        }
    }
    debts.sort_by_key(|debt| (debt.record.created_at, debt.record.id));
    debts.retain_mut(|debt| {
        let side = (debt.person, Some(debt.remaining.direction));
        match &mut debt.remaining.value {
            Owed::Money(money) => {
                let available = paid.entry((side, money.currency())).or_default();
                let used = money.minor().min(*available);
                *available -= used;
                *money = money.less(used);
                money.minor() > 0
            }
            Owed::Thing(thing) => {
                let back = returned.entry(side).or_default();
                back.iter().position(|other| same_thing(thing, other)).map(|at| back.remove(at)).is_none()
            }
        }
    });
    debts
}

/// Whether a repayment of `claim` has anything of `debt` to settle.
pub fn settles(claim: &Claim<Owed>, debt: &Claim<Owed>) -> bool {
    claim.direction.for_kind(ItemKind::Obligation) == Some(debt.direction)
        && match (&claim.value, &debt.value) {
            (Owed::Money(paid), Owed::Money(owed)) => paid.currency() == owed.currency(),
            (Owed::Thing(back), Owed::Thing(lent)) => same_thing(back, lent),
            _ => false,
        }
}

/// People lend "the cordless drill" and get back "my drill": one name's words hold the other's.
fn same_thing(a: &str, b: &str) -> bool {
    let holds = |long: &str, short: &str| {
        short
            .split_whitespace()
            .all(|word| long.split_whitespace().any(|other| crate::same_name(word, other)))
    };
    holds(a, b) || holds(b, a)
}
