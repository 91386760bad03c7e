mod change;
mod history;

pub use change::StepChange;
pub use history::StepHistory;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One line of an action's checklist.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Step {
    pub title: String,
    pub done: bool,
}

impl Step {
    /// `steps` after an update. Its done steps tick those of their name, and its open ones are added or opened again.
    pub fn changed(steps: &[Self], update: &[Self]) -> Vec<Self> {
        let mut steps = steps.to_vec();
        for new in update {
            // Of two with one name, the open one is meant.
            match steps
                .iter_mut()
                .filter(|own| crate::same_name(&own.title, &new.title))
                .min_by_key(|own| own.done)
            {
                Some(own) => own.done = new.done,
                None => steps.push(new.clone()),
            }
        }
        steps
    }

    /// Steps as people type them: one a line, with or without a bullet, and `[x]` for one that is done.
    pub fn from_lines(text: &str) -> Vec<Self> {
        let step = |line: &str| {
            let line = line.trim();
            let line = ["- ", "* ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line);
            let ticked = line.strip_prefix("[x]").or_else(|| line.strip_prefix("[X]"));
            let title = ticked.or_else(|| line.strip_prefix("[ ]")).unwrap_or(line).trim();
            (!title.is_empty()).then(|| Self { title: title.into(), done: ticked.is_some() })
        };
        text.lines().filter_map(step).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bullets_boxes_and_blank_lines_are_not_part_of_a_step() {
        let steps = Step::from_lines("- [x] book van\r\n\n  [ ] pack \n-5 degrees: salt the path\n[X]");
        let found: Vec<_> = steps.iter().map(|step| (step.title.as_str(), step.done)).collect();
        assert_eq!(found, [("book van", true), ("pack", false), ("-5 degrees: salt the path", false)]);
    }
}
