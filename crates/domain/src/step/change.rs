//! What the owner does to a list, one change at a time.

use serde::Deserialize;
use ts_rs::TS;

use super::Step;
use crate::{Refusal, excerpt};

/// A step is named by its place and its title, since another device may have changed the list meanwhile.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum StepChange {
    /// One step a line. A step that is ticked is opened again.
    Add {
        lines: String,
    },
    Tick {
        at: usize,
        title: String,
        done: bool,
    },
    Rename {
        at: usize,
        title: String,
        to: String,
    },
    Move {
        at: usize,
        title: String,
        to: usize,
    },
    Remove {
        at: usize,
        title: String,
    },
    ClearTicked,
    /// Opens every step.
    UseAgain,
}

impl StepChange {
    /// The steps after it, and what was done in words.
    pub fn apply(&self, steps: &[Step]) -> Result<(Vec<Step>, String), Refusal> {
        let find = |at: usize, title: &str| {
            let named = (0..steps.len()).filter(|&own| crate::same_name(&steps[own].title, title));
            named.min_by_key(|own| own.abs_diff(at)).ok_or_else(|| Refusal::NoSuchStep(excerpt(title)))
        };
        let said = |verb: &str, title: &str| format!("{verb} “{}”", excerpt(title));
        let mut new = steps.to_vec();
        let words = match self {
            Self::Add { lines } => {
                let added = Step::from_lines(lines);
                new = Step::changed(steps, &added);
                match &added[..] {
                    [one] => said("Added", &one.title),
                    _ => format!("Added {} steps", added.len()),
                }
            }
            Self::Tick { at, title, done } => {
                new[find(*at, title)?].done = *done;
                said(if *done { "Ticked" } else { "Unticked" }, title)
            }
            Self::Rename { at, title, to } => {
                let to = Some(crate::one_line(to)).filter(|to| !to.is_empty());
                new[find(*at, title)?].title = to.unwrap_or_else(|| title.clone());
                said("Renamed", title)
            }
            Self::Move { at, title, to } => {
                let step = new.remove(find(*at, title)?);
                new.insert(new.len().min(*to), step);
                said("Moved", title)
            }
            Self::Remove { at, title } => said("Removed", &new.remove(find(*at, title)?).title),
            Self::ClearTicked => {
                new.retain(|step| !step.done);
                "Cleared the ticked steps".into()
            }
            Self::UseAgain => {
                new.iter_mut().for_each(|step| step.done = false);
                "Unticked every step".into()
            }
        };
        Ok((new, words))
    }
}
