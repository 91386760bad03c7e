//! Cancelling debts that go round in a circle through the owner.

use std::collections::{BTreeMap, VecDeque};

use crate::RecordId;

/// One tab in one currency, in minor units.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tab {
    /// What each person owes the owner. It is negative when the owner owes them.
    pub direct: BTreeMap<RecordId, i128>,
    /// For each debtor, what they owe each other person. Each pair is there both ways, once negative.
    between: BTreeMap<RecordId, BTreeMap<RecordId, i128>>,
}

/// What circles add to the balance with one person in a tab, by name.
#[derive(Debug, Clone, PartialEq)]
pub struct Cancelled {
    pub thread: String,
    pub person: String,
    /// The tab's last.
    pub day: chrono::NaiveDate,
    pub currency: crate::Currency,
    pub minor: i64,
}

impl Tab {
    pub fn add_between(&mut self, debtor: RecordId, creditor: RecordId, minor: i128) {
        for (from, to, minor) in [(debtor, creditor, minor), (creditor, debtor, -minor)] {
            *self.between.entry(from).or_default().entry(to).or_default() += minor;
        }
    }

    /// `direct`, less all that can go round: from the owner to someone they owe, and on to someone who owes the owner.
    ///
    /// As much as possible is cancelled for each person in turn. That result is unique, so paying one
    /// balance changes no other.
    pub fn balances(&self) -> BTreeMap<RecordId, i128> {
        let (i_owe, owed_to_me) = (self.left_on(-1), self.left_on(1));
        let left = |(&person, &direct): (&RecordId, &i128)| {
            (person, if direct < 0 { i_owe[&person] } else { owed_to_me[&person] })
        };
        self.direct.iter().map(left).collect()
    }

    /// A maximum flow from the people whose balance has `sign`, one after another, to those of the other sign.
    fn left_on(&self, sign: i128) -> BTreeMap<RecordId, i128> {
        let (mut left, mut room) = (self.direct.clone(), self.between.clone());
        room.values_mut().flat_map(BTreeMap::values_mut).for_each(|owed| *owed = (*owed * -sign).max(0));
        for &start in self.direct.keys() {
            while left[&start] * sign > 0
                && let Some(path) =
                    shortest_path(&room, start, |end| left.get(&end).is_some_and(|own| own * sign < 0))
            {
                let end = path[path.len() - 1];
                let steps = || path.iter().zip(&path[1..]);
                let amount = steps()
                    .map(|(from, to)| room[from][to])
                    .fold(left[&start].abs().min(left[&end].abs()), i128::min);
                for (from, to, by) in
                    steps().flat_map(|(&from, &to)| [(from, to, -amount), (to, from, amount)])
                {
                    *room.entry(from).or_default().entry(to).or_default() += by;
                }
                *left.entry(start).or_default() -= amount * sign;
                *left.entry(end).or_default() += amount * sign;
            }
        }
        left
    }
}

fn shortest_path(
    room: &BTreeMap<RecordId, BTreeMap<RecordId, i128>>,
    start: RecordId,
    is_end: impl Fn(RecordId) -> bool,
) -> Option<Vec<RecordId>> {
    let (mut came_from, mut queue) = (BTreeMap::from([(start, None)]), VecDeque::from([start]));
    while let Some(at) = queue.pop_front() {
        for (&next, _) in room.get(&at).into_iter().flatten().filter(|&(_, &room)| room > 0) {
            if came_from.contains_key(&next) {
                continue;
            }
            came_from.insert(next, Some(at));
            if is_end(next) {
                let mut path: Vec<_> = std::iter::successors(Some(next), |step| came_from[step]).collect();
                path.reverse();
                return Some(path);
            }
            queue.push_back(next);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn person(number: usize) -> RecordId {
        RecordId(uuid::Uuid::from_u128(number as u128))
    }

    fn tab(direct: &[i128], between: &[(usize, usize, i128)]) -> Tab {
        let mut tab = Tab {
            direct: direct.iter().enumerate().map(|(at, &minor)| (person(at), minor)).collect(),
            ..Tab::default()
        };
        between
            .iter()
            .for_each(|&(debtor, creditor, minor)| tab.add_between(person(debtor), person(creditor), minor));
        tab
    }

    #[test]
    fn only_what_goes_all_the_way_round_is_cancelled() {
        let balances =
            |between: &[_]| tab(&[-10, 0, 25], between).balances().into_values().collect::<Vec<_>>();
        assert_eq!(balances(&[(0, 1, 7), (1, 2, 30)]), [-3, 0, 18]);
        assert_eq!(balances(&[(0, 1, 7), (2, 1, 30)]), [-10, 0, 25]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_sum_stays_and_paying_one_balance_changes_no_other(
            direct in prop::collection::vec(-40..40_i128, 6),
            between in prop::collection::vec((0..6_usize, 0..6_usize, 1..30_i128), 0..14),
            payer in 0..6_usize,
        ) {
            let mut tab = tab(&direct, &between);
            let mut balances = tab.balances();
            prop_assert_eq!(balances.values().sum::<i128>(), direct.iter().sum::<i128>());
            *tab.direct.get_mut(&person(payer)).unwrap() -= balances.insert(person(payer), 0).unwrap();
            prop_assert_eq!(tab.balances(), balances);
        }
    }
}
