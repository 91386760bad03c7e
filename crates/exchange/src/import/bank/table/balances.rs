//! Which reading reproduces a column of balances.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;
use qilife_domain::Currency;

use super::super::entry::Booking;
use super::candidates::Candidates;
use super::layout::Column;
use super::reading::{Balance, Grid, Reading, Sums, Way};
use crate::table::Line;

/// In percent of the steps from one balance to the next. A file that leaves some rows out still proves its columns.
const ENOUGH: usize = 60;

struct Step<'a> {
    account: (&'a str, Currency),
    day: NaiveDate,
    effect: i64,
    balance: i64,
}

/// How many steps follow from the balance before, of how many that could.
#[derive(Clone, Copy)]
struct Score(usize, usize);

impl Score {
    fn percent(self) -> usize {
        100 * self.0 / self.1.max(1)
    }
}

/// The best, with its balance. Whether that is owed is still to be said as if no row were flipped.
pub(super) fn proved(grid: &Grid, rows: &[Line], candidates: &Candidates) -> Option<Reading> {
    let mut best: Option<(Score, Reading)> = None;
    for reading in candidates.plausible.iter().chain(&candidates.others).flat_map(|own| variants(grid, own)) {
        for &at in candidates.balances.iter().filter(|&&at| reading.sums.columns().all(|own| own != at)) {
            let plain = Balance { at, is_daily: false, is_before: false, is_owed: false };
            let reading = Reading { balance: Some(plain), ..reading.clone() };
            let booked: Vec<_> = rows
                .iter()
                .filter(|row| super::stated::end_in(grid, row).is_none())
                .filter_map(|row| grid.figures(&reading, row).ok())
                .collect();
            let by_steps = [false, true].into_iter().flat_map(|is_daily| {
                let steps = steps(&booked, is_daily);
                [1, -1].map(|sign| {
                    let (score, runs_back) = follow(&steps, sign);
                    // The balance before each row is, seen backwards in time, the balance after its opposite.
                    let balance = Balance {
                        is_daily,
                        is_before: runs_back && !is_daily,
                        is_owed: (sign < 0) != (runs_back && !is_daily),
                        at,
                    };
                    (score, Reading { balance: Some(balance), ..reading.clone() })
                })
            });
            for (score, reading) in by_steps.chain(by_size(&reading, &booked)) {
                if score.percent() >= ENOUGH
                    && best.as_ref().is_none_or(|(own, _)| score.percent() > own.percent())
                {
                    best = Some((score, reading));
                }
            }
        }
    }
    best.map(|(_, reading)| reading)
}

fn variants(grid: &Grid, reading: &Reading) -> Vec<Reading> {
    let mut all = vec![reading.clone()];
    if grid.columns.at(Column::Fee).is_some() {
        all.push(Reading { has_fee: !reading.has_fee, ..reading.clone() });
    }
    if grid.columns.states.iter().any(|&at| grid.columns.profiles[at].values.contains("pending")) {
        all.extend(all.clone().into_iter().map(|own| Reading { keeps_pending: true, ..own }));
    }
    all
}

fn steps(booked: &[Booking], is_daily: bool) -> Vec<Step<'_>> {
    let together = booked
        .chunk_by(|a, b| is_daily && (a.day, a.currency(), &a.account) == (b.day, b.currency(), &b.account));
    let each = together.filter_map(|rows| {
        let effect = rows.iter().fold(0_i64, |sum, row| sum.saturating_add(row.effect()));
        let balance = rows.iter().rev().find_map(|row| row.balance)?;
        Some(Step { account: (&rows[0].account, rows[0].currency()), day: rows[0].day, effect, balance })
    });
    each.collect()
}

/// Also whether each step's start is mostly dated after it. The rows may be in any order.
fn follow(steps: &[Step<'_>], sign: i64) -> (Score, bool) {
    let mut by_balance = HashMap::<_, Vec<usize>>::new();
    for (at, step) in steps.iter().enumerate() {
        by_balance.entry((step.account, step.balance)).or_default().push(at);
    }
    let (mut linked, mut forwards) = (0, 0);
    for (at, step) in steps.iter().enumerate().filter(|(_, step)| step.effect != 0) {
        let before = by_balance.get(&(step.account, step.balance.saturating_sub(sign * step.effect)));
        if let Some(&before) = before.and_then(|all| all.iter().min_by_key(|other| other.abs_diff(at))) {
            linked += 1;
            forwards += (step.day - steps[before].day).num_days().signum();
        }
    }
    let accounts = steps.iter().map(|step| step.account).collect::<HashSet<_>>().len();
    let possible = steps.len() - accounts;
    (Score(linked.min(possible), possible), forwards < 0)
}

/// Amounts with no sign, each of which is the size of a step between two balances.
fn by_size(reading: &Reading, booked: &[Booking]) -> Vec<(Score, Reading)> {
    let is_unsigned =
        matches!(reading.way, Way::Coded(_)) || booked.iter().all(|row| !row.amount.is_negative);
    if !is_unsigned || !matches!(reading.sums, Sums::One(_)) {
        return Vec::new();
    }
    let fits = |row: &Booking, before: &Booking| {
        row.balance
            .zip(before.balance)
            .is_some_and(|(after, before)| after.abs_diff(before) == row.amount.minor().unsigned_abs())
    };
    let each = [false, true].map(|is_newest_first| {
        let linked = booked
            .windows(2)
            .filter(|two| if is_newest_first { fits(&two[0], &two[1]) } else { fits(&two[1], &two[0]) });
        (
            Score(linked.count(), booked.len().saturating_sub(1)),
            Reading { way: Way::ByBalance { is_newest_first }, ..reading.clone() },
        )
    });
    each.into()
}
