//! Things that are lent and borrowed.

use super::{OpenDebt, settles};
use crate::{Body, Record, same_name};

/// The loans in `history`, which is in order, that no return has closed.
pub(super) fn still_out<'a>(history: &[&'a Record]) -> Vec<OpenDebt<'a>> {
    let claims = history.iter().filter_map(|&record| Some((record, record.claim()?)));
    let (loans, mut returns): (Vec<_>, Vec<_>) = claims
        .filter(|(_, claim)| claim.value.thing().is_some())
        .partition(|(record, _)| matches!(record.body, Body::Obligation(_)));
    let mut out = Vec::new();
    for (record, loan) in loans {
        match returns.iter().position(|(_, back)| settles(back, loan)) {
            Some(at) => drop(returns.remove(at)),
            None => out.push(OpenDebt { record, remaining: loan.clone(), touched: record.day() }),
        }
    }
    out
}

/// People lend "the cordless drill" and get back "my drill": one name's words hold the other's.
pub(super) fn is_same(a: &str, b: &str) -> bool {
    let holds = |long: &str, short: &str| {
        short.split_whitespace().all(|word| long.split_whitespace().any(|other| same_name(word, other)))
    };
    holds(a, b) || holds(b, a)
}
