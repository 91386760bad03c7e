//! Which rows are neither spending nor income: money moved between the owner's accounts, and refunds.

use qilife_domain::Nature;

use crate::table::plain;

const CARD_PAYMENT: &[&str] = &[
    "autopay",
    "automatic payment",
    "card payment received",
    "payment received",
    "mobile pymt",
    "online pymt",
];
const TRANSFER: &[&str] = &[
    "credit card payment",
    "crcardpmt",
    "credit crd",
    "to savings",
    "from savings",
    "to sav",
    "from sav",
    "pot transfer",
    "umbuchung",
];
const REFUND: &[&str] = &["refund", "return", "erstattung", "retoure", "remboursement", "reversal"];
/// Into an account. Money that goes out to top something up is spent.
const TOP_UP: &[&str] = &["topup", "top up"];

/// `row` is all of its text.
pub(super) fn of(row: &str, is_in: bool, is_card: bool) -> Option<Nature> {
    let is_paid_off = is_card_payment(row)
        || (is_card && (says(row, CARD_PAYMENT) || says(row, &["payment", "thank you"])));
    if says(row, TRANSFER) || (is_in && (is_paid_off || says(row, TOP_UP))) {
        Some(Nature::Transfer)
    } else {
        (is_in && (is_card || is_refund(row))).then_some(Nature::Refund)
    }
}

pub(super) fn is_refund(row: &str) -> bool {
    says(row, REFUND) && !says(row, &["tax"])
}

/// As a card's issuer words it.
pub(super) fn is_card_payment(row: &str) -> bool {
    says(row, &["thank you"]) && says(row, &["payment", "pymt", "autopay"])
}

fn says(text: &str, phrases: &[&str]) -> bool {
    let words = format!(" {} ", plain(text));
    phrases.iter().any(|phrase| words.contains(&format!(" {phrase} ")))
}
