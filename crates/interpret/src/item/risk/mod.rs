//! How likely a reading is to be wrong although no rule doubts it. The risk is a logistic score over
//! named [`Sign`]s and the dissent of a second [`Opinion`], with weights that `measure/fit` takes from
//! first scorings. It sets the confidence in what an item is, so a risky reading asks.

mod claim;
mod cues;
mod exempt;
mod opinion;
mod question;
mod sign;
mod survey;

use qilife_domain::{Confidence, Field};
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

/// `None` for a capture that is too long to weigh.
pub(super) fn weigh(drafts: &mut [Drafted], clauses: &[Clause], scene: Scene) -> Option<Grounds> {
    let length: usize = clauses.iter().map(|clause| clause.terms.len()).sum();
    (clauses.len() <= MOST_CLAUSES && length <= MOST_TERMS).then_some(())?;
    let items: Vec<_> = drafts.iter().map(|drafted| &drafted.item).collect();
    let survey = Survey { clauses, items: &items, context: scene.context };
    let (signs, claims, cues) = (survey.signs(), Claim::of(&items), cues::cues(survey));

    let is_weighed = items.iter().all(|item| item.is_complete()) && !survey.is_exempt();
    if is_weighed {
        let opinion = Opinion::of(&cues);
        let odds = weight("base")
            + weight("dissent") * opinion.dissent(&claims).1.ln()
            + signs.iter().map(|&(sign, _)| sign.weight()).sum::<f32>();
        let confidence = Confidence::new((100.0 / (1.0 + odds.exp())).round() as u8);
        if confidence.is_sure() {
            for kind in drafts.iter_mut().filter_map(|drafted| drafted.item.evidence.get_mut(&Field::Kind)) {
                kind.confidence = kind.confidence.min(confidence);
            }
        } else if let Some((at, doubt)) = question::about(survey, &signs, &opinion, confidence, scene) {
            drafts[at].item.evidence.insert(Field::Kind, doubt);
        }
    }
    Some(Grounds {
        is_weighed,
        cues,
        claims: claims.into_iter().map(Into::into).collect(),
        signs: signs.into_iter().map(|(sign, _)| sign.into()).collect(),
    })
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
