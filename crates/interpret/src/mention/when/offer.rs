//! The repeats to offer where the words name several days and no repeat, or a repeat and no days.

use chrono::{Weekday, WeekdaySet};

use super::When;
use super::calendar::DayOfMonth;
use super::cycle::{Cycle, End};
use super::length::{Length, Unit};

impl When {
    /// `twice a week`, unless the days are named too.
    pub fn leaves_days_open(&self) -> bool {
        self.weekdays.is_empty()
            && self.cycle.as_ref().is_some_and(|cycle| {
                cycle.times > 1
                    && cycle.every.unit != Unit::Day
                    && cycle.weekdays.is_empty()
                    && cycle.days_of_month.is_empty()
            })
    }

    /// Each with a label.
    pub fn repeats_to_offer(&self) -> Vec<(String, Self)> {
        let cycles = match &self.cycle {
            Some(cycle) if self.leaves_days_open() => spread(cycle).into_iter().collect(),
            Some(cycle)
                if cycle.every == Length::days(1) && cycle.times > 1 && self.more_clocks.is_empty() =>
            {
                spread(cycle).into_iter().collect()
            }
            Some(_) => Vec::new(),
            None => self.on_each_day().unwrap_or_default(),
        };
        cycles
            .into_iter()
            .map(|(label, cycle)| (label, Self { cycle: Some(cycle), ..self.clone() }))
            .collect()
    }

    /// `mon and wed` is those two days, or the same two every week.
    fn on_each_day(&self) -> Option<Vec<(String, Cycle)>> {
        let days: WeekdaySet = self.weekdays.iter().copied().chain([self.day?.bare_weekday()?]).collect();
        let once = Cycle { end: Some(End::Times(days.len().into())), ..Cycle::weekly(days) };
        let label = if days.len() == 2 { "Both days" } else { "All of these days" };
        (days.len() > 1 && !self.is_either)
            .then(|| vec![(label.to_owned(), once), (every(days), Cycle::weekly(days))])
    }
}

/// The times, set evenly through their period.
fn spread(cycle: &Cycle) -> Option<(String, Cycle)> {
    let (times, cycle) = (cycle.times, cycle.clone());
    match (cycle.every.count, cycle.every.unit, times) {
        (1, Unit::Day, 2 | 3 | 4 | 6) => {
            let every = Length { count: (24 / times).cast_signed(), unit: Unit::Hour };
            Some((format!("Every {} hours", every.count), Cycle { every, ..cycle }))
        }
        (1, Unit::Week, ..=7) => {
            // Five times a week are the working days.
            let nth = |time| if times < 5 { time * 7 / times } else { time };
            let weekdays = (0..times).filter_map(|time| Weekday::try_from(nth(time) as u8).ok()).collect();
            Some((every(weekdays), Cycle { weekdays, ..cycle }))
        }
        (1, Unit::Month, 2) => {
            let days_of_month = [1, 15].map(DayOfMonth::Numbered).into();
            Some(("On the 1st and 15th".to_owned(), Cycle { days_of_month, ..cycle }))
        }
        (1, Unit::Year, 2 | 3 | 4 | 6) => {
            let every = Length { count: (12 / times).cast_signed(), unit: Unit::Month };
            Some((format!("Every {} months", every.count), Cycle { every, ..cycle }))
        }
        _ => None,
    }
}

fn every(days: WeekdaySet) -> String {
    format!("Every {}", days.iter(Weekday::Mon).map(|day| day.to_string()).collect::<Vec<_>>().join(", "))
}
