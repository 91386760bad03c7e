//! Which debts a balance in a tab consists of.

use std::collections::HashMap;

use crate::debts::chronology;
use crate::{Body, Record, RecordId};

/// What a repayment from outside a tab added to the balance in it, and the debt that it names, if any.
pub type FromOutside = (i128, Option<RecordId>);

/// The records among `lines` that make up `balance`, oldest first, each with its part in minor units.
/// Old debts are paid first, so they are the newest on that side. What no debt explains stays with the
/// latest repayments the other way.
pub fn open_lines<'a>(
    lines: &[&'a Record],
    from_outside: &[FromOutside],
    balance: i128,
) -> Vec<(&'a Record, i128)> {
    let size = |record: &Record| record.toward_owner() * balance.signum();
    let inside = lines.iter().filter_map(|record| Some((record.toward_owner(), record.repayment()?.toward)));
    let (mut repaid, mut by_name) = (0, HashMap::new());
    for (minor, named) in inside.chain(from_outside.iter().copied()) {
        let paid = (-minor * balance.signum()).max(0);
        repaid += paid;
        *by_name.entry(named).or_insert(0) += paid;
    }

    let mut adding: Vec<_> = lines.iter().copied().filter(|record| size(record) > 0).collect();
    adding.sort_by_cached_key(|record| std::cmp::Reverse(chronology(record)));
    let is_debt = |record: &Record| matches!(record.body, Body::Obligation(_));
    let [repayments, debts] = [false, true]
        .map(|debts| adding.iter().filter(|own| is_debt(own) == debts).map(|own| size(own)).sum::<i128>());
    let unexplained = (balance.abs() - (debts - repaid).max(0)).clamp(0, repayments);

    let (mut left, mut open) = ([unexplained, balance.abs() - unexplained], Vec::new());
    // A repayment that names its debt pays that one, however new it is, as far as the balance allows.
    let mut spare = debts - left[1];
    for record in adding {
        let left = &mut left[usize::from(is_debt(record))];
        let paid =
            by_name.get(&Some(record.id)).map_or(0, |&paid: &i128| paid.min(size(record)).min(spare).max(0));
        let part = (size(record) - paid).min(*left);
        (*left, spare) = (*left - part, spare - paid);
        open.extend((part > 0).then_some((record, part)));
    }
    open.reverse();
    open
}
