//! The passes that give each row of a file at most one earlier row, from the surest to the loosest.

use std::collections::{HashMap, HashSet};

use qilife_domain::matching::{BOOKED_WITHIN, Certainty, Fit, POSTED_WITHIN, Relation, pair};

use super::{Likeness, MOST_COMPARED, Overlap, Row, is_inside, share_a_word};

pub(super) struct Pairing<'o, 'a> {
    pub overlap: &'o Overlap<'a>,
    pub partners: Vec<Option<(usize, Likeness)>>,
    pub is_taken: Vec<bool>,
}

impl<'o> Pairing<'o, '_> {
    fn take(&mut self, row: usize, earlier: usize, likeness: Likeness) {
        (self.partners[row], self.is_taken[earlier]) = (Some((earlier, likeness)), true);
    }

    pub fn by_key<K: std::hash::Hash + Eq>(
        &mut self,
        of_row: impl Fn(&'o Row) -> K,
        of_earlier: impl Fn(usize) -> Option<K>,
        is_same: bool,
    ) {
        let mut free = HashMap::<K, Vec<usize>>::new();
        for at in (0..self.is_taken.len()).rev().filter(|&at| !self.is_taken[at]) {
            of_earlier(at).into_iter().for_each(|key| free.entry(key).or_default().push(at));
        }
        for (at, row) in self.overlap.rows.iter().enumerate() {
            if let Some(other) =
                free.get_mut(&of_row(row)).filter(|_| self.partners[at].is_none()).and_then(Vec::pop)
            {
                let was = self.overlap.earlier[other];
                let is_read_otherwise =
                    (was.day, was.minor, was.money.currency()) != (row.day, row.minor, row.currency);
                self.take(
                    at,
                    other,
                    if is_same { Likeness::Same { is_read_otherwise } } else { Likeness::Near },
                );
            }
        }
    }

    /// Whether the earlier rows within this file's days are in it on the same days. Nothing when there are none.
    pub fn do_days_agree(&self, is_this_account: &dyn Fn(usize) -> bool) -> Option<bool> {
        let Overlap { rows, earlier, days, .. } = self.overlap;
        let own: HashSet<_> = rows.iter().map(|row| (row.minor, row.day)).collect();
        let inside =
            (0..earlier.len()).filter(|&at| is_this_account(at) && is_inside(earlier[at].day, *days));
        let found = Vec::from_iter(
            inside.map(|at| self.is_taken[at] || own.contains(&(earlier[at].minor, earlier[at].day))),
        );
        (!found.is_empty())
            .then(|| 10 * found.iter().filter(|is_found| **is_found).count() >= 9 * found.len())
    }

    /// A file that was saved again, or downloaded in another format, whose rows are up to `reach` days from the earlier
    /// ones. `overlaps` says that a row's import shares other rows too, and `is_plain` that a day and an amount are then enough.
    pub fn by_amount(
        &mut self,
        reach: i64,
        is_this_account: &dyn Fn(usize) -> bool,
        overlaps: impl Fn(usize) -> bool,
        is_plain: impl Fn(usize) -> bool,
    ) {
        let Overlap { rows, earlier, format, days, .. } = self.overlap;
        let could_be = |row: &Row, at: usize| {
            let (was, days_apart) = (earlier[at], (row.day - earlier[at].day).num_days().abs());
            // The same purchase again, just after the earlier file was made.
            let is_a_later_one = !overlaps(at)
                && (row.balance.zip(was.balance).is_some_and(|(one, other)| one != other)
                    || have_other_times(&row.text, &was.text));
            let could_be_redated = days_apart <= reach
                && (was.format != *format || (is_inside(was.day, *days) && share_a_word(row, was)));
            !self.is_taken[at]
                && is_this_account(at)
                && !is_a_later_one
                && (days_apart == 0 || could_be_redated)
        };
        let of = |(row, partner): (&Row, &Option<_>)| {
            let all = self.overlap.of_its_size(row.minor, row.day).take_while(|_| partner.is_none());
            Vec::from_iter(all.filter(|&at| could_be(row, at)).take(MOST_COMPARED))
        };
        let candidates: Vec<_> = rows.iter().zip(&self.partners).map(of).collect();
        let is_redated = |(row, all): (&Row, &Vec<usize>)| {
            all.iter().all(|&at| earlier[at].day != row.day)
                && all.iter().any(|&at| is_inside(earlier[at].day, *days) && share_a_word(row, earlier[at]))
        };
        let has_other_dates = rows.iter().zip(&candidates).any(is_redated);
        let fit = |row: &Row, at: usize| {
            let (days_apart, is_alike) =
                ((row.day - earlier[at].day).num_days().abs(), share_a_word(row, earlier[at]));
            let certainty =
                if days_apart == 0 || has_other_dates { Certainty::Sure } else { Certainty::Likely };
            let fit = Fit {
                relation: Relation::Again,
                certainty,
                score: i64::from(is_alike) * Fit::FOR_A_WORD + POSTED_WITHIN - days_apart,
            };
            (days_apart == 0 || is_alike || overlaps(at)).then_some((at, fit))
        };
        let fits: Vec<_> = rows
            .iter()
            .zip(candidates)
            .map(|(row, all)| all.into_iter().filter_map(|at| fit(row, at)).collect())
            .collect();
        for (at, (other, fit)) in
            pair(&fits).into_iter().enumerate().filter_map(|(at, partner)| Some((at, partner?)))
        {
            let is_same = rows[at].day == earlier[other].day
                && !have_other_times(&rows[at].text, &earlier[other].text)
                && (fit.score >= Fit::FOR_A_WORD || (overlaps(other) && is_plain(other)));
            self.take(
                at,
                other,
                if is_same { Likeness::Same { is_read_otherwise: false } } else { Likeness::Near },
            );
        }
        // Equal rows beyond those that were compared.
        let is_many =
            |at: usize| self.overlap.by_size[&(earlier[at].minor, earlier[at].day)].len() > MOST_COMPARED;
        let key_of = |at: usize| {
            (is_this_account(at) && overlaps(at) && is_many(at)).then(|| (earlier[at].minor, earlier[at].day))
        };
        self.by_key(|row| (row.minor, row.day), key_of, true);
    }

    /// An earlier row that this file should have and has not was pending, and may have been booked at another amount.
    pub fn once_pending(&mut self, is_this_account: &dyn Fn(usize) -> bool) {
        let Overlap { rows, earlier, days, .. } = self.overlap;
        let mut free: Vec<_> = (0..rows.len()).filter(|&at| self.partners[at].is_none()).collect();
        free.sort_by_key(|&at| rows[at].day);
        for (other, was) in
            earlier.iter().enumerate().filter(|(_, was)| is_inside(was.day, *days) && was.balance.is_none())
        {
            let later = free[free.partition_point(|&at| rows[at].day < was.day)..]
                .iter()
                .take_while(|&&at| (rows[at].day - was.day).num_days() <= BOOKED_WITHIN);
            let is_it = |&&at: &&usize| {
                self.partners[at].is_none()
                    && (rows[at].minor - was.minor).abs() <= was.minor.abs() / 3
                    && share_a_word(&rows[at], was)
            };
            if let Some(&at) =
                later.take(if self.is_taken[other] || !is_this_account(other) { 0 } else { 500 }).find(is_it)
            {
                self.take(at, other, Likeness::Near);
            }
        }
    }
}

/// Whether each text has a time of day, and they differ.
fn have_other_times(one: &str, other: &str) -> bool {
    let time = |text: &str| {
        let clock = |(at, _): (usize, &str)| {
            let hour =
                text[..at].rsplit(|letter: char| !letter.is_ascii_digit()).next()?.parse::<u8>().ok()?;
            Some((hour, text.get(at + 1..at + 3)?.parse::<u8>().ok()?))
        };
        // Midnight is what a spreadsheet adds to a date.
        text.match_indices(':').find_map(clock).filter(|&time| time != (0, 0))
    };
    time(one).zip(time(other)).is_some_and(|(one, other)| one != other)
}
