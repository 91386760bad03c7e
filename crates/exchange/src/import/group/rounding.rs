//! Splitwise gives every currency two decimal places, also one that has none.

use qilife_domain::{Currency, Money};

/// Rounds the rows of one currency, so that each adds up to zero and each member's sum stays within a unit of the file's.
pub(super) struct Rounding {
    /// How many of the file's units make a minor unit.
    scale: i128,
    /// For each member, in the file's units: the sum of their cells, and what of that is not booked yet.
    sums: Vec<(i128, i128)>,
    has_rounded: bool,
}

impl Rounding {
    pub fn new(currency: Currency, members: usize) -> Self {
        let scale = 10_i128.pow(Money::places(Self::read_as(currency)) - Money::places(currency));
        Self { scale, sums: vec![(0, 0); members], has_rounded: false }
    }

    /// A currency with the decimal places that the file gives `currency`.
    pub fn read_as(currency: Currency) -> Currency {
        if Money::places(currency) < 2 { Currency::USD } else { currency }
    }

    pub fn round(&self, exact: i64) -> i64 {
        ((i128::from(exact) + i128::from(exact.signum()) * self.scale / 2) / self.scale) as i64
    }

    pub fn exact(&self, member: usize) -> i128 {
        self.sums[member].0
    }

    pub fn has_rounded(&self) -> bool {
        self.has_rounded
    }

    /// A row's nets in minor units. Each is rounded up or down, and up for those who are furthest behind.
    pub fn book(&mut self, exact: &[i64]) -> Vec<i64> {
        let mut nets: Vec<_> = exact.iter().map(|&net| i128::from(net).div_euclid(self.scale)).collect();
        for ((sum, unbooked), (&exact, net)) in self.sums.iter_mut().zip(exact.iter().zip(&nets)) {
            *sum += i128::from(exact);
            *unbooked += i128::from(exact) - net * self.scale;
        }
        let mut inexact: Vec<_> =
            (0..exact.len()).filter(|&at| i128::from(exact[at]) % self.scale != 0).collect();
        inexact.sort_by_key(|&at| -self.sums[at].1);
        self.has_rounded |= !inexact.is_empty();
        for at in inexact.into_iter().take(usize::try_from(-nets.iter().sum::<i128>()).unwrap_or(0)) {
            nets[at] += 1;
            self.sums[at].1 -= self.scale;
        }
        nets.into_iter().map(|net| net as i64).collect()
    }
}
