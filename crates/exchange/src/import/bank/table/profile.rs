//! What one column holds, going by the first rows.

use std::collections::BTreeSet;

use crate::table::{Amounts, Dates, Line, plain};

#[derive(Default)]
pub(super) struct Profile {
    pub filled: usize,
    pub dates: usize,
    pub sums: usize,
    /// Of its sums: those that are not zero, and those with a decimal mark or a sign.
    pub nonzero: usize,
    pub like_money: usize,
    pub currencies: usize,
    pub letters: usize,
    /// Its different values, in plain form. An empty cell is none.
    pub values: BTreeSet<String>,
    /// Whether some number in it is too long for an amount, or begins with a zero.
    is_serial: bool,
}

pub(super) fn is_nonzero(cell: &str) -> bool {
    cell.contains(|digit| ('1'..='9').contains(&digit))
}

impl Profile {
    pub fn of(rows: &[&Line], at: usize) -> Self {
        let mut own = Self::default();
        for cell in rows
            .iter()
            .map(|row| row.cell(at))
            .filter(|cell| cell.contains(char::is_alphanumeric) || ["+", "€", "£", "$"].contains(cell))
        {
            let is_date = Dates::is_date(cell);
            let is_sum = !is_date && Amounts::is_amount(cell);
            own.filled += 1;
            own.dates += usize::from(is_date);
            own.sums += usize::from(is_sum);
            own.nonzero += usize::from(is_sum && is_nonzero(cell));
            own.like_money +=
                usize::from(is_sum && (cell.contains(['.', ',']) || cell.starts_with(['-', '+', '('])));
            own.currencies +=
                usize::from(cell.chars().count() <= 4 && !is_sum && Amounts::currency_in(cell).is_some());
            own.letters += cell.chars().filter(|letter| letter.is_alphabetic()).count();
            own.values.insert(plain(cell));
            own.is_serial |= cell.bytes().all(|digit| digit.is_ascii_digit())
                && (cell.len() > 9 || (cell.len() > 1 && cell.starts_with('0')));
        }
        own
    }

    pub fn has_dates(&self) -> bool {
        2 * self.dates > self.filled
    }

    pub fn has_sums(&self) -> bool {
        self.sums > 0 && 10 * self.sums >= 7 * self.filled && (self.like_money > 0 || !self.is_serial)
    }

    pub fn has_currencies(&self) -> bool {
        self.currencies > 0 && 2 * self.currencies >= self.filled
    }

    pub fn has_words(&self) -> bool {
        self.letters > 0 && !self.has_dates() && !self.has_sums() && !self.has_currencies()
    }
}
