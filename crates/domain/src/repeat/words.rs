//! A rule in the words that someone would type for it.

use super::Repeat;
use crate::listed;

const DAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const WEEKDAYS: &str = "MO,TU,WE,TH,FR";

impl Repeat {
    pub fn in_words(&self) -> String {
        let pattern = self.pattern() + &self.times_of_day().unwrap_or_default();
        match (self.part("COUNT"), self.until()) {
            (Some(count), _) => format!("{pattern}, {count} times"),
            (_, Some(until)) => format!("{pattern} until {}", until.format("%-d %b %Y")),
            _ => pattern,
        }
    }

    fn times_of_day(&self) -> Option<String> {
        let hours = self.part("BYHOUR").filter(|_| self.is_within_day())?.split(',');
        let minutes = self.part("BYMINUTE").unwrap_or("0").split(',');
        let times =
            hours.flat_map(|hour| minutes.clone().map(move |minute| format!("{hour:0>2}:{minute:0>2}")));
        Some(format!(" at {}", listed(times)))
    }

    fn pattern(&self) -> String {
        let unit = match self.part("FREQ") {
            Some("MINUTELY") => "minute",
            Some("HOURLY") => "hour",
            Some("WEEKLY") => "week",
            Some("MONTHLY") => "month",
            Some("YEARLY") => "year",
            _ => "day",
        };
        let interval = self.part("INTERVAL").filter(|&interval| interval != "1");
        let every = interval.map_or(format!("every {unit}"), |interval| format!("every {interval} {unit}s"));
        if let Some(codes) = self.part("BYDAY") {
            let days = if codes == WEEKDAYS { "weekday".into() } else { listed(codes.split(',').map(day)) };
            let position = self.part("BYSETPOS").or(codes.split(char::is_alphabetic).next());
            return match (position.and_then(|position| position.parse().ok()), interval) {
                (Some(position), _) => format!("{every} on the {} {days}", ordinal(position)),
                (None, None) if self.minutes_apart().is_none() => format!("every {days}"),
                (None, _) => format!("{every} on {days}"),
            };
        }
        let Some(dates) = self.part("BYMONTHDAY").filter(|_| unit == "month") else { return every };
        let mut dates: Vec<i16> = dates.split(',').filter_map(|date| date.parse().ok()).collect();
        // 28,29,30 with the last taken is how "the 30th" survives February.
        if self.part("BYSETPOS") == Some("-1") {
            dates = dates.pop().into_iter().collect();
        }
        let date = |date| if date < 0 { format!("{} day", ordinal(date)) } else { ordinal(date) };
        format!("{every} on the {}", listed(dates.into_iter().map(date)))
    }
}

fn day(code: &str) -> String {
    let is_meant = |day: &&str| code.ends_with(&day[..2].to_uppercase());
    DAYS.into_iter().find(is_meant).unwrap_or(code).to_owned()
}

/// A negative position counts from the end.
fn ordinal(position: i16) -> String {
    let number = position.unsigned_abs();
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    match position {
        -1 => "last".into(),
        ..0 => format!("{number}{suffix} to last"),
        _ => format!("{number}{suffix}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_is_put_into_words() {
        for (rule, words) in [
            ("FREQ=WEEKLY;BYDAY=TU,TH", "every Tuesday and Thursday"),
            ("FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", "every weekday"),
            ("FREQ=WEEKLY;INTERVAL=2;BYDAY=FR", "every 2 weeks on Friday"),
            ("FREQ=MONTHLY;BYDAY=-1FR", "every month on the last Friday"),
            ("FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=1", "every month on the 1st weekday"),
            ("FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1", "every month on the 30th"),
            ("FREQ=MONTHLY;BYMONTHDAY=12,22,-2", "every month on the 12th, 22nd and 2nd to last day"),
            ("FREQ=MINUTELY;INTERVAL=30", "every 30 minutes"),
            ("FREQ=DAILY;BYHOUR=8,20;BYMINUTE=30", "every day at 08:30 and 20:30"),
            ("FREQ=DAILY;COUNT=7", "every day, 7 times"),
            ("FREQ=DAILY;UNTIL=20260312T000000Z", "every day until 12 Mar 2026"),
        ] {
            assert_eq!(rule.parse::<Repeat>().unwrap().in_words(), words);
        }
    }
}
