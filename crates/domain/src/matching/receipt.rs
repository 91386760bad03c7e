//! The rule by which a receipt could be that of an expense which was typed.

use super::fit::FOOD;
use super::{Certainty, Fit, Payment, Relation};
use crate::{Money, Nature, RecordKind};

/// What is typed with no day gets the day of typing, which can be after the receipt's.
pub const TYPED_AFTER_RECEIPT: i64 = 3;

/// Neither of the two is a bank's row.
pub fn fit_by_receipt(one: &Payment, other: &Payment) -> Option<Fit> {
    let (paper, typed) = if one.receipt.is_some() { (one, other) } else { (other, one) };
    let is_purchase = |own: &Payment| {
        matches!(own.kind, RecordKind::Transaction | RecordKind::Bill) && own.nature != Some(Nature::Transfer)
    };
    let (money, both) = (paper.leg.money, [paper, typed]);
    let unit = 10_i64.pow(Money::places(money.currency()));
    // A coffee costs the same on every day of the week, and twice on one.
    let (is_small, days_later) = (money.minor() < 10 * unit, (typed.told_on - paper.told_on).num_days());
    let latest = if is_small || typed.receipt.is_some() { 0 } else { TYPED_AFTER_RECEIPT };
    let could_be = paper.receipt != typed.receipt
        && paper.record != typed.record
        && both.into_iter().all(is_purchase)
        // Joining two bills would drop the shares of one.
        && both.iter().any(|own| own.kind == RecordKind::Transaction)
        && (money, paper.leg.is_in) == (typed.leg.money, typed.leg.is_in)
        && (0..=latest).contains(&days_later);
    let shares_a_word = !paper.words.is_disjoint(&typed.words);
    let are_in_two_accounts = paper.leg.account != typed.leg.account
        && both.iter().all(|own| own.leg.account.is_some() && !own.is_account_assumed);
    let is_of_one_kind = paper
        .category
        .as_deref()
        .zip(typed.category.as_deref())
        .is_some_and(|(one, other)| one == other || (FOOD.contains(&one) && FOOD.contains(&other)));
    let is_sure = days_later == 0
        && !is_small
        && (shares_a_word || (is_of_one_kind && money.minor() % unit != 0))
        && typed.receipt.is_none()
        && !are_in_two_accounts;
    could_be.then(|| Fit {
        relation: Relation::Receipt,
        certainty: if is_sure { Certainty::Sure } else { Certainty::Likely },
        score: i64::from(shares_a_word) * Fit::FOR_A_WORD
            - days_later
            - i64::from(typed.receipt.is_some()) * Fit::FOR_A_WORD,
    })
}
