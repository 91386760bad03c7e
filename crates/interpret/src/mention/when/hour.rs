//! Whether a number that could be a time is one: the 7 of `dinner at 7`, but not of `coffee today 7`.

use super::clock::{self, Clock, Half, Style};
use super::day::{Day, Which};
use super::phrase::{Phrase, part_of_day};
use super::{Cue, relative};
use crate::token::{Cursor, Gap};
use crate::vocabulary::Class;

/// What surrounds a number that is not plainly a time.
#[derive(Clone, Copy)]
struct Surroundings {
    clock: Clock,
    is_expected: bool,
    is_range: bool,
    /// The day named just before or just after it.
    day: Option<Day>,
    follows_day: bool,
    precedes_day: bool,
    names_part_of_day: bool,
    precedes_noun: bool,
    is_digits: bool,
}

impl Phrase {
    pub(super) fn take_clock(&mut self, cursor: &mut Cursor, cue: Cue) -> Option<()> {
        let start = *cursor;
        let is_numbered = start.previous_is(|token| token.is(Class::Numbered) && !token.is(Class::Period));
        let mut clock = Clock::take(cursor).filter(|_| !self.when.has_clock())?;
        let last = cursor.attempt(|cursor| range_end(cursor, start));
        if let Some(last) = last.filter(|_| clock.half.is_none() && clock.hour <= 12) {
            // `11-1pm` starts in the morning, and `2-4pm` does not.
            let crosses_noon = clock.hour % 12 > last.hour % 12;
            clock.half =
                last.half.map(|half| if (half == Half::Pm) != crosses_noon { Half::Pm } else { Half::Am });
        }
        let style = last.map_or(clock.style, |last| last.style.max(clock.style));
        let is_time = match style {
            Style::Plain => {
                !(is_numbered && (clock.half.is_none() || cursor.after_word(&["a", "p"])))
                    && !(cursor.at_class(Class::Unit) && clock.half.is_none())
            }
            _ => {
                !is_numbered
                    && !clock::is_counting(*cursor)
                    && self.admits(Clock { style, ..clock }, cue, last.is_some(), *cursor)
            }
        };
        is_time.then(|| (self.when.clock, self.when.last_clock) = (Some(clock), last))
    }

    /// Whether the words around the number that ends at `end` make it a time.
    fn admits(&self, clock: Clock, cue: Cue, is_range: bool, end: Cursor) -> bool {
        let names_part_of_day =
            self.when.part.is_some() || part_of_day(&mut { end }).is_some() || end.at_word(&["tonight"]);
        let next_day = relative::day(&mut end.ahead(end.at_word(&["on"]).into()), self.setting, Cue::None);
        let is_noun = end.next_is(|token| token.is_content() && !token.is(Class::Verb));
        let around = Surroundings {
            clock,
            is_expected: self.setting.is_expected,
            is_range,
            day: self.when.day.or(next_day),
            follows_day: self.when.has_day() || self.when.repeats(),
            precedes_day: next_day.is_some(),
            names_part_of_day,
            precedes_noun: is_noun && next_day.is_none() && !names_part_of_day,
            is_digits: end.previous_is(|last| last.digits(4).is_some()),
        };
        // No price is followed by `in the evening`.
        (names_part_of_day && end.at_word(&["in"])) || around.suit(cue)
    }
}

impl Surroundings {
    fn suit(self, cue: Cue) -> bool {
        let clock = self.clock;
        match (cue, clock.style) {
            _ if self.is_expected => {
                clock.style != Style::Packed
                    || clock.hour < 19
                    || clock.minute % 5 == 0 && !self.could_be_year(cue)
            }
            (Cue::At, Style::Packed) => {
                self.is_round() && (clock.minute != 0 || clock.hour > 9 || clock.half.is_some())
            }
            (Cue::At, Style::Dotted) => true,
            (Cue::At, _) => {
                !(self.precedes_noun && (clock.hour > 12 || (clock.hour == 1 && !self.is_digits)))
            }
            (_, Style::Packed) => {
                self.follows_day
                    && !self.could_be_price()
                    && (clock.half.is_some() || (clock.minute != 0 && clock.hour != 20))
            }
            _ if self.names_part_of_day && (!self.could_be_price() || clock.style == Style::Spaced) => true,
            (Cue::By | Cue::Around, _) => {
                !self.precedes_noun && self.is_round() && (clock.hour <= 12 || clock.minute != 0)
            }
            (_, Style::Spaced) => {
                self.day.is_some()
                    || (self.is_round() && (cue != Cue::None || clock.minute < 0 || self.is_digits))
            }
            (Cue::From | Cue::For, _) if self.is_range => !self.could_be_price() && !self.precedes_noun,
            (Cue::For, Style::Hour) => false,
            _ => !self.could_be_price() && self.suit_with_no_cue(),
        }
    }

    fn suit_with_no_cue(self) -> bool {
        let is_count = self.clock.style == Style::Hour
            && !self.is_range
            && (self.precedes_noun || !(1..=12).contains(&self.clock.hour));
        let leads_day = self.precedes_day && (self.is_range || self.clock.style == Style::Dotted);
        !is_count && (self.follows_day || leads_day)
    }

    fn is_round(self) -> bool {
        self.clock.minute % 5 == 0
    }

    fn could_be_year(self, cue: Cue) -> bool {
        self.clock.hour == 20 && self.clock.minute != 0 && cue != Cue::At
    }

    fn could_be_price(self) -> bool {
        let is_past =
            |day: Day| day.which == Some(Which::Last) || day.shift.is_some_and(|shift| shift.count < 0);
        self.day.is_some_and(is_past) || !self.is_round()
    }
}

/// The `-4pm` of `2-4pm`.
fn range_end(cursor: &mut Cursor, start: Cursor) -> Option<Clock> {
    let is_between = start.after_word(&["between"]) && cursor.word(&["and"]);
    (is_between || cursor.gap() == Gap::Hyphen || cursor.word(&["-", "to", "until"])).then_some(())?;
    Clock::take(cursor).filter(|last| last.style == Style::Plain || !clock::is_counting(*cursor))
}
