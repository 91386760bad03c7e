use qilife_domain::{Currency, Money};

/// An exact number that is never negative: `units` divided by ten to the power of `places`.
/// Arithmetic that would overflow gives `None`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decimal {
    units: u128,
    places: u32,
}

/// No sum of money is written longer, and a wall of digits costs nothing to refuse.
const LONGEST: usize = 28;

impl Decimal {
    pub const HALF: Self = Self::new(5, 1);

    pub const fn new(units: u128, places: u32) -> Self {
        Self { units, places }
    }

    /// Reads `1,234.56`, `1.234,56`, `1,20,000` and `1'234`. Only a lone mark before exactly three
    /// digits could be either kind of mark, and `is_decimal_mark` decides it.
    pub fn parse(digits: &str, is_decimal_mark: impl Fn(char) -> bool) -> Option<Self> {
        if digits.len() > LONGEST || digits.contains(':') {
            return None;
        }
        let (whole, fraction) = match digits.rfind(['.', ',']).map(|at| digits.split_at(at)) {
            Some((before, after)) => {
                let (mark, after) = (after.chars().next()?, &after[1..]);
                let could_group = after.len() == 3 && before.len() <= 3 && !before.starts_with('0');
                let groups = before.contains(mark) || (could_group && !is_decimal_mark(mark));
                if groups { (digits, "") } else { (before, after) }
            }
            None => (digits, ""),
        };
        let groups: Vec<_> = whole.split(['.', ',', '\'', '’', ' ']).collect();
        let is_well_grouped = match groups.as_slice() {
            [first, middle @ .., last] => {
                first.len() <= 3 && last.len() == 3 && middle.iter().all(|group| matches!(group.len(), 2 | 3))
            }
            _ => true,
        };
        let units = (groups.concat() + fraction).parse().ok().filter(|_| is_well_grouped)?;
        Some(Self::new(units, u32::try_from(fraction.len()).ok()?))
    }

    pub fn places(self) -> u32 {
        self.places
    }

    pub fn whole(self) -> Option<u32> {
        u32::try_from(self.units).ok().filter(|_| self.places == 0)
    }

    pub fn times(self, factor: u64) -> Option<Self> {
        Some(Self { units: self.units.checked_mul(factor.into())?, ..self })
    }

    /// In `currency`'s minor units, with a half rounded up.
    pub fn product(self, other: Self, currency: Currency) -> Option<Money> {
        let exact = Self::new(self.units.checked_mul(other.units)?, self.places + other.places);
        let half = Self::new(5, Money::places(currency) + 1);
        let Self { units, places } = exact.plus(half)?;
        let step = 10_u128.checked_pow(places - Money::places(currency))?;
        Money::new(i64::try_from(units / step).ok()?, currency).ok()
    }

    pub fn hundredths(self) -> Self {
        Self { places: self.places + 2, ..self }
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        let places = self.places.max(other.places);
        Some(Self::new(self.in_places(places)?.checked_add(other.in_places(places)?)?, places))
    }

    /// Nothing is rounded: an amount finer than the currency's minor unit is no amount.
    pub fn money(self, currency: Currency) -> Option<Money> {
        Money::new(i64::try_from(self.in_places(Money::places(currency))?).ok()?, currency).ok()
    }

    /// The units when written with exactly `places` decimals, if that loses nothing.
    pub fn in_places(self, places: u32) -> Option<u128> {
        let step = 10_u128.checked_pow(places.abs_diff(self.places))?;
        if places >= self.places {
            self.units.checked_mul(step)
        } else {
            self.units.is_multiple_of(step).then_some(self.units / step)
        }
    }
}

impl From<Money> for Decimal {
    fn from(money: Money) -> Self {
        Self::new(money.minor().unsigned_abs().into(), Money::places(money.currency()))
    }
}

impl From<u64> for Decimal {
    fn from(whole: u64) -> Self {
        Self::new(whole.into(), 0)
    }
}
