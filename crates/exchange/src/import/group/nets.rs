//! A row as items. It gives only what each member paid less their share.

use chrono::NaiveDate;
use qilife_domain::{Amounts, Currency, Debt, Item, ItemKind, Money, Nature, Part, Party, Split};

pub(super) struct Nets<'a> {
    pub date: NaiveDate,
    pub title: &'a str,
    pub currency: Currency,
    /// Negative for a refund.
    pub cost: i64,
    pub members: &'a [Party<String>],
    /// They add up to zero.
    pub nets: Vec<i64>,
}

impl Nets<'_> {
    fn item(&self, kind: ItemKind, minor: i64) -> Item {
        Item {
            money: Some(Money::clamped(minor.into(), self.currency)),
            date: Some(self.date),
            ..Item::new(kind, self.title)
        }
    }

    /// Those whose net has `sign`, each with its size.
    fn side(&self, sign: i64) -> Vec<(Party<String>, i64)> {
        self.members
            .iter()
            .cloned()
            .zip(self.nets.iter().map(|net| net * sign))
            .filter(|&(_, net)| net > 0)
            .collect()
    }

    pub fn repayments(&self) -> Vec<Item> {
        let repayment = |Debt { debtor, creditor, minor }: Debt<String>| {
            // The file has the debt too, though perhaps with someone else, since Splitwise moves debts about.
            let mut item = Item { write_debt: Some(false), ..self.item(ItemKind::Repayment, minor) };
            item.set_sides(creditor.person().cloned(), debtor.person().cloned());
            item
        };
        Amounts { paid: self.side(1), shares: self.side(-1) }.debts().into_iter().map(repayment).collect()
    }

    /// One member who is ahead paid it all. With several, or none, nobody knows who paid the part that they also shared.
    pub fn bill(&self, category: Option<String>, payer: Option<usize>) -> Option<Item> {
        let sign = if self.cost < 0 { -1 } else { 1 };
        let (mut ahead, behind) = (self.side(sign), self.side(-sign));
        // Someone who paid for nobody else has no net.
        ahead.extend(payer.filter(|_| ahead.is_empty()).map(|at| (self.members[at].clone(), 0)));
        let owed: i64 = ahead.iter().try_fold(0_i64, |sum, (_, net)| sum.checked_add(*net))?;
        let total = Some(self.cost.abs().max(owed)).filter(|total| (1..=Money::MAX_MINOR).contains(total))?;
        let exact = |all: &[(Party<String>, i64)]| {
            all.iter().cloned().map(|(who, minor)| Part::exact(who, minor)).collect::<Vec<_>>()
        };
        let rest = |who: &Party<String>| {
            Vec::from_iter((total > owed).then(|| Part::exact(who.clone(), total - owed)))
        };
        let split = match &ahead[..] {
            [(payer, _)] => Split {
                paid: vec![Part::equal(payer.clone())],
                shares: [rest(payer), exact(&behind)].concat(),
                is_my_share_unknown: false,
            },
            _ => Split {
                paid: [exact(&ahead), rest(&Party::Others)].concat(),
                shares: [exact(&behind), rest(&Party::Others)].concat(),
                is_my_share_unknown: total > owed && !ahead.is_empty(),
            },
        };
        let mut item = Item {
            category,
            nature: (sign < 0).then_some(Nature::Refund),
            ..self.item(ItemKind::Bill, total)
        };
        // Equal shares follow a corrected total, and exact ones cannot.
        let money = item.money?;
        let equal = Split {
            shares: split.shares.iter().map(|part| Part::equal(part.who.clone())).collect(),
            ..split.clone()
        };
        item.set_split(if ahead.len() == 1 && equal.amounts(money) == split.amounts(money) {
            equal
        } else {
            split
        });
        Some(item)
    }
}
