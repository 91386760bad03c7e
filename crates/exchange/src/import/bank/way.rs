//! Which way the money of each row went: by its sign, or by a word such as "debit" beside it.

use qilife_domain::Direction;

use super::columns::{Column, Columns};
use super::{Booking, nature};
use crate::table::plain;

const OUT: &str = "debit, dr, d, af, s, soll, withdrawal, out, outgoing, outflow, money out, paid out, transfer out, expense";
const IN: &str = "credit, cr, c, bij, h, haben, deposit, in, incoming, inflow, money in, paid in, transfer in, income, refund";

pub(super) struct Ways {
    /// Whether a positive amount is spending, where no word says otherwise.
    pub is_flipped: bool,
    pub remark: Option<&'static str>,
    /// Where words give the way. In a file whose signs give it, "Expense 20" is a refund.
    column: Option<usize>,
}

fn named_way(booking: &Booking<'_>, column: Option<usize>) -> Option<Direction> {
    let word = column.map(|at| plain(booking.row.cell(Some(at))))?;
    let is_among = |words: &str| words.split(", ").any(|known| known == word);
    is_among(OUT).then_some(Direction::Out).or(is_among(IN).then_some(Direction::In))
}

/// By their number. In a tie a refund is the odd one out, and then the smaller sum. Nothing when there are none.
fn is_mostly_positive<'a>(rows: impl Iterator<Item = &'a Booking<'a>> + Clone) -> Option<bool> {
    let sign = |booking: &Booking<'_>| booking.amount.minor().signum();
    let others = rows.clone().filter(|booking| !nature::is_refund(&booking.row.text()));
    let leaning = (rows.clone().map(sign).reduce(|a, b| a + b)?.cmp(&0))
        .then_with(|| others.map(sign).sum::<i64>().cmp(&0))
        .then_with(|| rows.map(|booking| i128::from(booking.amount.minor())).sum::<i128>().cmp(&0));
    Some(leaning.is_gt())
}

impl Ways {
    pub fn settle(booked: &[Booking<'_>], columns: &Columns, spending_is_positive: Option<bool>) -> Self {
        let has = |column| columns.at(column).is_some();
        // Beside "cash", "credit" and "debit" are ways to pay. An account's statement has all three.
        let tells_how_paid = |&at: &usize| {
            !has(Column::Balance) && booked.iter().any(|booking| plain(booking.row.cell(Some(at))) == "cash")
        };
        let column = columns.at(Column::Sign).filter(|at| has(Column::Amount) && !tells_how_paid(at));
        let named: Vec<_> = booked.iter().map(|booking| named_way(booking, column)).collect();
        let [debits, credits] = [Direction::Out, Direction::In].map(|way| {
            let rows = booked.iter().zip(&named).filter(|(_, named)| **named == Some(way));
            is_mostly_positive(rows.map(|(booking, _)| booking))
        });
        let words_decide = debits != Some(false) && credits != Some(false);
        let mut ways = Self { is_flipped: false, remark: None, column: column.filter(|_| words_decide) };
        if let Some(is_flipped) = spending_is_positive {
            return Self { is_flipped, ..ways };
        }
        if !has(Column::Amount) || (words_decide && named.iter().all(Option::is_some)) {
            return ways;
        }

        let is_unsigned = booked.iter().all(|booking| !booking.amount.is_negative);
        ways.is_flipped = match (debits, credits) {
            (Some(are_positive), _) if !words_decide => are_positive,
            // With no signs, the rows that do not call themselves credits are the spending.
            (_, Some(_)) if is_unsigned && !has(Column::Balance) => true,
            _ => ways.is_like_a_card(booked, columns),
        };
        ways.remark = if ways.is_flipped && words_decide && credits.is_some() {
            Some("A row whose type does not say which way it went is taken as spending. Check that.")
        } else if ways.is_flipped {
            Some("Spending is taken to be positive here, as on a card’s statement. Check that.")
        } else {
            is_unsigned.then_some("An amount with no sign is taken as money that came in. Check that.")
        };
        ways
    }

    pub fn is_out(&self, booking: &Booking<'_>) -> bool {
        let positive_is_out =
            named_way(booking, self.column).map_or(self.is_flipped, |way| way == Direction::Out);
        booking.amount.is_negative != positive_is_out
    }

    /// Whether the row is signed as on a card's statement, where what comes in is no income.
    pub fn is_flipped_for(&self, booking: &Booking<'_>) -> bool {
        self.is_flipped && named_way(booking, self.column).is_none()
    }

    /// A card is paid off against the sign of its spending. Failing that, most rows of any account are spending.
    fn is_like_a_card(&self, booked: &[Booking<'_>], columns: &Columns) -> bool {
        let coming_in = booked.iter().filter(|booking| !self.is_out(booking)).count();
        match booked.iter().find(|booking| nature::is_card_payment(&booking.row.text())) {
            Some(payment) => self.is_out(payment) && 2 * coming_in > booked.len(),
            None if columns.at(Column::Card).is_some() => 2 * coming_in > booked.len(),
            None => {
                columns.at(Column::Balance).is_none()
                    && booked.len() >= 4
                    && 4 * coming_in >= 3 * booked.len()
            }
        }
    }
}
