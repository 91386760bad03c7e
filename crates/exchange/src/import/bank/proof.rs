//! Holding the rows of one account and currency against the balances that the file states.

use std::collections::HashMap;

use chrono::NaiveDate;
use qilife_domain::{Currency, Money, Period};

use super::entry::{Booking, End, Stated};

/// Past this many loose ends the balances are plainly not the rows', and following them stops.
const MOST_LOOSE_ENDS: usize = 10_000;

#[derive(Default)]
pub(super) struct Proof {
    sum: i128,
    days: Option<(NaiveDate, NaiveDate)>,
    /// Each balance counts 1, and each balance before a step -1. In whatever order the rows come, all but the
    /// first and the last then cancel. Each has the line that it was seen on.
    ends: HashMap<i64, (i64, usize)>,
    steps: usize,
    /// In the file's order.
    outer: Option<(Step, Step)>,
    /// The day that is being added up, where only a day has a balance.
    day: Option<(Step, bool)>,
    opening: Option<Stated>,
    closing: Option<Stated>,
}

#[derive(Clone, Copy)]
struct Step {
    line: usize,
    day: NaiveDate,
    effect: i64,
    balance: i64,
}

pub(super) struct Verdict {
    pub period: Option<Period>,
    /// Nothing when the file states too little to check.
    pub fault: Option<Result<(), String>>,
}

impl Proof {
    pub fn add(&mut self, row: &Booking, is_daily: bool) {
        self.sum += i128::from(row.effect());
        let (first, last) = self.days.unwrap_or((row.day, row.day));
        self.days = Some((first.min(row.day), last.max(row.day)));
        let step =
            Step { line: row.line, day: row.day, effect: row.effect(), balance: row.balance.unwrap_or(0) };
        match &mut self.day {
            Some((own, has_balance)) if own.day == row.day => {
                own.effect = own.effect.saturating_add(step.effect);
                own.balance = row.balance.unwrap_or(own.balance);
                *has_balance |= row.balance.is_some();
            }
            _ => {
                self.end_day();
                self.day = Some((step, row.balance.is_some()));
            }
        }
        if !is_daily {
            self.end_day();
        }
    }

    fn end_day(&mut self) {
        let Some((step, true)) = self.day.take() else { return };
        self.steps += 1;
        self.outer = Some((self.outer.map_or(step, |(first, _)| first), step));
        for (balance, count) in [(step.balance, 1), (step.before(), -1)] {
            if self.ends.len() < MOST_LOOSE_ENDS {
                let end = self.ends.entry(balance).or_insert((0, step.line));
                end.0 += count;
                if end.0 == 0 {
                    self.ends.remove(&balance);
                }
            }
        }
    }

    /// Of several, the first opening and the last closing count.
    pub fn state(&mut self, stated: Stated) {
        match stated.end {
            End::Opening if self.opening.as_ref().is_none_or(|own| stated.day < own.day) => {
                self.opening = Some(stated)
            }
            End::Closing | End::Later if self.closing.as_ref().is_none_or(|own| stated.day >= own.day) => {
                self.closing = Some(stated)
            }
            _ => {}
        }
    }

    pub fn verdict(mut self, currency: Currency) -> Verdict {
        self.end_day();
        let stated_days =
            || self.closing.iter().chain(&self.opening).find_map(|own| own.day).map(|day| (day, day));
        let Some((first, last)) = self.days.or_else(stated_days) else {
            return Verdict { period: None, fault: None };
        };
        let period = |opening: i128, closing: i128| {
            let minor =
                |total: i128| i64::try_from(total).ok().filter(|minor| minor.abs() <= Money::MAX_MINOR);
            Some(Period { currency, first, last, opening: minor(opening)?, closing: minor(closing)? })
        };
        let stated = |own: &Option<Stated>| own.as_ref().map(|own| i128::from(own.amount.minor()));
        let differs = |opening: i128, closing: i128| {
            let gap = Money::signed_decimal((closing - opening - self.sum).abs(), currency);
            (closing - opening == self.sum).then_some(()).ok_or(format!(
                "The rows do not match the bank's balance: they are {gap} {} apart. Some rows may be missing from the file, or skipped.", currency.code()
            ))
        };
        if let Some((one, other)) = self.outer {
            let (oldest, newest) = if one.day > other.day { (other, one) } else { (one, other) };
            let loose =
                |sign: i64| Vec::from_iter(self.ends.iter().filter(|(_, (count, _))| count.signum() == sign));
            let (openings, closings) = (loose(-1), loose(1));
            let is_whole = closings.iter().map(|(_, (count, _))| count).sum::<i64>() <= 1;
            let end = |ends: &[(&i64, _)], or: i64| {
                i128::from(ends.first().filter(|_| is_whole).map_or(or, |(balance, _)| **balance))
            };
            let (opening, closing) = (end(&openings, oldest.before()), end(&closings, newest.balance));
            let broken =
                openings.iter().map(|(_, (_, line))| *line).filter(|&line| line != oldest.line).min();
            let fault = match broken.filter(|_| !is_whole) {
                Some(line) => Err(format!(
                    "The rows do not match the bank's balance at line {line}. Some rows may be missing from the file, or skipped."
                )),
                None => differs(opening, closing),
            };
            let is_checked = self.steps > 1 || fault.is_err() || stated(&self.opening) == Some(opening);
            return Verdict { period: period(opening, closing), fault: is_checked.then_some(fault) };
        }
        match (stated(&self.opening), stated(&self.closing), self.closing.as_ref()) {
            (Some(opening), Some(closing), _) => {
                Verdict { period: period(opening, closing), fault: Some(differs(opening, closing)) }
            }
            (Some(opening), ..) => Verdict { period: period(opening, opening + self.sum), fault: None },
            (_, Some(closing), Some(own)) => {
                let last = own.day.map_or(last, |day| day.max(last));
                // With no rows up to its day, it says only how the next day began.
                let period = match own.end == End::Later || self.days.is_none() {
                    true => period(closing, closing).zip(last.succ_opt()).map(|(own, first)| Period {
                        first,
                        last,
                        ..own
                    }),
                    false => period(closing - self.sum, closing).map(|own| Period { last, ..own }),
                };
                Verdict { period, fault: None }
            }
            _ => Verdict { period: None, fault: None },
        }
    }
}

impl Step {
    fn before(self) -> i64 {
        self.balance.saturating_sub(self.effect)
    }
}
