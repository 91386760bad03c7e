//! Merging lists step by step. A list is stored whole, so what became of each step is worked out from the
//! versions that led up to it.

use std::collections::{HashMap, HashSet};

use super::Step;

/// A step's title in lower case, and how many before it have the same.
type Key = (String, usize);

/// Of two changes that knew nothing of each other, the later of these holds, so that no step is lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Removed,
    Done,
    Open,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Version {
    /// How often the step has changed. A change that followed another therefore beats it.
    count: u32,
    state: State,
    title: String,
}

/// A list at one point in its history.
#[derive(Debug, Clone, Default)]
pub struct StepHistory {
    versions: HashMap<Key, Version>,
    /// How often the list has been put in another order, and that order.
    order: (u32, Vec<Key>),
}

impl StepHistory {
    /// Notes that the list was written as `steps`.
    pub fn write(&mut self, steps: &[Step]) {
        let mut seen = HashMap::<String, usize>::new();
        let key = |step: &Step| {
            let name = step.title.trim().to_lowercase();
            (name.clone(), *seen.entry(name).and_modify(|count| *count += 1).or_default())
        };
        let keys: Vec<_> = steps.iter().map(key).collect();
        let (was, is): (HashSet<_>, HashSet<_>) = (self.order.1.iter().collect(), keys.iter().collect());
        let is_reordered = !self
            .order
            .1
            .iter()
            .filter(|key| is.contains(key))
            .eq(keys.iter().filter(|key| was.contains(key)));
        let removed = was.difference(&is).map(|&key| (key, State::Removed, &key.0));
        let kept = keys
            .iter()
            .zip(steps)
            .map(|(key, step)| (key, if step.done { State::Done } else { State::Open }, &step.title));
        for (key, state, title) in removed.chain(kept) {
            let old = self.versions.get(key);
            if old.is_none_or(|old| (old.state, &old.title) != (state, title)) {
                let count = old.map_or(1, |old| old.count + 1);
                self.versions.insert(key.clone(), Version { count, state, title: title.clone() });
            }
        }
        self.order = (self.order.0 + u32::from(is_reordered), keys);
    }

    /// Takes in what was done to the list elsewhere.
    pub fn merge(&mut self, other: &Self) {
        for (key, theirs) in &other.versions {
            if self.versions.get(key).is_none_or(|own| own < theirs) {
                self.versions.insert(key.clone(), theirs.clone());
            }
        }
        let (leading, following) =
            if self.order >= other.order { (&self.order, &other.order) } else { (&other.order, &self.order) };
        // A step that the leading order lacks stays behind its neighbour, or at the end.
        let placed: HashSet<_> = leading.1.iter().collect();
        let last_placed = following.1.iter().rfind(|key| placed.contains(key));
        let (mut behind, mut at_end, mut neighbour) = (HashMap::<_, Vec<_>>::new(), Vec::new(), None);
        for key in &following.1 {
            match placed.contains(key) {
                true => neighbour = Some(key),
                false if neighbour == last_placed => at_end.push(key),
                false => behind.entry(neighbour).or_default().push(key),
            }
        }
        let places = [None].into_iter().chain(leading.1.iter().map(Some));
        let all = places
            .flat_map(|key| key.into_iter().chain(behind.remove(&key).unwrap_or_default()))
            .chain(at_end);
        self.order =
            (leading.0, all.filter(|&key| self.versions[key].state != State::Removed).cloned().collect());
    }

    pub fn steps(&self) -> Vec<Step> {
        let versions = self.order.1.iter().map(|key| &self.versions[key]);
        versions.map(|own| Step { title: own.title.clone(), done: own.state == State::Done }).collect()
    }

    /// What `base` becomes with the changes that made `one` of it, and those that made `other`.
    pub fn merged(base: &[Step], one: &[Step], other: &[Step]) -> Vec<Step> {
        let [mut one, other] = [one, other].map(|steps| {
            let mut history = Self::default();
            history.write(base);
            history.write(steps);
            history
        });
        one.merge(&other);
        one.steps()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A capital marks a step that is done.
    fn steps(letters: &str) -> Vec<Step> {
        letters
            .chars()
            .map(|own| Step { title: own.to_lowercase().to_string(), done: own.is_uppercase() })
            .collect()
    }

    #[test]
    fn changes_to_different_steps_all_hold_whichever_side_they_are_on() {
        for (base, one, other, both) in [
            ("abc", "Abc", "aBc", "ABc"),
            ("abc", "abcd", "abce", "abced"),
            ("abc", "cab", "aBcd", "caBd"),
            ("abc", "axbc", "bc", "xbc"),
            ("ABc", "c", "aBc", "ac"),
            ("ABC", "abc", "ABCd", "abcd"),
            ("aab", "Aab", "aaB", "AaB"),
            ("", "ab", "bc", "abc"),
            ("ab", "abx", "abx", "abx"),
        ] {
            for (one, other) in [(one, other), (other, one)] {
                let merged = StepHistory::merged(&steps(base), &steps(one), &steps(other));
                assert_eq!(merged, steps(both), "{base}: {one} and {other}");
            }
        }
    }
}
