//! Whether a table's positive amounts came in or went out. A balance cannot say, since a card's rises with spending.

use qilife_domain::AccountType;

use super::super::entry::Booking;
use super::super::payee;
use super::super::words::{Phrase, Words};
use crate::ImportOptions;
use crate::import::category::category;

/// How many rows' payees are looked up as shops.
const MOST_LOOKED_UP: usize = 40;

/// What is known of the table besides its rows.
#[derive(Clone, Copy)]
pub(super) struct Hints {
    pub is_card: bool,
    /// Whether a balance that the amounts reproduce rises with the positive ones.
    pub balance_rises: Option<bool>,
    /// Whether the sign is the file's own. Of two columns with no headings, neither is the positive one.
    pub is_signed: bool,
}

/// Whether positive amounts are spending. Nothing when it could be either way.
pub(super) fn is_flipped(rows: &[Booking], hints: Hints, options: &ImportOptions<'_>) -> Option<bool> {
    let (mut usual, mut flipped, mut told, mut is_paid_off) = (0, 0, 0, false);
    for (at, row) in rows.iter().enumerate() {
        let words = Words::new(&row.details);
        let is_shop = || {
            at < MOST_LOOKED_UP
                && category(
                    &format!("{} {}", payee(row.titles.first().map_or("", String::as_str)), row.category),
                    options,
                )
                .is_some()
        };
        let (is_in, weight) = match () {
            // `BARCLAYCARD PAYMENT THANK YOU` may be on the card, or on the account that paid it.
            _ if words.says(Phrase::CardPaid) && words.says(Phrase::ToCard) && !hints.is_card => continue,
            _ if words.says(Phrase::CardPaid) => (true, 4),
            // A direct debit that names nobody is how a card is paid off.
            _ if words.says(Phrase::PaidOnCard) && words.has_only(Phrase::Generic) && hints.is_card => {
                (true, 4)
            }
            _ if words.says(Phrase::Earned) => (true, 3),
            _ if words.says(Phrase::Refund) => (true, 2),
            _ if words.says(Phrase::Spent) => (false, 2),
            _ if words.start(Phrase::Credit).is_some() => (true, 1),
            _ if words.has(" transfer from ") => (true, 1),
            _ if is_shop() || words.has(" transfer to ") => (false, 1),
            _ => continue,
        };
        *(if is_in == row.amount.is_negative { &mut flipped } else { &mut usual }) += weight;
        told += 1;
        is_paid_off |= weight == 4 && row.amount.is_negative;
    }
    let positive = rows.iter().filter(|row| !row.amount.is_negative).count();
    let (is_mostly_positive, is_nearly_all) =
        (2 * positive > rows.len(), rows.len() >= 4 && 4 * positive >= 3 * rows.len());
    let is_clear = |one: usize, other: usize| one >= 2 * other + 2;
    let Hints { is_card, balance_rises, is_signed } = hints;
    let is_at_a_bank = matches!(options.account_type, Some(AccountType::Current | AccountType::Savings));
    match () {
        _ if !is_signed && is_clear(usual, flipped) => Some(false),
        _ if !is_signed && is_clear(flipped, usual) => Some(true),
        _ if !is_signed => {
            let is_nearly_none = rows.len() >= 4 && 4 * positive <= rows.len();
            balance_rises.map(|rises| !rises).filter(|&is_flipped| {
                if is_flipped {
                    !is_nearly_none && usual <= flipped
                } else {
                    !is_nearly_all && flipped <= usual
                }
            })
        }
        _ if is_at_a_bank && balance_rises == Some(true) => Some(false),
        // Amounts with no sign may go both ways, and words tell only some of them.
        _ if positive == rows.len() && positive > 0 => match balance_rises {
            Some(false) => Some(true),
            Some(true) if is_card || is_clear(flipped, usual) => Some(true),
            Some(true) if flipped <= usual => Some(false),
            None if is_card && usual == 0 => Some(true),
            None if flipped == 0 && told == rows.len() => Some(false),
            _ => None,
        },
        _ if flipped > usual
            && ((is_paid_off && is_clear(flipped, usual))
                || (is_mostly_positive
                    && (is_paid_off
                        || is_card
                        || balance_rises == Some(false)
                        || is_clear(flipped, usual)))
                || (is_nearly_all && flipped >= usual + 2)) =>
        {
            Some(true)
        }
        _ if !is_mostly_positive || usual > flipped || (is_at_a_bank && flipped == 0) => Some(false),
        _ if is_card || balance_rises == Some(false) => Some(true),
        _ => (flipped == 0 && (rows.len() < 4 || balance_rises.is_some())).then_some(false),
    }
}
