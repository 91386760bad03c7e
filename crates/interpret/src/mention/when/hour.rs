//! Whether a number that could be a time is one: the 7 of `dinner at 7`, but not of `coffee today 7`.

use super::clock::{self, Clock, Half, PartOfDay, Style};
use super::day::{Day, Which};
use super::length::Length;
use super::phrase::{Phrase, part_of_day};
use super::{Cue, Topic, relative};
use crate::token::{Cursor, Gap};
use crate::vocabulary::Class;

/// What surrounds a number that is not plainly a time.
#[derive(Clone, Copy)]
struct Surroundings {
    clock: Clock,
    topic: Topic,
    is_range: bool,
    /// The day named just before or just after it.
    day: Option<Day>,
    follows_day: bool,
    precedes_day: bool,
    names_part_of_day: bool,
    is_tonight: bool,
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
            topic: self.setting.topic,
            is_range,
            day: self.when.day.or(next_day),
            follows_day: self.when.has_day() || self.when.repeats(),
            precedes_day: next_day.is_some(),
            names_part_of_day,
            is_tonight: end.at_word(&["tonight"])
                || (self.when.is_today() && self.when.part == Some(PartOfDay::Night)),
            precedes_noun: is_noun && next_day.is_none() && !names_part_of_day,
            is_digits: end.previous_is(|last| last.digits(4).is_some()),
        };
        // No price is followed by `in the evening`.
        (names_part_of_day && end.at_word(&["in"])) || around.suit(cue)
    }
}

impl Surroundings {
    fn suit(self, cue: Cue) -> bool {
        let Self { clock, topic, .. } = self;
        let is_money = topic == Topic::Money;
        match (cue, clock.style) {
            (Cue::At, Style::Packed) => {
                self.is_round()
                    && !is_money
                    && (clock.minute != 0 || clock.hour > 9 || clock.half.is_some() || self.is_attended())
            }
            (Cue::At, Style::Dotted) => !is_money || (self.is_round() && self.day.is_some()),
            (Cue::At, _) => {
                !(self.precedes_noun && (clock.hour > 12 || (clock.hour == 1 && !self.is_digits)))
            }
            (_, Style::Packed) => {
                let could_be_year = clock.minute == 0 || clock.hour == 20;
                self.follows_day
                    && !self.could_be_price()
                    && (clock.half.is_some() || (!could_be_year && topic != Topic::Outing))
            }
            _ if self.names_part_of_day && (!self.could_be_price() || clock.style == Style::Spaced) => true,
            (Cue::By | Cue::Around, _) => {
                !self.precedes_noun
                    && (!is_money || cue == Cue::By)
                    && self.is_round()
                    && (clock.hour <= 12 || clock.minute != 0)
            }
            (_, Style::Spaced) => {
                let is_expected = cue != Cue::None
                    || topic == Topic::Appointment
                    || clock.minute < 0
                    || (topic == Topic::Other && self.is_digits);
                !is_money && (self.day.is_some() || (self.is_round() && is_expected))
            }
            (Cue::From | Cue::For, _) if self.is_range || (self.is_attended() && cue == Cue::From) => {
                !self.could_be_price() && !self.precedes_noun
            }
            (Cue::For, Style::Hour) => false,
            _ => !self.could_be_price() && self.suit_with_no_cue(),
        }
    }

    fn suit_with_no_cue(self) -> bool {
        let is_count = self.clock.style == Style::Hour
            && !self.is_range
            && (self.precedes_noun || !(1..=12).contains(&self.clock.hour));
        let leads_day =
            self.precedes_day && (self.is_attended() || self.is_range || self.clock.style == Style::Dotted);
        !is_count
            && (self.follows_day || leads_day || (self.is_range && self.is_attended() && !self.precedes_noun))
    }

    fn is_attended(self) -> bool {
        matches!(self.topic, Topic::Appointment | Topic::Outing)
    }

    /// Today's lunch may be over and paid for, unlike Friday's or `dinner tonight 7`.
    fn is_todays_outing(self) -> bool {
        self.topic == Topic::Outing
            && !(self.is_tonight && (5..=11).contains(&self.clock.hour))
            && self.day.map_or(self.names_part_of_day, |day| day == Day::from_today(Length::days(0)))
    }

    fn is_round(self) -> bool {
        self.clock.minute % if self.is_todays_outing() { 15 } else { 5 } == 0
    }

    fn could_be_price(self) -> bool {
        let is_past = self.day.is_some_and(|day| {
            day.which == Some(Which::Last) || day.shift.is_some_and(|shift| shift.count < 0)
        });
        // Nothing has been paid for on a day that is still to come.
        let is_ahead = self.clock.style == Style::Dotted
            && self.day.is_some_and(|day| matches!(day.which, Some(Which::Next | Which::Coming)));
        (self.topic == Topic::Money && !is_ahead)
            || is_past
            || !self.is_round()
            || (self.is_todays_outing() && self.clock.style == Style::Hour)
    }
}

/// The `-4pm` of `2-4pm`.
fn range_end(cursor: &mut Cursor, start: Cursor) -> Option<Clock> {
    let is_between = start.after_word(&["between"]) && cursor.word(&["and"]);
    (is_between || cursor.gap() == Gap::Hyphen || cursor.word(&["-", "to", "until"])).then_some(())?;
    Clock::take(cursor).filter(|last| last.style == Style::Plain || !clock::is_counting(*cursor))
}
