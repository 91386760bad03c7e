//! A shared bill, and money between two other people. The debts that follow from them are never stored.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{Body, Claim, Obligation, Owed, Record, Share, Transaction};
use crate::{Amounts, Debt, Direction, Money, Nature, Part, Party, Portion, RecordId, Refusal, Split, When};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bill {
    /// Named and shaped as an expense's, so that a correction of the expense meets its splitting as a conflict.
    pub claim: SplitTotal,
    pub when: When,
    pub category: Option<String>,
    /// When its shares are to be paid.
    pub due: Option<NaiveDate>,
}

/// One value, so that no merge can part the shares from their total.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SplitTotal {
    /// `In` for a refund, whose payers are those who got the money.
    pub direction: Direction,
    pub value: Money,
    #[serde(flatten)]
    pub split: Split<RecordId>,
}

/// A debt or a repayment in which the owner has no part.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ThirdParty {
    pub between: Between,
    pub day: NaiveDate,
    pub due: Option<NaiveDate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Between {
    /// Who owes, or who paid.
    pub from: RecordId,
    pub to: RecordId,
    pub value: Money,
}

impl Bill {
    pub fn amounts(&self) -> Result<Amounts<RecordId>, Refusal> {
        self.claim.split.amounts(self.claim.value)
    }

    pub fn is_refund(&self) -> bool {
        self.claim.direction == Direction::In
    }

    /// What it adds to the owner's spending. Nothing while that is not known.
    pub fn my_share(&self) -> Option<i64> {
        let share = self.amounts().ok()?.share_of(&Party::Me);
        (!self.claim.split.is_my_share_unknown).then_some(if self.is_refund() { -share } else { share })
    }
}

impl Record {
    pub fn bill(&self) -> Option<&Bill> {
        if let Body::Bill(bill) = &self.body { Some(bill) } else { None }
    }

    pub fn third_party(&self) -> Option<&ThirdParty> {
        match &self.body {
            Body::ThirdPartyDebt(own) | Body::ThirdPartyRepayment(own) => Some(own),
            _ => None,
        }
    }

    /// The total of a bill, or the sum between two other people.
    pub fn group_money(&self) -> Option<Money> {
        self.bill().map(|bill| bill.claim.value).or(self.third_party().map(|own| own.between.value))
    }

    /// Whether it bears on what its people owe or are owed.
    pub fn is_owed(&self) -> bool {
        self.claim().is_some() || self.group_money().is_some()
    }

    /// For a bill or third-party money, the people that their amounts name. No second list is stored, which could disagree.
    pub fn people_in_amounts(&self) -> Option<Vec<RecordId>> {
        let two = self.third_party().map(|own| vec![own.between.from, own.between.to]);
        self.bill().map(|bill| bill.claim.split.people()).or(two)
    }

    /// Every mention of a person, for when one takes another's place.
    pub fn people_mut(&mut self) -> Vec<&mut RecordId> {
        let inside = match &mut self.body {
            Body::Bill(bill) => bill.claim.split.people_mut().collect(),
            Body::Action(action) => action.split.iter_mut().flat_map(|split| split.people_mut()).collect(),
            Body::ThirdPartyDebt(own) | Body::ThirdPartyRepayment(own) => {
                vec![&mut own.between.from, &mut own.between.to]
            }
            _ => Vec::new(),
        };
        self.people.iter_mut().chain(inside).collect()
    }

    /// Who owes whom more for a bill, or for money between two other people. A repayment is a debt the other way.
    pub fn debts(&self) -> Vec<Debt<RecordId>> {
        let (debts, is_reversed) = match (&self.body, self.third_party()) {
            (Body::Bill(bill), _) => {
                (bill.amounts().map(|all| all.debts()).unwrap_or_default(), bill.is_refund())
            }
            (body, Some(&ThirdParty { between: Between { from, to, value }, .. })) => (
                vec![Debt { debtor: Party::Person(from), creditor: Party::Person(to), minor: value.minor() }],
                matches!(body, Body::ThirdPartyRepayment(_)),
            ),
            _ => return Vec::new(),
        };
        let turned = |debt: Debt<_>| {
            if is_reversed { Debt { debtor: debt.creditor, creditor: debt.debtor, ..debt } } else { debt }
        };
        debts.into_iter().map(turned).collect()
    }

    /// What the owner paid of a bill, as an expense with the bill's id.
    pub fn my_payment(&self) -> Option<Self> {
        let bill = self.bill()?;
        let paid = Some(bill.amounts().ok()?.paid_by(&Party::Me)).filter(|&paid| paid > 0)?;
        Some(self.expense_of(bill, Money::clamped(paid.into(), bill.claim.value.currency())))
    }

    /// The debts of a bill that are between the owner and a named person.
    pub fn my_debts(&self) -> Vec<Self> {
        let Some(bill) = self.bill() else { return Vec::new() };
        let mine = |Debt { debtor, creditor, minor }: Debt<RecordId>| {
            let (person, direction) = match (debtor, creditor) {
                (Party::Person(person), Party::Me) => (person, Direction::OwedToMe),
                (Party::Me, Party::Person(person)) => (person, Direction::IOwe),
                _ => return None,
            };
            let debt = Obligation {
                claim: Claim {
                    direction,
                    value: Owed::Money(Money::clamped(minor.into(), bill.claim.value.currency())),
                },
                due: bill.due.map(|day| When::new(day, None, bill.when.zone)),
                incurred: Some(bill.when.date),
                category: bill.category.clone(),
                nature: Some(Nature::Share),
                share: Some(Share { bill: self.id, ways: bill.claim.split.ways() }),
                implied_by: None,
            };
            let Self { created_at, origin, thread, bucket, .. } = *self;
            let (id, title, body) = (self.id.share(person), self.title.clone(), Body::Obligation(debt));
            Some(Self {
                id,
                title,
                created_at,
                origin,
                people: vec![person],
                thread,
                bucket,
                account: None,
                joins: None,
                rates: Vec::new(),
                body,
            })
        };
        self.debts().into_iter().filter_map(mine).collect()
    }

    /// Version 0.1.0 stored a bill as an expense and a debt for each share. Nothing when they do not make one.
    pub fn with_shares(&self, debts: &[Self]) -> Option<Self> {
        let Body::Transaction(expense) = &self.body else { return None };
        let total = Some(expense.claim.value)
            .filter(|_| expense.claim.direction == Direction::Out && !debts.is_empty())?;
        let (mut shares, mut all_ways) = (vec![Part::equal(Party::Me)], Vec::new());
        for record in debts {
            let Body::Obligation(debt) = &record.body else { return None };
            let money = debt.claim.value.money().filter(|money| money.currency() == total.currency())?;
            (debt.claim.direction == Direction::OwedToMe).then_some(())?;
            shares.push(Part::exact(Party::Person(*record.people.first()?), money.minor()));
            all_ways.push(debt.share?.ways.filter(|&ways| money == total.share(ways)));
        }
        if all_ways.iter().all(|ways| ways.map(usize::from) == Some(shares.len())) {
            shares.iter_mut().for_each(|part| part.portion = Portion::Equal);
        }
        let mut bill = self.split(Split { shares, ..Split::default() })?;
        if let Body::Bill(own) = &mut bill.body {
            own.due = debts
                .iter()
                .filter_map(
                    |debt| if let Body::Obligation(debt) = &debt.body { Some(debt.due?.date) } else { None },
                )
                .min();
        }
        Some(bill)
    }

    /// This expense as a bill.
    pub fn split(&self, split: Split<RecordId>) -> Option<Self> {
        let Body::Transaction(Transaction { claim: Claim { direction, value }, when, category, .. }) =
            self.body.clone()
        else {
            return None;
        };
        split.amounts(value).ok()?;
        let people = split.people();
        Some(Self {
            people,
            body: Body::Bill(Bill {
                claim: SplitTotal { direction, value, split },
                when,
                category,
                due: None,
            }),
            ..self.clone()
        })
    }

    /// This bill as if the owner had paid it all, and nobody shared it.
    pub fn as_expense(&self) -> Option<Self> {
        self.bill().map(|bill| self.expense_of(bill, bill.claim.value))
    }

    fn expense_of(&self, bill: &Bill, value: Money) -> Self {
        let (claim, nature) =
            (Claim { direction: bill.claim.direction, value }, bill.is_refund().then_some(Nature::Refund));
        Self {
            body: Body::Transaction(Transaction {
                claim,
                when: bill.when,
                category: bill.category.clone(),
                nature,
                other_account: None,
                parts: Vec::new(),
            }),
            ..self.clone()
        }
    }
}
