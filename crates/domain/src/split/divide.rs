//! Dividing a total among people, so that the parts always add up to it.

use super::{MOST_SHARERS, Part, Party, Portion};
use crate::{Money, Refusal};

const WHOLE_PERCENT: i128 = 100 * 100;

impl Portion {
    /// What it takes before the rest is divided, in ten-thousandths of a minor unit so that percents stay exact.
    fn first(self, total: Money) -> i128 {
        match self {
            Self::Percent(percent) => i128::from(total.minor()) * i128::from(percent),
            Self::Exact(minor) | Self::Extra(minor) => i128::from(minor) * WHOLE_PERCENT,
            Self::Equal | Self::Weight(_) => 0,
        }
    }

    fn weight(self) -> i128 {
        match self {
            Self::Equal | Self::Extra(_) => Self::ONE_WEIGHT.into(),
            Self::Weight(weight) => weight.into(),
            Self::Percent(_) | Self::Exact(_) => 0,
        }
    }
}

/// What `parts` leave of `total` with nobody to take it. It is negative when they come to more.
pub fn left_over<P>(total: Money, parts: &[Part<P>]) -> i128 {
    let rest = rest(total, parts);
    let is_taken = rest > 0 && parts.iter().any(|part| part.portion.weight() > 0);
    // Rounded away from zero, so that a gap never looks like none.
    if is_taken { 0 } else { (rest + rest.signum() * (WHOLE_PERCENT - 1)) / WHOLE_PERCENT }
}

fn rest<P>(total: Money, parts: &[Part<P>]) -> i128 {
    i128::from(total.minor()) * WHOLE_PERCENT
        - parts.iter().map(|part| part.portion.first(total)).sum::<i128>()
}

/// Each part's amount, in minor units, as far as the portions go. They add up to `total` when nothing is
/// [`left_over`]. Amounts are rounded down, and what that leaves goes to whoever `paid` most, or to the first.
pub fn as_far_as_stated<P>(total: Money, parts: &[Part<P>], paid: impl Fn(&Party<P>) -> i64) -> Vec<i64> {
    let (rest, weights) =
        (rest(total, parts).max(0), parts.iter().map(|part| part.portion.weight()).sum::<i128>());
    let exact = |part: &Part<P>| part.portion.first(total) + rest * part.portion.weight() / weights.max(1);
    let mut amounts: Vec<_> = parts
        .iter()
        .map(|part| Money::clamped(exact(part) / WHOLE_PERCENT, total.currency()).minor())
        .collect();
    // Someone whose amount was stated pays just that.
    let may_round = parts
        .iter()
        .enumerate()
        .filter(|(_, part)| exact(part) > 0 && !matches!(part.portion, Portion::Exact(_)));
    let taker = may_round.min_by_key(|&(at, part)| (matches!(part.who, Party::Others), -paid(&part.who), at));
    if let Some((at, _)) = taker.filter(|_| left_over(total, parts) == 0) {
        amounts[at] += total.minor() - amounts.iter().sum::<i64>();
    }
    amounts
}

/// As [`as_far_as_stated`], or why `parts` do not divide `total`.
pub(super) fn divide<P>(
    total: Money,
    parts: &[Part<P>],
    paid: impl Fn(&Party<P>) -> i64,
) -> Result<Vec<i64>, Refusal> {
    if parts.len() > MOST_SHARERS {
        return Err(Refusal::TooManySharers);
    }
    if parts
        .iter()
        .any(|part| matches!(part.portion, Portion::Percent(percent) if i128::from(percent) > WHOLE_PERCENT))
    {
        return Err(Refusal::PercentOver100);
    }
    match left_over(total, parts) {
        0 => Ok(as_far_as_stated(total, parts, paid)),
        left => Err(Refusal::SharesDoNotAddUp {
            stated: Money::clamped(i128::from(total.minor()) - left, total.currency()),
            total,
        }),
    }
}

#[cfg(test)]
mod tests {
    use Portion::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Currency;

    /// The first portion is the owner's, who paid.
    fn parts(total: i64, portions: &[Portion]) -> Result<Vec<i64>, Refusal> {
        let part = |(at, &portion): (usize, _)| Part { who: Party::Person(at), portion };
        let parts: Vec<_> = portions.iter().enumerate().map(part).collect();
        divide(Money::new(total, Currency::USD)?, &parts, |who| (*who == Party::Person(0)).into())
    }

    #[test]
    fn each_way_of_sharing() {
        for (total, portions, expected) in [
            (10000, &[Equal, Equal, Equal][..], &[3334, 3333, 3333][..]),
            (9001, &[Percent(6000), Percent(4000)], &[5401, 3600]),
            (10000, &[Weight(200), Weight(100), Equal], &[5000, 2500, 2500]),
            (9000, &[Equal, Exact(2000), Exact(3500)], &[3500, 2000, 3500]),
            (8400, &[Extra(1200), Equal, Equal], &[3600, 2400, 2400]),
            (1001, &[Exact(500), Equal, Equal], &[500, 251, 250]),
            (101, &[Percent(0), Equal, Equal], &[0, 51, 50]),
        ] {
            assert_eq!(parts(total, portions).unwrap(), expected, "{portions:?}");
        }
    }

    #[test]
    fn shares_that_do_not_add_up_are_refused() {
        let said = |total, portions: &[Portion]| parts(total, portions).unwrap_err().to_string();
        assert!(said(6000, &[Exact(5000), Exact(5000)]).contains("100.00 USD"));
        assert!(said(6000, &[Percent(5000), Percent(4000)]).contains("54.00 USD"));
        assert!(said(100, &[Percent(3333); 3]).contains("0.99 USD"));
        assert!(said(6000, &[Equal, Percent(10100)]).contains("100%"));
        assert!(said(6000, &[Equal; 101]).contains("100 people"));
    }

    fn portion() -> impl Strategy<Value = Portion> {
        prop_oneof![
            Just(Equal),
            (0..3000_u32).prop_map(Percent),
            (0..500_u32).prop_map(Weight),
            (0..3000_i64).prop_map(Exact),
            (0..3000_i64).prop_map(Extra),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_parts_add_up_and_each_is_near_its_exact_share(total in 1..50_000_i64, portions in prop::collection::vec(portion(), 1..8)) {
            let (first, weight): (Vec<f64>, Vec<f64>) = portions.iter().map(|portion| match *portion {
                Equal => (0.0, 1.0),
                Percent(percent) => (total as f64 * f64::from(percent) / 1e4, 0.0),
                Weight(weight) => (0.0, f64::from(weight) / 100.0),
                Exact(minor) => (minor as f64, 0.0),
                Extra(minor) => (minor as f64, 1.0),
            }).unzip();
            let (rest, weights) = (total as f64 - first.iter().sum::<f64>(), weight.iter().sum::<f64>());
            let Ok(parts) = parts(total, &portions) else {
                prop_assert!(rest < 0.0 || weights == 0.0);
                return Ok(());
            };
            prop_assert_eq!(parts.iter().sum::<i64>(), total);
            let off = |at: usize| parts[at] as f64 - first[at] - rest * weight[at] / weights.max(1e-9);
            let rounded_up = (0..parts.len()).filter(|&at| off(at) > 1e-6).count();
            prop_assert!(rounded_up <= 1 && (0..parts.len()).all(|at| off(at) > -1.0 && off(at) < parts.len() as f64));
        }
    }
}
