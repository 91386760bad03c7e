//! How likely a reading is to be wrong although no rule doubts it. The risk is a logistic score over
//! named [`Sign`]s and the dissent of a second [`Opinion`], with weights that `measure/fit` takes from
//! first scorings. It sets the confidence in what an item is, so a risky reading asks.

mod claim;
mod cues;
mod errand;
mod exempt;
mod opinion;
mod question;
mod sign;
mod survey;

use qilife_domain::{Confidence, Evidence, Field};
use serde::Serialize;

use super::{Drafted, Scene};
use crate::clause::Clause;
use claim::Claim;
use opinion::Opinion;
use sign::Sign;
use survey::Survey;

/// The weights were fitted on short captures, and no one question would settle a longer one.
const MOST_CLAUSES: usize = 8;
const MOST_TERMS: usize = 80;

/// From `weights/risk.tsv`.
#[allow(clippy::approx_constant, reason = "a fitted weight can be any number")]
static WEIGHTS: phf::Map<&str, f32> = include!(concat!(env!("OUT_DIR"), "/risk.rs"));

/// What the risk of a reading is worked out from, by name.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Grounds {
    pub cues: Vec<String>,
    pub claims: Vec<&'static str>,
    pub signs: Vec<&'static str>,
    /// False when a rule had doubted the reading already, or it is exempt.
    pub is_weighed: bool,
}

enum Verdict {
    Sure(Confidence),
    /// The place of the item to ask about.
    Doubted(usize, Evidence),
}

/// `None` for a capture that is too long to weigh.
pub(super) fn weigh(drafts: &mut [Drafted], clauses: &[Clause], scene: Scene) -> Option<Grounds> {
    let length: usize = clauses.iter().map(|clause| clause.terms.len()).sum();
    (clauses.len() <= MOST_CLAUSES && length <= MOST_TERMS).then_some(())?;
    let items: Vec<_> = drafts.iter().map(|drafted| &drafted.item).collect();
    let survey = Survey { clauses, items: &items, context: scene.context };
    let (grounds, mut verdict) = judge(survey, scene);
    // Beside a sum, a plain errand looks like a scrap of a story. Then only the sum is in question.
    if matches!(verdict, Some(Verdict::Doubted(..)))
        && let Some((sums, clauses)) = survey.sums_among_errands()
    {
        let items: Vec<_> = sums.iter().map(|&at| items[at]).collect();
        verdict = judge(Survey { clauses: &clauses, items: &items, ..survey }, scene).1;
        if let Some(Verdict::Doubted(at, _)) = &mut verdict {
            *at = sums[*at];
        }
    }
    match verdict {
        Some(Verdict::Sure(confidence)) => {
            for kind in drafts.iter_mut().filter_map(|drafted| drafted.item.evidence.get_mut(&Field::Kind)) {
                kind.confidence = kind.confidence.min(confidence);
            }
        }
        Some(Verdict::Doubted(at, doubt)) => drop(drafts[at].item.evidence.insert(Field::Kind, doubt)),
        None => {}
    }
    Some(grounds)
}

fn judge(survey: Survey, scene: Scene) -> (Grounds, Option<Verdict>) {
    let (signs, claims, cues) = (survey.signs(), Claim::of(survey.items), cues::cues(survey));
    let is_weighed = survey.items.iter().all(|item| item.is_complete()) && !survey.is_exempt();
    let verdict = is_weighed.then(|| {
        let opinion = Opinion::of(&cues);
        let odds = weight("base")
            + weight("dissent") * opinion.dissent(&claims).1.ln()
            + signs.iter().map(|&(sign, _)| sign.weight()).sum::<f32>();
        let confidence = Confidence::new((100.0 / (1.0 + odds.exp())).round() as u8);
        if confidence.is_sure() {
            return Some(Verdict::Sure(confidence));
        }
        question::about(survey, &signs, &opinion, confidence, scene)
            .map(|(at, doubt)| Verdict::Doubted(at, doubt))
    });
    let grounds = Grounds {
        is_weighed,
        cues,
        claims: claims.into_iter().map(Into::into).collect(),
        signs: signs.into_iter().map(|(sign, _)| sign.into()).collect(),
    };
    (grounds, verdict.flatten())
}

fn weight(name: &str) -> f32 {
    WEIGHTS.get(name).copied().unwrap_or_default()
}

impl Sign {
    fn weight(self) -> f32 {
        weight(self.into())
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn the_weights_were_fitted_for_these_signs() {
        assert!(
            Sign::iter().map(<&str>::from).chain(["base", "dissent"]).all(|name| WEIGHTS.contains_key(name))
        );
        assert_eq!(WEIGHTS.len(), Sign::iter().count() + 2);
    }
}
