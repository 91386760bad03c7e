//! The rules by which a bank's row could be another record's payment, and how surely.

use super::{BOOKED_WITHIN, Booked, Certainty, Fit, POSTED_WITHIN, Payment, Relation};
use crate::{Nature, RecordId, RecordKind};

/// What is typed with no day gets the day of typing, which can be after the bank's.
const TYPED_WITHIN: i64 = 3;
const TRANSFERRED_WITHIN: i64 = 5;
pub(super) const FOOD: [&str; 2] = ["Groceries", "Eating out"];
const WALLETS: [&str; 4] = ["paypal", "venmo", "cash app", "pp*"];
/// How a wallet words the money that it took from the bank.
const FUNDING: [&str; 4] = ["deposit", "funding", "add funds", "bankgutschrift"];

/// How `row`, which is a bank's, could be the payment `other`.
pub fn fit(row: &Payment, other: &Payment) -> Option<Fit> {
    let pair = Pair { row, other, days_later: (row.day - other.day).num_days() };
    let (relation, certainty) = match (&other.cleared_by, row.leg.is_in == other.leg.is_in) {
        _ if row.record == other.record => None,
        (None, true) if pair.is_exchanged() => Some((
            if other.origin.is_some() { Relation::Transfer } else { Relation::Clears },
            Certainty::Likely,
        )),
        (None, true) if other.is_far && other.origin.is_some() => {
            pair.as_far_end().map(|sure| (Relation::Transfer, sure))
        }
        (None, true) => pair.as_told().map(|sure| (Relation::Clears, sure)),
        // One device undid a row's import while another joined that row.
        (Some(earlier), true) if row.origin.as_ref().is_some_and(|own| own.capture == earlier.capture) => {
            Some((Relation::Again, Certainty::Sure))
        }
        (Some(earlier), true) => pair.is_again(earlier).then_some((Relation::Again, Certainty::Likely)),
        (Some(_), false) => pair.as_unmarked_transfer().map(|sure| (Relation::Transfer, sure)),
        (None, false) => None,
    }?;
    let is_alike =
        pair.shares_a_word() || (relation == Relation::Transfer && row.is_transfer() && other.is_transfer());
    let score = i64::from(is_alike) * Fit::FOR_A_WORD
        + i64::from(row.category.is_some() && row.category == other.category) * Fit::FOR_A_CATEGORY
        + 2 * (BOOKED_WITHIN - pair.days_later.abs())
        + i64::from(pair.days_later >= 0);
    Some(Fit { relation, certainty, score })
}

impl Payment {
    fn is_transfer(&self) -> bool {
        self.nature == Some(Nature::Transfer)
    }
}

struct Pair<'a> {
    row: &'a Payment,
    other: &'a Payment,
    days_later: i64,
}

fn differ<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.zip(b).is_some_and(|(a, b)| a != b)
}

fn sure_if(is_sure: bool) -> Certainty {
    if is_sure { Certainty::Sure } else { Certainty::Likely }
}

impl Pair<'_> {
    fn shares_a_word(&self) -> bool {
        !self.row.words.is_disjoint(&self.other.words)
            || self.row.people.iter().any(|person| self.other.people.contains(person))
    }

    fn is_same_sum(&self) -> bool {
        self.row.leg.money == self.other.leg.money
    }

    /// `other` is the far end of a transfer to or from this row's account, which is in another currency.
    fn is_exchanged(&self) -> bool {
        let Self { row, other, days_later } = *self;
        other.is_far
            && row.leg.account.is_some()
            && row.leg.account == other.leg.account
            && row.leg.money.currency() != other.leg.money.currency()
            && row.category.is_none()
            && days_later.abs() <= TRANSFERRED_WITHIN
    }

    fn is_round(&self) -> bool {
        let money = self.row.leg.money;
        money.minor() % 10_i64.pow(crate::Money::places(money.currency())) == 0
    }

    fn as_told(&self) -> Option<Certainty> {
        let Self { row, other, days_later } = *self;
        let is_between_people = matches!(other.kind, RecordKind::Repayment | RecordKind::Obligation);
        let is_with_another = is_between_people
            && !row.people.is_empty()
            && row.people.iter().all(|named| !other.people.contains(named));
        // A row that is one end of a paired transfer is no expense or debt.
        let is_taken = row.opposite.is_some() && other.kind != RecordKind::Transaction;
        let earliest =
            if self.shares_a_word() && self.is_same_sum() { -BOOKED_WITHIN } else { -TYPED_WITHIN };
        if !(earliest..=BOOKED_WITHIN).contains(&days_later) || other.is_cash || is_with_another || is_taken {
            return None;
        }
        let original = row.origin.as_ref().and_then(|own| own.row.original);
        if !self.is_same_sum() && original != Some(other.leg.money) {
            return self.with_another_sum();
        }
        if other.is_far && row.leg.account.is_some() && row.leg.account == other.opposite {
            return None;
        }
        if differ(row.leg.account, other.leg.account) && !other.is_account_assumed {
            return (!other.is_far).then_some(Certainty::Possible);
        }
        let is_alike = self.shares_a_word() || (row.category.is_some() && row.category == other.category);
        let is_at_odds = match (&row.category, &other.category) {
            (Some(one), Some(another)) => {
                self.is_round() && ![one, another].iter().all(|name| FOOD.contains(&name.as_str()))
            }
            (Some(_), None) => is_between_people || other.is_transfer(),
            _ => other.kind == RecordKind::Obligation || (row.is_transfer() && other.category.is_some()),
        };
        // A coffee costs the same on every day of the week.
        let is_small =
            row.leg.money.minor() < 10 * 10_i64.pow(crate::Money::places(row.leg.money.currency()));
        let is_too_far =
            days_later < -TYPED_WITHIN || (is_small && !(-1..=TYPED_WITHIN).contains(&days_later));
        // Two shops of one kind often get the same round sum.
        let is_other_shop = self.is_round() && !other.shop.is_empty() && !self.shares_a_word();
        Some(sure_if(
            !other.says_cash
                && !is_too_far
                && !is_other_shop
                && (is_alike || (!is_at_odds && days_later >= -1)),
        ))
    }

    /// A tip was added, or the bank converted it and does not say from what.
    fn with_another_sum(&self) -> Option<Certainty> {
        let (paid, told) = (self.row.leg.money, self.other.leg.money);
        let is_near = paid.minor() > told.minor() && paid.minor() - told.minor() <= told.minor() / 4;
        match self.shares_a_word() && self.days_later >= 0 && !self.other.is_far {
            true if paid.currency() != told.currency() => Some(Certainty::Likely),
            true if is_near && self.days_later <= POSTED_WITHIN => Some(Certainty::Likely),
            true if is_near => Some(Certainty::Possible),
            _ => None,
        }
    }

    /// Whether they are in two accounts. Two files with no account may be.
    fn are_in_two_accounts(&self, other_account: Option<RecordId>) -> bool {
        let import =
            |payment: &Payment| payment.origin.as_ref().or(payment.cleared_by.as_ref()).map(|own| own.import);
        match self.row.leg.account.zip(other_account) {
            Some((one, another)) => one != another,
            None => import(self.row) != import(self.other),
        }
    }

    fn could_be_one_transfer(&self) -> bool {
        self.is_same_sum()
            && self.days_later.abs() <= TRANSFERRED_WITHIN
            && [self.row, self.other].iter().all(|own| own.kind == RecordKind::Transaction)
    }

    /// `other` is the end of a bank's transfer that no row has told of.
    fn as_far_end(&self) -> Option<Certainty> {
        let Self { row, other, .. } = *self;
        let is_elsewhere = differ(row.leg.account, other.leg.account) || differ(row.opposite, other.opposite);
        if !self.could_be_one_transfer() || is_elsewhere || !self.are_in_two_accounts(other.opposite) {
            return None;
        }
        self.with_one_marked(row, other)
    }

    /// `other` was taken for spending or income.
    fn as_unmarked_transfer(&self) -> Option<Certainty> {
        let Self { row, other, days_later } = *self;
        if other.is_transfer()
            || !self.could_be_one_transfer()
            || !self.are_in_two_accounts(other.leg.account)
        {
            return None;
        }
        if row.is_transfer() {
            return self.with_one_marked(other, row).filter(|_| !differ(row.opposite, other.leg.account));
        }
        let is_plain =
            |own: &Payment| own.category.is_none() && own.nature.is_none() && own.leg.account.is_some();
        (is_plain(row) && is_plain(other) && days_later.abs() <= 2).then_some(Certainty::Likely)
    }

    /// `marked` is known to be a transfer.
    fn with_one_marked(&self, own: &Payment, marked: &Payment) -> Option<Certainty> {
        let has_accounts =
            own.leg.account.is_some() && (marked.leg.account.is_some() || marked.opposite.is_some());
        let says = |payment: &Payment, words: &[&str]| {
            let text = payment.origin.as_ref().map(|own| own.text.to_lowercase());
            text.is_some_and(|text| words.iter().any(|word| text.contains(word)))
        };
        let is_named = own.leg.account.is_some() && own.leg.account == marked.opposite;
        match own.nature {
            Some(Nature::Transfer) => Some(Certainty::Sure),
            // A wallet has the purchase itself, and takes the money for it from the bank.
            _ if !own.leg.is_in && says(own, &WALLETS) => Some(sure_if(says(marked, &FUNDING))),
            _ if !own.people.is_empty() || own.category.is_some() => {
                has_accounts.then_some(Certainty::Possible)
            }
            // A round sum from somebody with a name may be a coincidence.
            _ if self.is_round() && !is_named && !own.words.is_empty() && !self.shares_a_word() => {
                Some(Certainty::Likely)
            }
            _ => Some(sure_if(has_accounts || !own.leg.is_in)),
        }
    }

    /// Files that were imported on one device have been compared already, and then the row says what came of it.
    fn is_again(&self, earlier: &Booked) -> bool {
        let Some(own) = &self.row.origin else { return false };
        if own.row.near == Some(earlier.capture) || earlier.row.near == Some(own.capture) {
            return true;
        }
        let were_compared = own.import == earlier.import
            || own.row.compared.contains(&earlier.import.short())
            || earlier.row.compared.contains(&own.import.short());
        // On another device it would have had the same id, so it is a second such row.
        let is_twin = own.row.account == earlier.row.account && own.text == earlier.text;
        let is_then = self.days_later == 0
            || (own.format != earlier.format
                && self.days_later.abs() <= POSTED_WITHIN
                && self.shares_a_word());
        let is_one_account = self.row.leg.account.is_some() && self.row.leg.account == self.other.leg.account;
        self.is_same_sum()
            && is_then
            && (is_one_account || self.shares_a_word())
            && !(were_compared
                || is_twin
                || differ(self.row.leg.account, self.other.leg.account)
                || differ(own.row.balance, earlier.row.balance))
    }
}
