//! A second opinion on what a capture holds, from its words alone. It is right less often than the
//! rules, but it errs on other captures, so its dissent marks many of their mistakes.

use strum::{EnumCount, IntoEnumIterator};

use super::Claim;

/// Each cue's weight for each claim, in hundredths, from `weights/opinion.tsv`.
static BY_CUE: phf::Map<&str, [i16; Claim::COUNT]> = include!(concat!(env!("OUT_DIR"), "/opinion.rs"));

/// The log odds of each claim.
pub struct Opinion([f32; Claim::COUNT]);

impl Opinion {
    pub fn of(cues: &[String]) -> Self {
        let mut odds = [0.0; Claim::COUNT];
        for row in cues.iter().filter_map(|cue| BY_CUE.get(cue.as_str())) {
            for (sum, &weight) in odds.iter_mut().zip(row) {
                *sum += f32::from(weight) / 100.0;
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
