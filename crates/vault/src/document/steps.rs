//! An action's steps are one field, as version 0.1.0 reads them. Each step still merges on its own: where
//! the field has several values, the list that is shown is worked out from the document's history.

use std::collections::HashMap;
use std::rc::Rc;

use automerge::legacy::{Key, OpType};
use automerge::{Change, ChangeHash};
use qilife_domain::{Step, StepHistory};
use serde_json::json;

use super::entry::canonical;
use super::{Document, EMPTY, STEPS};

impl Document {
    /// The field's JSON at `heads`. It depends only on the changes up to there, so every device shows the same.
    pub(super) fn merged_steps(&self, heads: &[ChangeHash]) -> String {
        let changes = self.0.clone().get_changes(&[]);
        // A history is dropped once nothing more follows from it, so that a long one is held only once.
        let mut wanted = HashMap::<ChangeHash, usize>::new();
        for &hash in changes.iter().flat_map(Change::deps).chain(heads) {
            *wanted.entry(hash).or_default() += 1;
        }
        let mut at = HashMap::<ChangeHash, Rc<StepHistory>>::new();
        let mut merged = |hashes: &[ChangeHash], at: &mut HashMap<_, Rc<StepHistory>>| {
            let mut hashes = hashes.to_vec();
            hashes.sort();
            let take = |hash: ChangeHash| match wanted.entry(hash).and_modify(|left| *left -= 1).or_default()
            {
                0 => at.remove(&hash),
                _ => at.get(&hash).cloned(),
            };
            let all = hashes.into_iter().filter_map(take).reduce(|mut one, other| {
                Rc::make_mut(&mut one).merge(&other);
                one
            });
            all.unwrap_or_default()
        };
        for change in &changes {
            let mut history = merged(change.deps(), &mut at);
            if let Some(steps) = written(change) {
                Rc::make_mut(&mut history).write(&steps);
            }
            at.insert(change.hash(), history);
        }
        as_field(merged(heads, &mut at).steps()).unwrap_or(EMPTY.into())
    }
}

/// The field `now`, with the changes that took it `from` one list `to` another.
pub(crate) fn carried_steps(
    now: Option<&String>,
    from: Option<&String>,
    to: Option<&String>,
) -> Option<String> {
    let [now, from, to] = [now, from, to].map(|json| json.map(|json| parsed(json)).unwrap_or_default());
    as_field(StepHistory::merged(&from, &now, &to))
}

fn written(change: &Change) -> Option<Vec<Step>> {
    change.decode().operations.iter().rev().find_map(|operation| match (&operation.key, &operation.action) {
        (Key::Map(name), OpType::Put(json)) if name == STEPS => json.as_str().map(parsed),
        _ => None,
    })
}

fn parsed(json: &str) -> Vec<Step> {
    serde_json::from_str(json).unwrap_or_default()
}

fn as_field(steps: Vec<Step>) -> Option<String> {
    (!steps.is_empty()).then(|| canonical(json!(steps)))
}
