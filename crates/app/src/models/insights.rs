//! How well the suggestions and the jobs are going, from what this device has noted.

use chrono::{DateTime, TimeDelta, Utc};
use qilife_domain::{Job, Verdict};
use qilife_vault::Tally;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Command, Engine, Result};

const PERIOD: TimeDelta = TimeDelta::days(90);
const BANDS: [(u8, u8); 5] = [(0, 59), (60, 84), (85, 89), (90, 94), (95, 100)];

/// For the last ninety days.
#[derive(Debug, Deserialize, TS)]
pub struct Insights {}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, TS)]
pub struct Ratio {
    pub count: u32,
    pub of: u32,
}

#[derive(Debug, Serialize, TS)]
pub struct Figures {
    /// Of the suggested items that were decided.
    pub unedited: Ratio,
    pub bands: Vec<Band>,
    /// The median, from a job's creation.
    pub seconds_to_funding: Option<i64>,
    pub proofs_rejected: Ratio,
    /// Of the funded jobs whose terms were settled by questions, and of those filled in by hand.
    pub disputes_with_questions: Ratio,
    pub disputes_by_hand: Ratio,
}

/// How many of the items shown at these confidences were accepted unedited.
#[derive(Debug, Serialize, TS)]
pub struct Band {
    pub from: u8,
    pub to: u8,
    pub built_in: Ratio,
    pub others: Ratio,
}

impl Command for Insights {
    const NAME: &'static str = "insights";
    type Reply = Figures;

    fn run(self, engine: &mut Engine) -> Result<Figures> {
        let since = engine.vault.now() - PERIOD;
        let (tallies, jobs) = (engine.vault.tallies(since)?, engine.vault.funded_jobs(since)?);
        let unedited = |counts: &dyn Fn(&Tally) -> bool| {
            let add = |sum: Ratio, tally: &Tally| Ratio {
                count: sum.count + tally.unedited,
                of: sum.of + tally.decided,
            };
            tallies.iter().filter(|tally| counts(tally)).fold(Ratio::default(), add)
        };
        let band = |(from, to)| {
            let of = |is_built_in| {
                unedited(&|tally| tally.is_built_in == is_built_in && (from..=to).contains(&tally.confidence))
            };
            Band { from, to, built_in: of(true), others: of(false) }
        };
        let wait = |(made, job): &(DateTime<Utc>, Job)| Some((job.escrow?.funded_at - made).num_seconds());
        let mut waits: Vec<_> = jobs.iter().filter_map(wait).collect();
        waits.sort_unstable();
        let verdicts = jobs.iter().flat_map(|(_, job)| &job.proofs).filter_map(|proof| proof.verdict);
        let disputes = |was_asked: bool| {
            let escrows = jobs
                .iter()
                .filter(|(_, job)| job.answers.is_empty() != was_asked)
                .filter_map(|(_, job)| job.escrow);
            ratio(escrows.map(|escrow| escrow.was_disputed))
        };
        Ok(Figures {
            unedited: unedited(&|_| true),
            bands: BANDS.map(band).into(),
            seconds_to_funding: waits.get(waits.len() / 2).copied(),
            proofs_rejected: ratio(verdicts.map(|verdict| verdict == Verdict::Rejected)),
            disputes_with_questions: disputes(true),
            disputes_by_hand: disputes(false),
        })
    }
}

fn ratio(all: impl Iterator<Item = bool>) -> Ratio {
    all.fold(Ratio::default(), |sum, is| Ratio { count: sum.count + u32::from(is), of: sum.of + 1 })
}
