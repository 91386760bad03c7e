//! Gathers a day, a time, a part of the day and a repeat, in whatever order they come, into one phrase.

use super::calendar::{Date, DayOfMonth};
use super::clock::{Clock, PartOfDay, Style};
use super::cycle::{self, Cycle};
use super::day::{Anchor, Day, Which};
use super::length::{Length, Unit};
use super::{Cue, Setting, When, Zone, name, relative};
use crate::mention::retraction::retraction;
use crate::number;
use crate::token::{APOSTROPHE_S, Cursor, Gap, Shape, Token};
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
            .or_else(|| cursor.attempt(|cursor| phrase.take_more_times(cursor)))
            .or_else(|| cursor.attempt(|cursor| phrase.take_zone(cursor)))
            .or_else(|| phrase.take_linked_part(cursor))
            .or_else(|| cursor.attempt(|cursor| phrase.take_correction(cursor)))
            .is_none()
        {
            break;
        }
    }
    let mut when = phrase.when;
    when.starts_then = start.after_word(&["starting", "beginning"])
        || cursor.since(start).iter().any(|word| {
            word.has_stem(&["start", "begin"]) || word.spells(&["starting", "from", "first", "next"])
        });
    when.is_abroad =
        !setting.is_american && Cursor::each(cursor.since(start)).any(|at| at.at_class(Class::AmericanDate));
    if let Some(cycle) = &mut when.cycle {
        cycle.end = cycle.end.or(when.last_day.take().map(cycle::End::Until));
        let stretch = when.day.filter(|day| day.is_stretch).and_then(|_| stretch_within(start, *cursor));
        let is_shorter = |&unit: &Unit| {
            ![Unit::Year, Unit::Month, unit].contains(&cycle.every.unit) || cycle.weekdays.len() > 1
        };
        cycle.end = cycle.end.or(stretch.filter(is_shorter).map(cycle::End::With));
    }
    if describes_something(start, *cursor, &when) {
        when.cue = Cue::Topic;
    }
    (!name::is_name(start, *cursor, &when)).then_some(when)
}

/// The week or month that a repeat is said to be in, and not to begin in.
fn stretch_within(start: Cursor, end: Cursor) -> Option<Unit> {
    let words = end.since(start);
    let begins =
        |word: &Token| word.has_stem(&["start", "begin"]) || word.spells(&["starting", "from", "after"]);
    let unit = |pair: &[Token]| match pair[1].word.as_str() {
        "week" if pair[0].is(Class::Which) => Some(Unit::Week),
        "month" if pair[0].is(Class::Which) => Some(Unit::Month),
        _ => pair[1].is(Class::Month).then_some(Unit::Month),
    };
    words.windows(2).find_map(unit).filter(|_| !words.iter().chain(start.previous()).any(begins))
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

pub(super) struct Phrase {
    pub when: When,
    pub setting: Setting,
    pub is_empty: bool,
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
            // `Sat. the 21st`
            if rest.gap() == Gap::Touching && rest.after_any(&[Class::AlsoAWord]) && rest.word(&["."]) {
                continue;
            }
            // `every friday, first one on 13 February`
            if self.when.repeats() && rest.skip(Class::FirstTime) {
                cue = Cue::On;
                continue;
            }
            match rest.value(Class::Cue) {
                Some(next) => cue = next,
                None => rest.expect(&[",", "-", "of", "in", "(", ")", "t"])?,
            }
        }
        None
    }

    /// The `eleven` of `saturday at ten no wait eleven`.
    fn take_correction(&mut self, cursor: &mut Cursor) -> Option<()> {
        retraction(cursor)?;
        cursor.skip(Class::Cue);
        let mut meant = Self { when: When::default(), ..*self };
        meant.take_part(cursor, if self.when.has_clock() { Cue::At } else { Cue::On })?;
        meant.is_empty = false;
        meant.take_linked_part(cursor);
        self.when.day = meant.when.day.or(self.when.day);
        self.when.clock = meant.when.clock.or(self.when.clock);
        Some(())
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
        if cursor.skip(Class::AfterDone) {
            known.after_done = true;
        } else if known.end.is_none()
            && let Some(end) = cursor.attempt(|cursor| cycle::end(cursor, self.setting, known))
        {
            known.end = Some(end);
        } else if known.is_within_day() && self.when.last_clock.is_none() && cursor.word(&["until"]) {
            self.when.last_clock = Some(Clock::take(cursor)?);
        } else if known.every.unit == Unit::Month && known.days_of_month.is_empty() {
            known.days_of_month = cycle::day_list(cursor)
                .filter(|_| !cursor.at_class(Class::Month) && !cursor.ahead(1).at_class(Class::Month))?;
        } else {
            *known = known.with(&Cycle::take(cursor, self.setting)?)?;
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
        let is_start = cursor.after_word(&["starting", "beginning", "starts"]) && !self.when.repeats();
        if self.when.has_day() && (is_start || matches!(cue, Cue::By | Cue::For)) {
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
        // The end of `tomorrow EOD` is no second day.
        if self.when.has_day()
            && cursor
                .attempt(|cursor| {
                    cursor.entry(Class::NamedDay).filter(|day| day.value == "0" && day.first != "today")
                })
                .is_some()
        {
            return Some(());
        }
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
                self.when.is_either = listed.since(*cursor).iter().any(|token| token.spells(&["or"]));
                *cursor = listed;
            }
        }
        Some(())
    }

    fn add_day(&mut self, day: Day) -> Option<()> {
        self.when.day = Some(self.when.day.map_or(Some(day), |known| known.with(day))?);
        Some(())
    }

    fn take_part_of_day(&mut self, cursor: &mut Cursor) -> Option<()> {
        let is_introduced = cursor.at_word(&["in"]) || cursor.after_word(&["at", "by"]);
        let part = part_of_day(cursor).filter(|_| self.when.part.is_none())?;
        let leads_to_time = cursor.at_word(&["at"]) && Clock::take(&mut cursor.ahead(1)).is_some()
            || cursor.at_word(&["of"]) && cursor.ahead(1).at_class(Class::Month);
        (!self.is_empty || is_introduced || leads_to_time || self.setting.is_expected)
            .then(|| self.when.part = Some(part))
    }

    /// The `to friday` of `from monday to friday`.
    fn take_range_end(&mut self, cursor: &mut Cursor) -> Option<()> {
        let is_between = self.when.cue == Cue::From && cursor.word(&["and"]);
        let is_range =
            is_between || cursor.gap() == Gap::Hyphen || cursor.word(&["-", "to", "through", "until"]);
        let first = self.when.day.filter(|_| is_range && self.when.last_day.is_none())?;
        let last = relative::day(cursor, self.setting, Cue::On).filter(|&last| {
            first.with(last).is_none()
                || first.weekday.is_some()
                || !cursor.behind(2).at_word(&["-"])
                    && first.bare_weekday().is_none()
                    && last.bare_weekday().is_none()
        })?;
        // `Thu, Oct 22 - Sun, Oct 25`
        let dated = cursor.attempt(|cursor| {
            cursor.word(&[","]);
            last.bare_weekday()
                .and(relative::day(cursor, self.setting, Cue::None))
                .and_then(|date| last.with(date))
        });
        self.when.last_day = Some(dated.unwrap_or(last));
        if self.when.has_clock() && self.when.last_clock.is_none() {
            self.when.last_clock = cursor.attempt(|cursor| {
                cursor.word(&["at"]);
                plain_clock(cursor)
            });
        }
        Some(())
    }

    /// The `and 8pm` of `daily at 8am and 8pm`. Only a repeat can hold several times.
    fn take_more_times(&mut self, cursor: &mut Cursor) -> Option<()> {
        let one = |cursor: &mut Cursor| {
            let has_comma = cursor.word(&[","]);
            (cursor.word(&["and", "&"]) || has_comma).then_some(())?;
            cursor.word(&["at"]);
            plain_clock(cursor)
        };
        (self.when.has_clock() && !self.when.is_range()).then_some(())?;
        let more: Vec<_> = std::iter::from_fn(|| cursor.attempt(one)).take(MOST_PARTS).collect();
        // In `gym daily at 7am, 9am dentist` the second time starts another clause.
        let is_of_repeat = match &self.when.cycle {
            Some(cycle) => !cycle.is_within_day() && !cursor.next_is(|next| next.is_content()),
            None => Cycle::take(&mut { *cursor }, self.setting).is_some_and(|cycle| !cycle.is_within_day()),
        };
        (!more.is_empty() && is_of_repeat).then(|| self.when.more_clocks.extend(more))
    }

    /// The `EST` of `3pm tomorrow EST`.
    fn take_zone(&mut self, cursor: &mut Cursor) -> Option<()> {
        let clock = self.when.clock.as_mut().filter(|clock| clock.zone.is_none())?;
        clock.zone = Some(Zone::take(cursor)?);
        Some(())
    }
}

fn plain_clock(cursor: &mut Cursor) -> Option<Clock> {
    Clock::take(cursor).filter(|clock| clock.style == Style::Plain)
}

pub(super) fn part_of_day(cursor: &mut Cursor) -> Option<PartOfDay> {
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

/// The `26` of `friday 26`, which is too late to be an hour.
fn day_after_weekday(cursor: &mut Cursor) -> Option<Day> {
    let has_article = cursor.word(&["the"]);
    let day = number::ordinal(cursor).or_else(|| {
        cursor.take(|token| token.digits(2)).filter(|_| has_article || cursor.at_word(&["at"]))
    })?;
    (1..=31).contains(&day).then(|| Anchor::Date(Date::any_month(DayOfMonth::Numbered(day))).into())
}
