//! A long text is one field. Where two devices changed different parts of it, both changes are shown.

use std::collections::{HashMap, HashSet};

use automerge::{Change, ChangeHash, ROOT, ReadDoc};

use super::Document;
use crate::Cause;

/// A note's words are its title.
const TEXTS: [&str; 2] = ["title", "notes"];

impl Document {
    /// The JSON of a field that has two values at `heads`. Nothing when the changes touch, or it is no long text.
    pub(super) fn merged_paragraphs(&self, name: &str, heads: &[ChangeHash]) -> Option<String> {
        let lines = |json: &str| serde_json::from_str::<String>(json).ok().map(|text| text + "\n");
        let values = TEXTS.contains(&name).then(|| self.0.get_all_at(ROOT, name, heads).ok())??;
        let [(one, one_id), (other, other_id)] = &values[..] else { return None };
        let (one, other) = (lines(one.as_str()?)?, lines(other.as_str()?)?);

        let mut doc = self.0.clone();
        let changes = doc.get_changes(&[]);
        let changes = HashMap::from_iter(changes.iter().map(|change| (change.hash(), change)));
        let [ours, theirs] = [doc.hash_for_opid(one_id)?, doc.hash_for_opid(other_id)?];
        // Undoing a choice writes its two sides again, and those are no changes to the text before them.
        let is_edit = |hash| {
            let cause = changes.get(&hash).and_then(|change: &&Change| change.message()?.parse().ok());
            matches!(cause, Some(Cause::Edit | Cause::Accept))
        };
        (is_edit(ours) && is_edit(theirs)).then_some(())?;
        let shared = &ancestors(&changes, ours) & &ancestors(&changes, theirs);
        let earlier = HashSet::<_>::from_iter(shared.iter().flat_map(|hash| changes[hash].deps()));
        let parted_at = Vec::from_iter(shared.iter().filter(|hash| !earlier.contains(hash)).copied());
        let [before] = &self.values_at(name, &parted_at).ok()?[..] else { return None };

        let before = lines(before).filter(|text| text.lines().count() > 1)?;
        let merged = diffy::merge(&before, &one, &other).ok()?;
        serde_json::to_string(merged.strip_suffix('\n')?).ok()
    }
}

fn ancestors(changes: &HashMap<ChangeHash, &Change>, of: ChangeHash) -> HashSet<ChangeHash> {
    let (mut found, mut left) = (HashSet::new(), vec![of]);
    while let Some(hash) = left.pop() {
        if let Some(change) = changes.get(&hash).filter(|_| found.insert(hash)) {
            left.extend(change.deps());
        }
    }
    found
}
