//! The readiness machine. A state is always worked out from evidence, so nothing outside can set one.

use serde::Serialize;
use strum::IntoStaticStr;
use ts_rs::TS;

use crate::{Refusal, excerpt};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, IntoStaticStr, TS)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Readiness {
    /// Nothing to judge yet.
    Draft,
    Incomplete,
    Complete,
    /// An accepted item, or a funded job.
    Locked,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Act {
    /// Asking a question, or answering one.
    Ask,
    /// Accepting with one key, or in bulk.
    Accept,
    Fund,
    Edit,
}

impl Readiness {
    /// Whether `act` may be done to the thing called `title`. Committing what is locked is already done.
    pub fn permit(self, act: Act, title: &str) -> Result<(), Refusal> {
        match (self, act) {
            (Self::Draft | Self::Incomplete, Act::Accept) => Err(Refusal::ThresholdBypassed(excerpt(title))),
            (Self::Draft | Self::Incomplete, Act::Fund) => Err(Refusal::NotCompleteToFund),
            (Self::Complete, Act::Ask) => Err(Refusal::QuestionClosed),
            (Self::Locked, Act::Ask | Act::Edit) => Err(Refusal::Locked(excerpt(title))),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_of_the_state_table() {
        for (state, row) in [
            (Readiness::Draft, ["allowed", "HX704", "HX702", "allowed"]),
            (Readiness::Incomplete, ["allowed", "HX704", "HX702", "allowed"]),
            (Readiness::Complete, ["already_decided", "allowed", "allowed", "allowed"]),
            (Readiness::Locked, ["HX701", "allowed", "allowed", "HX701"]),
        ] {
            let outcome = |act| {
                state
                    .permit(act, "x")
                    .map_or_else(|refusal| refusal.code().to_string(), |()| "allowed".into())
            };
            assert_eq!([Act::Ask, Act::Accept, Act::Fund, Act::Edit].map(outcome), row, "{state:?}");
        }
    }
}
