//! Things that are lent and borrowed.

use super::{OpenDebt, settles};
use crate::{Body, Claim, Owed, Record, same_name};

/// The loans in `history`, which is in order, that no return has closed.
pub(super) fn still_out<'a>(history: &[&'a Record]) -> Vec<OpenDebt<'a>> {
    let claims = history.iter().filter_map(|&record| Some((record, record.claim()?)));
    let (mut loans, mut returns): (Vec<_>, Vec<_>) = claims
        .filter(|(_, claim)| claim.value.thing().is_some())
        .partition(|(record, _)| matches!(record.body, Body::Obligation(_)));
    // The very same name first, or the drill bits would bring back the drill.
    for exactly in [true, false] {
        loans.retain(|(_, loan)| {
            let is_named = |back: &Claim<Owed>| {
                back.value.thing().zip(loan.value.thing()).is_some_and(|(a, b)| same_name(a, b))
            };
            let back =
                returns.iter().position(|(_, back)| settles(back, loan) && (!exactly || is_named(back)));
            back.map(|at| returns.remove(at)).is_none()
        });
    }
    loans
        .into_iter()
        .map(|(record, loan)| OpenDebt { record, remaining: loan.clone(), touched: record.day() })
        .collect()
}

/// People lend "the cordless drill" and get back "my drill": one name's words hold the other's.
pub(super) fn is_same(a: &str, b: &str) -> bool {
    let holds = |long: &str, short: &str| {
        short.split_whitespace().all(|word| long.split_whitespace().any(|other| same_name(word, other)))
    };
    holds(a, b) || holds(b, a)
}
