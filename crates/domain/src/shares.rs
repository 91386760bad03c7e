//! Dividing a total among people, so that the parts always add up to it.

use crate::{Money, Refusal, excerpt};

/// Far above any table or trip.
pub const MOST_SHARERS: usize = 100;

/// How one person's share was stated. Percents and weights are in hundredths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sharer {
    /// Unset for the owner.
    pub name: Option<String>,
    pub portion: Portion,
}

const WHOLE_PERCENT: i128 = 100 * 100;
const ONE_WEIGHT: u32 = 100;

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
            Self::Equal | Self::Extra(_) => ONE_WEIGHT.into(),
            Self::Weight(weight) => weight.into(),
            Self::Percent(_) | Self::Exact(_) => 0,
        }
    }
}

/// Each sharer's part of `total`, in their order. Parts are rounded down, and what that leaves goes to `payer`,
/// or to the first who has a share if the payer has none.
pub fn divide(total: Money, sharers: &[Sharer], payer: Option<&str>) -> Result<Vec<Money>, Refusal> {
    if sharers.len() > MOST_SHARERS {
        return Err(Refusal::TooManySharers);
    }
    for (at, Sharer { name, portion }) in sharers.iter().enumerate() {
        if sharers[..at].iter().any(|other| {
            other.name.as_ref().map(|name| name.to_lowercase())
                == name.as_ref().map(|name| name.to_lowercase())
        }) {
            return Err(Refusal::SharesTwice(name.as_deref().map_or("“me”".into(), excerpt)));
        }
        if matches!(*portion, Portion::Percent(percent) if i128::from(percent) > WHOLE_PERCENT) {
            return Err(Refusal::PercentOver100);
        }
    }
    let stated: i128 = sharers.iter().map(|sharer| sharer.portion.first(total)).sum();
    let rest = i128::from(total.minor()) * WHOLE_PERCENT - stated;
    let weights: i128 = sharers.iter().map(|sharer| sharer.portion.weight()).sum();
    if rest < 0 || (rest > 0 && weights == 0) {
        // Rounded away from the total, so that the two never look equal.
        let minor = (stated + if rest < 0 { WHOLE_PERCENT - 1 } else { 0 }) / WHOLE_PERCENT;
        return Err(Refusal::SharesDoNotAddUp { stated: Money::clamped(minor, total.currency()), total });
    }

    let exact =
        |sharer: &Sharer| sharer.portion.first(total) + rest * sharer.portion.weight() / weights.max(1);
    let mut parts: Vec<_> = sharers.iter().map(|sharer| exact(sharer) / WHOLE_PERCENT).collect();
    // Someone whose amount was stated pays just that.
    let may_round = |sharer: &Sharer| exact(sharer) > 0 && !matches!(sharer.portion, Portion::Exact(_));
    let own = sharers.iter().position(|sharer| may_round(sharer) && sharer.name.as_deref() == payer);
    if let Some(at) = own.or_else(|| sharers.iter().position(may_round)) {
        parts[at] += i128::from(total.minor()) - parts.iter().sum::<i128>();
    }
    Ok(parts.into_iter().map(|minor| Money::clamped(minor, total.currency())).collect())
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
        let sharer = |(at, &portion): (usize, _)| Sharer { name: (at > 0).then(|| at.to_string()), portion };
        let sharers: Vec<_> = portions.iter().enumerate().map(sharer).collect();
        Ok(divide(Money::new(total, Currency::USD)?, &sharers, None)?.into_iter().map(Money::minor).collect())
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
