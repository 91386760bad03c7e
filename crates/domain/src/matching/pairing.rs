//! Giving each payment one partner at most.

use std::collections::{HashMap, VecDeque};

use super::{Certainty, Fit};

/// `fits` has, for each row, the candidates that it could be. Returns each row's partner, with how it fits.
///
/// The best fits are paired first. Then pairs give way wherever that lets one more sure pair be made: a coffee
/// every day, booked two days late, would otherwise leave the first coffees and the last rows unmatched.
pub fn pair(fits: &[Vec<(usize, Fit)>]) -> Vec<Option<(usize, Fit)>> {
    let (mut partners, mut taken) = (vec![None; fits.len()], HashMap::new());
    for certainty in [Certainty::Sure, Certainty::Likely, Certainty::Possible] {
        let each = fits.iter().enumerate().flat_map(|(row, own)| own.iter().map(move |&own| (row, own)));
        let mut best_first: Vec<_> = each.filter(|(_, (_, fit))| fit.certainty == certainty).collect();
        best_first.sort_by_key(|&(row, (other, fit))| (-fit.score, row, other));
        for (row, (other, fit)) in best_first {
            if partners[row].is_none() && !taken.contains_key(&other) {
                partners[row] = Some((other, fit));
                taken.insert(other, row);
            }
        }
        if certainty == Certainty::Sure {
            (0..fits.len()).for_each(|row| make_room(row, fits, &mut partners, &mut taken));
        }
    }
    partners
}

/// Finds a chain of rows that can each take another partner, and ends at a candidate that is free.
fn make_room(
    start: usize,
    fits: &[Vec<(usize, Fit)>],
    partners: &mut [Option<(usize, Fit)>],
    taken: &mut HashMap<usize, usize>,
) {
    let (mut wanted_by, mut left) =
        (HashMap::new(), VecDeque::from_iter(partners[start].is_none().then_some(start)));
    while let Some(row) = left.pop_front() {
        for &(other, fit) in fits[row].iter().filter(|(_, fit)| fit.certainty == Certainty::Sure) {
            // A pair with a word in common gives way only to another such.
            let holder = taken.get(&other).copied();
            let is_worse_than = |row: usize| {
                partners[row].is_some_and(|(_, own)| own.score >= Fit::FOR_A_WORD)
                    && fit.score < Fit::FOR_A_WORD
            };
            if wanted_by.contains_key(&other) || is_worse_than(row) || holder.is_some_and(is_worse_than) {
                continue;
            }
            wanted_by.insert(other, (row, fit));
            if let Some(holder) = holder {
                left.push_back(holder);
                continue;
            }
            let mut free = Some(other);
            while let Some((other, &(row, fit))) =
                free.and_then(|other| Some((other, wanted_by.get(&other)?)))
            {
                free = partners[row].replace((other, fit)).map(|(given_up, _)| given_up);
                taken.insert(other, row);
            }
            return;
        }
    }
}
