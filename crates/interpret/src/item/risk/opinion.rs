//! A second opinion on what a capture holds, from its words alone. It is right less often than the
//! rules, but it errs on other captures, so its dissent marks many of their mistakes.

use strum::{EnumCount, IntoEnumIterator};

use super::Claim;
use crate::vocabulary::find_row;

/// A cue to a row, in byte order, with its weight for each claim in hundredths.
const WEIGHTS: &str = include_str!("../../../weights/opinion.tsv");

/// The log odds of each claim.
pub struct Opinion([f32; Claim::COUNT]);

impl Opinion {
    pub fn of(cues: &[String]) -> Self {
        let mut odds = [0.0; Claim::COUNT];
        for row in cues.iter().filter_map(|cue| find_row(WEIGHTS, cue)) {
            for (sum, weight) in odds.iter_mut().zip(row.split('\t')) {
                *sum += f32::from(weight.parse::<i16>().unwrap_or_default()) / 100.0;
            }
        }
        Self(odds)
    }

    pub fn chance(&self, claim: Claim) -> f32 {
        1.0 / (1.0 + (-self.0[claim as usize]).exp())
    }

    /// Given that these claims hold and no others, the one that surprises it most, and by how many nats.
    pub fn dissent(&self, claims: &[Claim]) -> (Claim, f32) {
        let surprise = |claim| {
            let odds = self.0[claim as usize];
            (if claims.contains(&claim) { -odds } else { odds }).exp().ln_1p()
        };
        Claim::iter()
            .map(|claim| (claim, surprise(claim)))
            .fold((Claim::Note, 0.0), |most, next| if next.1 > most.1 { next } else { most })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_found_and_has_a_weight_for_each_claim() {
        for (cue, _) in WEIGHTS.lines().filter_map(|row| row.split_once('\t')) {
            assert_eq!(
                find_row(WEIGHTS, cue).map(|row| row.split('\t').count()),
                Some(Claim::COUNT),
                "{cue}"
            );
        }
    }
}
