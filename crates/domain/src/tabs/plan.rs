//! The payments that bring every net of a tab to zero.

use std::collections::{BTreeMap, VecDeque};

/// Minor units by currency code.
pub type Sums = BTreeMap<&'static str, i128>;

#[derive(Debug, Clone, PartialEq)]
pub struct Payment<M> {
    pub from: M,
    pub to: M,
    /// What it pays in each currency. A negative part goes the other way.
    pub pays: Sums,
}

/// `nets` add up to zero in each currency, and are positive for someone who is owed. `worth` is what sums come
/// to in the currency of the plan.
///
/// Those who owe pay those who are owed, each in the order given. That order does not depend on the amounts, so
/// making one payment leaves the others as they were. Each payment leaves one member square, and the last two.
pub fn plan<M: Clone>(nets: Vec<(M, Sums)>, worth: impl Fn(&Sums) -> i128) -> Vec<Payment<M>> {
    let is_open = |(_, sums): &(M, Sums)| sums.values().any(|&minor| minor != 0);
    let (mut debtors, mut creditors): (VecDeque<_>, VecDeque<_>) =
        nets.into_iter().filter(is_open).partition(|(_, sums)| worth(sums) < 0);
    let mut payments = Vec::new();
    // With several currencies, rounding can leave two on one side whose sums only cancel.
    while let Some(mut debtor) = debtors.pop_front().or_else(|| creditors.pop_front())
        && let Some(mut creditor) = creditors.pop_front().or_else(|| debtors.pop_front())
    {
        let mut pays = match -worth(&debtor.1) <= worth(&creditor.1) {
            true => debtor.1.iter().map(|(&code, minor)| (code, -minor)).collect(),
            false => creditor.1.clone(),
        };
        pays.retain(|_, minor| *minor != 0);
        for (&code, &minor) in &pays {
            *debtor.1.entry(code).or_default() += minor;
            *creditor.1.entry(code).or_default() -= minor;
        }
        let (from, to) = (debtor.0.clone(), creditor.0.clone());
        payments.push(match worth(&pays) < 0 {
            false => Payment { from, to, pays },
            true => Payment {
                from: to,
                to: from,
                pays: pays.into_iter().map(|(code, minor)| (code, -minor)).collect(),
            },
        });
        for (member, queue) in [(debtor, &mut debtors), (creditor, &mut creditors)] {
            if is_open(&member) {
                queue.push_front(member);
            }
        }
    }
    payments
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn nets(sums: &[(i128, i128)]) -> Vec<(usize, Sums)> {
        let last = sums.iter().fold((0, 0), |(euros, pounds), own| (euros - own.0, pounds - own.1));
        sums.iter()
            .chain([&last])
            .map(|&(euros, pounds)| Sums::from([("EUR", euros), ("GBP", pounds)]))
            .enumerate()
            .collect()
    }

    fn in_pounds(sums: &Sums) -> i128 {
        sums.iter().map(|(&code, minor)| if code == "EUR" { minor * 86 / 100 } else { *minor }).sum()
    }

    fn pay(nets: &mut [(usize, Sums)], payment: &Payment<usize>) {
        for (code, minor) in &payment.pays {
            *nets[payment.from].1.get_mut(code).unwrap() += minor;
            *nets[payment.to].1.get_mut(code).unwrap() -= minor;
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn fewer_payments_than_members_leave_everyone_square_in_each_currency(sums in prop::collection::vec((-9..9_i128, -9..9_i128), 1..8)) {
            let mut nets = nets(&sums);
            let payments = plan(nets.clone(), in_pounds);
            prop_assert!(payments.len() < nets.len() && payments.iter().all(|payment| in_pounds(&payment.pays) >= 0));
            payments.iter().for_each(|payment| pay(&mut nets, payment));
            prop_assert!(nets.iter().flat_map(|(_, sums)| sums.values()).all(|&minor| minor == 0));
        }

        #[test]
        fn making_any_one_payment_leaves_the_others(pounds in prop::collection::vec(-50..50_i128, 1..8), chosen in 0..8_usize) {
            let mut nets = nets(&pounds.iter().map(|&pounds| (0, pounds)).collect::<Vec<_>>());
            let mut payments = plan(nets.clone(), in_pounds);
            prop_assume!(!payments.is_empty());
            pay(&mut nets, &payments.remove(chosen % payments.len()));
            prop_assert_eq!(plan(nets, in_pounds), payments);
        }
    }
}
