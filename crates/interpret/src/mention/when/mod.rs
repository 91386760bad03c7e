//! Days, times and repeats. They are parsed into what the words say ([`When`]), and placed on the
//! calendar ([`Moment`]) only once the clause has shown whether it looks ahead or back.

mod calendar;
mod clock;
mod cycle;
mod date;
mod day;
mod hour;
mod length;
mod moment;
mod name;
mod numeric;
mod offer;
mod phrase;
mod range;
mod reckoned;
mod relative;
mod rule;
mod setting;
mod stretch;
mod whole;
mod within_day;
mod zone;

use chrono::Weekday;
pub use clock::PartOfDay;
pub use length::Length;
pub use moment::{DateDoubt, Moment, TimeDoubt};
pub use phrase::when;
use qilife_domain::Span;
pub use setting::Setting;
use strum::EnumString;
pub use whole::all_of;
pub use zone::Zone;

use crate::Context;
use crate::token::{Cursor, tokenize};
use crate::vocabulary::Class;

/// Which way a bare `friday` or `3 March` points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lean {
    Ahead,
    Back,
}

/// What the word before a date says of it, the most binding first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Cue {
    By,
    On,
    At,
    #[default]
    None,
    From,
    Around,
    For,
    /// It describes something else: `monday's minutes`, `plan for christmas`.
    Topic,
}

#[derive(Debug, Clone, Default)]
pub struct When {
    pub cue: Cue,
    day: Option<day::Day>,
    clock: Option<clock::Clock>,
    part: Option<PartOfDay>,
    cycle: Option<cycle::Cycle>,
    /// Further days in `mon and wed`.
    weekdays: Vec<Weekday>,
    /// Only one of them is meant: `mon or wed`.
    is_either: bool,
    /// It names a holiday that may fall on another day where the owner lives.
    is_abroad: bool,
    /// Its day is only when the repeat begins: `monthly starting friday`.
    starts_then: bool,
    /// The far end of a range.
    last_day: Option<day::Day>,
    last_clock: Option<clock::Clock>,
    /// Further times in `daily at 8am and 8pm`.
    more_clocks: Vec<clock::Clock>,
}

impl When {
    pub fn has_day(&self) -> bool {
        self.day.is_some()
    }

    pub fn has_clock(&self) -> bool {
        self.clock.is_some()
    }

    pub fn repeats(&self) -> bool {
        self.cycle.is_some()
    }

    pub fn repeats_after_done(&self) -> bool {
        self.cycle.as_ref().is_some_and(|cycle| cycle.after_done)
    }

    /// Where it says `twice a day`.
    pub fn times_within(&self) -> Option<Span> {
        self.cycle.as_ref()?.times_within
    }

    /// Makes a day and month, with no year or time, come round every year.
    pub fn repeat_yearly(&mut self) {
        let is_day_of_year = self.day.is_some_and(|day| {
            matches!(day.anchor, day::Anchor::Date(date) if date.is_day_of_year())
                && !day.is_stretch
                && day.weekday.is_none()
        });
        if is_day_of_year && !self.repeats() && !self.has_clock() && !self.is_range() {
            self.cycle = Some(cycle::Cycle::new(1, length::Unit::Year));
        }
    }

    /// Gives a year to a day and month that already have their time.
    fn put_in_year(&mut self, year: u32) -> bool {
        match &mut self.day {
            Some(day::Day { anchor: day::Anchor::Date(date), .. })
                if date.is_day_of_year() && self.clock.is_some() =>
            {
                date.year = calendar::Part::Given(year.cast_signed());
                true
            }
            _ => false,
        }
    }

    /// `the 10th`, with no month.
    pub fn is_day_of_month(&self) -> bool {
        self.day.is_some_and(|day| day.bare_day_of_month().is_some())
    }

    /// `now`, which is more often emphasis than a date.
    pub fn is_now(&self) -> bool {
        self.day == Some(day::Anchor::Now.into()) && !self.repeats() && !self.has_clock()
    }

    pub fn is_today(&self) -> bool {
        self.day == Some(day::Day::from_today(Length::days(0)))
    }

    pub fn is_range(&self) -> bool {
        self.last_day.is_some() || self.last_clock.is_some()
    }

    /// Takes in the parts of `other`, unless the two disagree: `on friday … at 3`.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let clashes = (self.has_day() && other.has_day())
            || (self.has_clock() && other.has_clock())
            || (self.repeats() && other.repeats());
        if !clashes {
            self.day = self.day.or(other.day);
            self.clock = self.clock.or(other.clock);
            self.last_day = self.last_day.or(other.last_day);
            self.last_clock = self.last_clock.or(other.last_clock);
            self.more_clocks.extend(&other.more_clocks);
            self.part = self.part.or(other.part);
            self.cycle = self.cycle.take().or_else(|| other.cycle.clone());
            self.weekdays.extend(&other.weekdays);
            self.is_either |= other.is_either;
            self.is_abroad |= other.is_abroad;
            self.starts_then |= other.starts_then;
        }
        !clashes
    }

    /// Puts a time that has no day on the day of `other`.
    pub fn put_on_day_of(&mut self, other: &Self) {
        if self.has_clock() && !self.has_day() && !self.repeats() && !other.repeats() {
            self.day = other.day;
        }
    }

    /// Where `from tuesday to friday` ends, which for a move is the new date.
    pub fn far_end(&self) -> Option<Self> {
        self.is_range().then(|| Self {
            day: self.last_day.or(self.day),
            clock: self.last_clock.or(self.clock.filter(|_| self.last_day.is_none())),
            ..Self::default()
        })
    }
}

/// What the word before the cursor says of a date.
pub fn cue_before(at: Cursor) -> Cue {
    at.previous().and_then(|word| word.value(Class::Cue)).unwrap_or_default()
}

/// Whether the next word can only start a day.
pub fn opens_day(cursor: Cursor) -> bool {
    [Class::Weekday, Class::NamedDay, Class::Month, Class::Which, Class::Frequency]
        .into_iter()
        .any(|class| cursor.at_class(class))
}

/// The part of the day that a typed time names: `tomorrow evening`, `tonight`.
pub fn part_of_day_in(text: &str, context: &Context) -> Option<PartOfDay> {
    let (tokens, setting) = (tokenize(text, &[]), Setting::expected(context.locale));
    Cursor::each(&tokens).find_map(|mut at| when(&mut at, setting, Cue::On)?.part)
}
