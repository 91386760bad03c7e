//! Who paid a bill, and who shares it. The way of splitting is kept, and the amounts follow from it.

mod amounts;
mod by_item;
mod divide;

use std::ops::Not;

pub use amounts::{Amounts, Debt};
pub use by_item::by_item;
pub use divide::{as_far_as_stated, left_over};
use serde::{Deserialize, Serialize};

use crate::{Money, Refusal};

/// Far above any table or trip.
pub const MOST_SHARERS: usize = 100;

/// `P` is a name in an item, and an id in a record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Party<P> {
    Me,
    Person(P),
    /// Someone who was counted and not named. Each has a part of their own, and none becomes a person.
    Others,
}

/// How one person's part was stated. Percents and weights are in hundredths.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Portion {
    /// An equal part of whatever the others leave.
    Equal,
    Percent(u32),
    /// Beside these, an equal part weighs one.
    Weight(u32),
    /// In minor units, as is `Extra`.
    Exact(i64),
    /// This much first, and an equal part of the rest too.
    Extra(i64),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part<P> {
    pub who: Party<P>,
    pub portion: Portion,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split<P> {
    pub paid: Vec<Part<P>>,

    pub shares: Vec<Part<P>>,
    /// Only what each paid less their share is known. `Others` stand for the rest, on both sides.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_my_share_unknown: bool,
}

impl<P> Party<P> {
    pub fn person(&self) -> Option<&P> {
        if let Self::Person(person) = self { Some(person) } else { None }
    }
}

impl Party<String> {
    /// As scripts read it.
    pub fn name(&self) -> &str {
        match self {
            Self::Me => "me",
            Self::Person(name) => name,
            Self::Others => "others",
        }
    }
}

impl Portion {
    pub const ONE_WEIGHT: u32 = 100;

    /// As it would be typed: `40%`, `2x`, `12.50`, `+12.00`, or nothing for an equal part.
    pub fn figure(self, currency: crate::Currency) -> String {
        let plain = |hundredths: u32| (f64::from(hundredths) / 100.0).to_string();
        match self {
            Self::Equal => String::new(),
            Self::Percent(percent) => format!("{}%", plain(percent)),
            Self::Weight(weight) => format!("{}x", plain(weight)),
            Self::Exact(minor) => Money::signed_decimal(minor.into(), currency),
            Self::Extra(minor) => format!("+{}", Money::signed_decimal(minor.into(), currency)),
        }
    }
}

impl<P> Part<P> {
    pub fn equal(who: Party<P>) -> Self {
        Self { who, portion: Portion::Equal }
    }

    pub fn exact(who: Party<P>, minor: i64) -> Self {
        Self { who, portion: Portion::Exact(minor) }
    }
}

impl<P> Default for Split<P> {
    /// The owner paid, and nobody has a share yet.
    fn default() -> Self {
        Self { paid: vec![Part::equal(Party::Me)], shares: Vec::new(), is_my_share_unknown: false }
    }
}

impl<P: Clone + PartialEq> Split<P> {
    /// Paid by the owner, and shared equally with `people`.
    pub fn equally_with(people: &[P]) -> Self {
        let everyone = [Party::Me].into_iter().chain(people.iter().cloned().map(Party::Person));
        Self { shares: everyone.map(Part::equal).collect(), ..Self::default() }
    }

    /// Each once, the sharers first.
    pub fn people(&self) -> Vec<P> {
        let mut people = Vec::new();
        for person in self.shares.iter().chain(&self.paid).filter_map(|part| part.who.person()) {
            people.extend((!people.contains(person)).then(|| person.clone()));
        }
        people
    }

    pub fn people_mut(&mut self) -> impl Iterator<Item = &mut P> {
        let parts = self.shares.iter_mut().chain(&mut self.paid);
        parts.filter_map(|part| if let Party::Person(person) = &mut part.who { Some(person) } else { None })
    }

    /// Someone who has no other form, as when their name is private, is among the others.
    pub fn map<Q>(&self, other_form: impl Fn(&P) -> Option<Q>) -> Split<Q> {
        let part = |part: &Part<P>| Part {
            who: match &part.who {
                Party::Me => Party::Me,
                Party::Person(person) => other_form(person).map_or(Party::Others, Party::Person),
                Party::Others => Party::Others,
            },
            portion: part.portion,
        };
        let [paid, shares] = [&self.paid, &self.shares].map(|parts| parts.iter().map(part).collect());
        Split { paid, shares, is_my_share_unknown: self.is_my_share_unknown }
    }

    /// How many ways it is split, if equally.
    pub fn ways(&self) -> Option<u16> {
        u16::try_from(self.shares.len())
            .ok()
            .filter(|_| self.shares.iter().all(|part| part.portion == Portion::Equal))
    }

    pub fn amounts(&self, total: Money) -> Result<Amounts<P>, Refusal> {
        let paid = divide::divide(total, &self.paid, |_| 0).map_err(|refusal| match refusal {
            Refusal::SharesDoNotAddUp { stated, total } => Refusal::PaidDoesNotAddUp { stated, total },
            other => other,
        })?;
        let mut amounts = Amounts { paid: amounts::by_party(&self.paid, paid), shares: Vec::new() };
        let shares = divide::divide(total, &self.shares, |who| amounts.paid_by(who))?;
        amounts.shares = amounts::by_party(&self.shares, shares);
        Ok(amounts)
    }

    /// As it is or, where its stated amounts do not fit `total`, in their proportions.
    pub fn fitted_to(mut self, total: Money) -> Self {
        for parts in
            [&mut self.paid, &mut self.shares].into_iter().filter(|parts| left_over(total, parts) != 0)
        {
            let amounts = as_far_as_stated(total, parts, |_| 0);
            let scale = amounts.iter().max().map_or(1, |most| most / i64::from(u32::MAX) + 1);
            parts
                .iter_mut()
                .zip(amounts)
                .for_each(|(part, minor)| part.portion = Portion::Weight((minor / scale) as u32));
        }
        self
    }

    /// Keeps each stated figure when the total changes to a currency with other decimal places.
    pub(crate) fn change_places(&mut self, from: u32, to: u32) {
        for part in self.paid.iter_mut().chain(&mut self.shares) {
            if let Portion::Exact(minor) | Portion::Extra(minor) = &mut part.portion {
                *minor = minor.saturating_mul(10_i64.pow(to)) / 10_i64.pow(from);
            }
        }
    }

    /// With `who`'s share set, for a bill that one person paid. The payer's share takes the difference, so
    /// that nobody else's debt changes.
    pub fn with_share(&self, total: Money, who: &Party<P>, minor: i64) -> Result<Self, Refusal> {
        let amounts = self.amounts(total)?;
        let [(payer, _)] = &amounts.paid[..] else { return Err(Refusal::EditTheBill) };
        let fixed = amounts.shares.iter().filter(|(own, _)| own != payer);
        let fixed = fixed.map(|(own, was)| (own.clone(), if own == who { minor } else { *was }));
        let mut shares = vec![Part::equal(payer.clone())];
        shares.extend(fixed.filter(|&(_, minor)| minor > 0).map(|(own, minor)| Part::exact(own, minor)));
        match left_over(total, &shares) {
            0 => Ok(Self { shares, ..self.clone() }),
            _ if minor > total.minor() => Err(Refusal::MoreThanItsBill(total)),
            over => Err(Refusal::SharesOverBill {
                stated: Money::clamped(i128::from(total.minor()) - over, total.currency()),
                total,
            }),
        }
    }

    /// With the owner's share set, and everyone's net as it was: what the owner did not owe, they paid.
    pub fn with_my_share(&self, total: Money, minor: i64) -> Result<Self, Refusal> {
        let amounts = self.amounts(total)?;
        let range = amounts.my_possible_shares();
        if !range.contains(&minor) {
            let [least, most] =
                [range.start(), range.end()].map(|&minor| Money::clamped(minor.into(), total.currency()));
            return Err(Refusal::ShareOutOfRange { least, most });
        }
        let more = minor - amounts.share_of(&Party::Me);
        let side = |all: &[(Party<P>, i64)]| {
            let named = all.iter().filter(|(who, _)| who.person().is_some()).cloned();
            let moved = [(Party::Me, more), (Party::Others, -more)]
                .map(|(who, by)| (who.clone(), amounts::of(all, &who) + by));
            named
                .chain(moved)
                .filter(|&(_, minor)| minor > 0)
                .map(|(who, minor)| Part::exact(who, minor))
                .collect()
        };
        Ok(Self { paid: side(&amounts.paid), shares: side(&amounts.shares), is_my_share_unknown: false })
    }
}
