//! Gathers a day, a time, a part of the day and a repeat, in whatever order they come, into one phrase.

use super::calendar::{Date, DayOfMonth};
use super::clock::{self, Clock, Half, PartOfDay, Style};
use super::cycle::{self, Cycle};
use super::day::{Anchor, Day, Which};
use super::length::{Length, Unit};
use super::{Cue, Setting, Topic, When, relative};
use crate::number;
use crate::token::{APOSTROPHE_S, Cursor, Gap, Shape};
use crate::vocabulary::Class;

/// Each kind of part comes once or twice, so this only bounds the work on a wall of them.
const MOST_PARTS: usize = 8;
const MOST_LINKS: usize = 4;

/// The phrase at the cursor. `cue` is the word that led up to it, which is not part of it.
pub fn when(cursor: &mut Cursor, setting: Setting, cue: Cue) -> Option<When> {
    let start = *cursor;
    let mut phrase = Phrase { when: When { cue, ..When::default() }, setting, is_empty: true };
    cursor.attempt(|cursor| phrase.take_part(cursor, cue))?;
    phrase.is_empty = false;
    for _ in 0..MOST_PARTS {
        if cursor
            .attempt(|cursor| phrase.take_range_end(cursor))
            .or_else(|| phrase.take_linked_part(cursor))
            .is_none()
        {
            break;
        }
    }
    let mut when = phrase.when;
    if let Some(cycle) = &mut when.cycle {
        cycle.end = cycle.end.or(when.last_day.take().map(cycle::End::Until));
    }
    if describes_something(start, *cursor, &when) {
        when.cue = Cue::Topic;
    }
    Some(when)
}

/// `monday's minutes`, `the weekly report`, `cards for christmas`.
fn describes_something(start: Cursor, end: Cursor, when: &When) -> bool {
    let is_one_word = end.since(start).len() == 1;
    let before_noun = end.next_is(|token| token.is_content() && !token.is(Class::Verb));
    let is_adjective = is_one_word && start.at_class(Class::Frequency) && before_noun;
    let is_occasion = start.at_class(Class::Holiday)
        && !when.has_clock()
        && !matches!(when.cue, Cue::On | Cue::By | Cue::At);
    let is_attribute = before_noun
        && !when.has_clock()
        && start.previous_is(|token| token.spells(&["the", "my", "our", "a"]));
    end.at_word(&[APOSTROPHE_S])
        || is_adjective
        || is_occasion
        || is_attribute
        || start.after_word(&["about", "re", "regarding"]) && !when.has_clock()
}

struct Phrase {
    when: When,
    setting: Setting,
    is_empty: bool,
}

impl Phrase {
    /// A further part, after any words that link it on: the `, at` of `friday, at 3`.
    fn take_linked_part(&mut self, cursor: &mut Cursor) -> Option<()> {
        let (mut rest, mut cue) = (*cursor, Cue::None);
        for _ in 0..MOST_LINKS {
            if rest.attempt(|rest| self.take_part(rest, cue)).is_some() {
                *cursor = rest;
                return Some(());
            }
            match rest.value(Class::Cue) {
                Some(next) => cue = next,
                None => rest.expect(&[",", "-", "of", "in", "(", ")", "t"])?,
            }
        }
        None
    }

    fn take_part(&mut self, cursor: &mut Cursor, cue: Cue) -> Option<()> {
        cursor
            .attempt(|cursor| self.take_cycle(cursor))
            .or_else(|| cursor.attempt(|cursor| self.take_day_with_part(cursor)))
            .or_else(|| cursor.attempt(|cursor| self.take_day(cursor, cue)))
            .or_else(|| cursor.attempt(|cursor| self.take_clock(cursor, cue)))
            .or_else(|| cursor.attempt(|cursor| self.take_part_of_day(cursor)))
    }

    fn take_cycle(&mut self, cursor: &mut Cursor) -> Option<()> {
        let Some(known) = &mut self.when.cycle else {
            self.when.cycle = Some(Cycle::take(cursor, self.setting)?);
            return Some(());
        };
        if known.end.is_none()
            && let Some(end) = cursor.attempt(|cursor| cycle::end(cursor, self.setting))
        {
            known.end = Some(end);
        } else if known.every.unit == Unit::Month && known.days_of_month.is_empty() {
            known.days_of_month = cycle::day_list(cursor)
                .filter(|_| !cursor.at_class(Class::Month) && !cursor.ahead(1).at_class(Class::Month))?;
        } else {
            // `every two weeks on mondays`
            let more = Cycle::take(cursor, self.setting)
                .filter(|more| more.every.unit == Unit::Week && known.every.unit == Unit::Week)?;
            known.weekdays = known.weekdays.union(more.weekdays);
            known.every.count = known.every.count.max(more.every.count);
        }
        Some(())
    }

    /// `tonight`, `last night`, `this morning`.
    fn take_day_with_part(&mut self, cursor: &mut Cursor) -> Option<()> {
        let (days, part) = if cursor.word(&["tonight"]) {
            (0, PartOfDay::Night)
        } else {
            let which = cursor
                .value(Class::Which)
                .filter(|&which| which == Which::This || cursor.at_word(&["night", "evening"]))?;
            (Which::offset(which), cursor.value(Class::PartOfDay)?)
        };
        self.add_day(Day::from_today(Length::days(days)))?;
        self.when.part = Some(part);
        Some(())
    }

    fn take_day(&mut self, cursor: &mut Cursor, cue: Cue) -> Option<()> {
        // `flights for June 5 by friday` has two days.
        if self.when.has_day() && matches!(cue, Cue::By | Cue::For) {
            return None;
        }
        let start = *cursor;
        let follows_weekday = self.when.day.is_some_and(|day| day.bare_weekday().is_some());
        let is_supported = follows_weekday
            || (!self.is_empty
                && (self.when.has_clock() || self.when.repeats() || cursor.at_class(Class::Weekday)));
        // After a weekday, `3.30` and `3-4` are still times.
        let could_be_time = cursor.next_is(|token| token.shape == Shape::Number)
            && number::ordinal(&mut { *cursor }).is_none();
        let cue = if is_supported && cue == Cue::None && !could_be_time { Cue::On } else { cue };
        let day = relative::day(cursor, self.setting, cue)
            .or_else(|| day_after_weekday(cursor).filter(|_| follows_weekday))?;
        if cursor.is_inside_compound()
            && cursor.gap() == Gap::Touching
            && !cursor.at_word(&["t", APOSTROPHE_S])
            && !start.at_class(Class::Weekday)
        {
            return None;
        }
        self.add_day(day)?;
        if day.bare_weekday().is_some() {
            let mut listed = cursor.behind(1);
            let days = cycle::weekday_list(&mut listed).unwrap_or_default();
            let is_range = listed
                .since(cursor.behind(1))
                .iter()
                .skip(1)
                .any(|token| token.gap == Gap::Hyphen || token.spells(&["-", "to", "through"]));
            // In `gym mon, tue dentist` the second day starts another clause.
            let starts_another = listed.next_is(|token| token.is_content())
                && !listed.at_class(Class::PartOfDay)
                && !super::opens_day(listed)
                && cursor.at_word(&[",", "and"]);
            if days.len() > 1 && !is_range && !starts_another {
                self.when.weekdays = days[1..].to_vec();
                *cursor = listed;
            }
        }
        Some(())
    }

    fn add_day(&mut self, day: Day) -> Option<()> {
        self.when.day = Some(self.when.day.map_or(Some(day), |known| known.with(day))?);
        Some(())
    }

    fn take_clock(&mut self, cursor: &mut Cursor, cue: Cue) -> Option<()> {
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

    /// Whether the words around a bare number make it a time.
    fn admits(&self, clock: Clock, cue: Cue, is_range: bool, end: Cursor) -> bool {
        let topic = self.setting.topic;
        let mut rest = end;
        let names_part =
            self.when.part.is_some() || part_of_day(&mut rest).is_some() || end.at_word(&["tonight"]);
        rest = end;
        rest.word(&["on"]);
        let next_day = relative::day(&mut rest, self.setting, Cue::None);
        let day = self.when.day.or(next_day);
        let is_past = day.is_some_and(|day| {
            day.which == Some(Which::Last) || day.shift.is_some_and(|shift| shift.count < 0)
        });
        let is_today = day == Some(Day::from_today(Length::days(0)))
            || (names_part && day.is_none() && !end.at_word(&["in"]));
        let is_round = clock.minute % if topic == Topic::Outing && is_today { 15 } else { 5 } == 0;
        let before_noun = end.next_is(|token| token.is_content() && !token.is(Class::Verb))
            && next_day.is_none()
            && !names_part;
        let is_attended = matches!(topic, Topic::Appointment | Topic::Outing);
        let could_be_price = topic == Topic::Money
            || is_past
            || !is_round
            || (topic == Topic::Outing && is_today && clock.style == Style::Hour);
        let follows_day = !self.is_empty && (self.when.has_day() || self.when.repeats());
        match (cue, clock.style) {
            (Cue::At, Style::Packed) => {
                is_round
                    && topic != Topic::Money
                    && (clock.minute != 0 || clock.hour > 9 || clock.half.is_some() || is_attended)
            }
            (Cue::At, Style::Dotted) => topic != Topic::Money || is_round && day.is_some(),
            (Cue::At, _) => !(before_noun && clock.hour > 12) && !(end.after_word(&["one"]) && before_noun),
            (_, Style::Packed) => {
                follows_day
                    && !could_be_price
                    && (clock.half.is_some()
                        || (clock.minute != 0 && clock.hour != 20 && topic != Topic::Outing))
            }
            _ if names_part && (!could_be_price || clock.style == Style::Spaced || end.at_word(&["in"])) => {
                true
            }
            (Cue::By | Cue::Around, _) => {
                !before_noun
                    && (topic != Topic::Money || cue == Cue::By)
                    && is_round
                    && (clock.hour <= 12 || clock.minute != 0)
            }
            (_, Style::Spaced) => {
                topic != Topic::Money
                    && (is_round || day.is_some())
                    && (day.is_some()
                        || cue != Cue::None
                        || topic == Topic::Appointment
                        || clock.minute < 0
                        || (topic == Topic::Other && end.previous_is(|last| last.shape == Shape::Number)))
            }
            (Cue::From | Cue::For, _) if is_range || is_attended && cue == Cue::From => {
                !could_be_price && !before_noun
            }
            (Cue::For, Style::Hour) => false,
            _ if could_be_price
                || (clock.style == Style::Hour
                    && (before_noun || clock.hour > 12 || clock.hour == 0)
                    && !is_range) =>
            {
                false
            }
            _ => {
                follows_day
                    || (next_day.is_some() && (is_attended || is_range || clock.style == Style::Dotted))
                    || (is_range && is_attended && !before_noun)
            }
        }
    }

    fn take_part_of_day(&mut self, cursor: &mut Cursor) -> Option<()> {
        let is_introduced = cursor.at_word(&["in"]) || cursor.after_word(&["at", "by"]);
        let part = part_of_day(cursor).filter(|_| self.when.part.is_none())?;
        let leads_to_time = cursor.at_word(&["at"]) && Clock::take(&mut cursor.ahead(1)).is_some()
            || cursor.at_word(&["of"]) && cursor.ahead(1).at_class(Class::Month);
        (!self.is_empty || is_introduced || leads_to_time).then(|| self.when.part = Some(part))
    }

    /// The `to friday` of `from monday to friday`.
    fn take_range_end(&mut self, cursor: &mut Cursor) -> Option<()> {
        let is_between = self.when.cue == Cue::From && cursor.word(&["and"]);
        let is_range =
            is_between || cursor.gap() == Gap::Hyphen || cursor.word(&["-", "to", "through", "until"]);
        let first = self.when.day.filter(|_| is_range && self.when.last_day.is_none())?;
        let last = relative::day(cursor, self.setting, Cue::On).filter(|&last| {
            first.with(last).is_none()
                || !cursor.behind(2).at_word(&["-"])
                    && first.bare_weekday().is_none()
                    && last.bare_weekday().is_none()
        })?;
        self.when.last_day = Some(last);
        Some(())
    }
}

fn part_of_day(cursor: &mut Cursor) -> Option<PartOfDay> {
    cursor.attempt(|cursor| {
        if cursor.word(&["in"]) {
            cursor.word(&["the"]);
        } else if cursor.ahead(1).at_word(&["night"]) {
            cursor.word(&["at"]);
        }
        cursor.word(&["early", "late", "mid"]);
        cursor.value(Class::PartOfDay)
    })
}

/// The `-4pm` of `2-4pm`.
fn range_end(cursor: &mut Cursor, start: Cursor) -> Option<Clock> {
    let is_between = start.after_word(&["between"]) && cursor.word(&["and"]);
    (is_between || cursor.gap() == Gap::Hyphen || cursor.word(&["-", "to", "until"])).then_some(())?;
    Clock::take(cursor).filter(|last| last.style == Style::Plain || !clock::is_counting(*cursor))
}

/// The `26` of `friday 26`, which is too late to be an hour.
fn day_after_weekday(cursor: &mut Cursor) -> Option<Day> {
    let has_article = cursor.word(&["the"]);
    let day = number::ordinal(cursor).or_else(|| {
        cursor.take(|token| token.digits(2)).filter(|_| has_article || cursor.at_word(&["at"]))
    })?;
    (1..=31).contains(&day).then(|| Anchor::Date(Date::any_month(DayOfMonth::Numbered(day))).into())
}
