//! Weeks, months and years, and their edges: `next week`, `in March`, `end of the month`.

use chrono::Weekday;
use strum::EnumString;

use super::calendar::{Date, DayOfMonth, Part};
use super::day::{Anchor, Day, Which};
use super::length::{Length, Unit};
use super::relative::which;
use super::{Cue, Setting, date};
use crate::token::{Cursor, Shape};
use crate::vocabulary::{Class, Form};

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
enum Edge {
    Start,
    Middle,
    End,
}

/// `end of the month`, `mid March`, `early next week`.
pub(super) fn edge(cursor: &mut Cursor) -> Option<Day> {
    cursor.word(&["the"]);
    // `month end`
    if cursor.ahead(1).at_word(&["end"]) && cursor.word(&["month", "year"]) {
        let month = if cursor.after_word(&["year"]) {
            Date::in_month(12, DayOfMonth::Last)
        } else {
            Date::any_month(DayOfMonth::Last)
        };
        let describes = cursor.ahead(1).next_is(|noun| noun.is_content());
        cursor.word(&["end"]);
        return (!describes).then(|| month.into());
    }
    // In `start February 10` it is a verb.
    let needs_of =
        cursor.at_word(&["start", "beginning"]) && cursor.ahead(2).next_is(|day| day.digits(2).is_some());
    let edge = cursor.value(Class::Edge).filter(|_| !needs_of)?;
    let is_of = cursor.word(&["of"]) || (edge != Edge::Start && cursor.at_word(&["month"]));
    let is_bare_period = cursor.at_class(Class::Period) || cursor.at_word(&["the"]);
    let stretch = whole_stretch(cursor).filter(|_| is_of || !is_bare_period)?;
    let anchor = match (stretch.anchor, edge) {
        (Anchor::InWeek(Weekday::Mon, weeks), Edge::Middle) => Anchor::InWeek(Weekday::Wed, weeks),
        (Anchor::InWeek(Weekday::Mon, weeks), Edge::End) => Anchor::InWeek(Weekday::Fri, weeks),
        (Anchor::Date(year @ Date { year: Part::Offset(_), .. }), Edge::End) => {
            Anchor::Date(Date { month: Part::Given(12), day: DayOfMonth::Last, ..year })
        }
        (Anchor::Date(year @ Date { year: Part::Offset(_), .. }), Edge::Middle) => {
            Anchor::Date(Date { month: Part::Given(7), ..year })
        }
        (Anchor::Date(month), _) => {
            let day = match edge {
                Edge::Start => DayOfMonth::Numbered(1),
                Edge::Middle => DayOfMonth::Numbered(15),
                Edge::End => DayOfMonth::Last,
            };
            // `the start of the month` is the next one to come.
            Anchor::Date(if is_bare_period && month.month == Part::Offset(0) {
                Date::any_month(day)
            } else {
                Date { day, ..month }
            })
        }
        (anchor, _) => anchor,
    };
    Some(Day { anchor, is_stretch: false, ..stretch })
}

/// `next week`, `this weekend`, `in March`.
pub(super) fn stretch(cursor: &mut Cursor, setting: Setting, cue: Cue) -> Option<Day> {
    let start = *cursor;
    let is_in = cursor.word(&["in", "during", "over"]);
    let is_pointed_at = which(&mut { *cursor }).is_some();
    let is_month = cursor.at_class(Class::Month);
    let stretch = whole_stretch(cursor)?;
    if let Anchor::InWeek(weekday, 0) = stretch.anchor
        && !is_pointed_at
        && cursor.phrase(&["after", "next"])
    {
        return Some(Day { anchor: Anchor::InWeek(weekday, 2), ..stretch });
    }
    let is_weekend = cursor.after_word(&["weekend"]);
    let has_year = matches!(stretch.anchor, Anchor::Date(Date { year: Part::Given(_), .. }));
    let is_cued = is_in
        || setting.is_expected
        || matches!(cue, Cue::By | Cue::From)
        || (is_weekend && (cue != Cue::None || start.previous_is(|token| token.is_content())));
    let describes = !is_pointed_at && cursor.next_is(|token| token.is_content());
    (is_pointed_at || has_year || ((is_month || is_weekend) && is_cued && !describes)).then_some(stretch)
}

pub fn whole_stretch(cursor: &mut Cursor) -> Option<Day> {
    let which = which(cursor);
    if which.is_none() {
        cursor.word(&["the"]);
    }
    let offset = which.map_or(0, Which::offset);
    let first = DayOfMonth::Numbered(1);
    let (anchor, which) = if let Some(month) = cursor.value(Class::Month) {
        let is_verb = cursor.after_word(&["may"])
            && which == Some(Which::This)
            && cursor.next_is(|token| token.shape == Shape::Word && !token.is(Class::Preposition));
        let year = cursor.attempt(date::year).map_or(Part::Unsaid, |year| Part::Given(year.cast_signed()));
        (!is_verb).then_some((Anchor::Date(Date { year, ..Date::in_month(month, first) }), which))?
    } else if cursor.word(&["weekend"]) {
        (Anchor::InWeek(Weekday::Sat, if which == Some(Which::Coming) { 0 } else { offset }), None)
    } else {
        let is_plural = cursor.next_is(|token| token.form == Form::WithS);
        let period: Length = cursor.value(Class::Period).filter(|_| !is_plural)?;
        let anchor = match (period.count, period.unit) {
            (1, Unit::Week) => Anchor::InWeek(Weekday::Mon, offset),
            (1, Unit::Month) => Anchor::Date(Date { month: Part::Offset(offset), ..Date::any_month(first) }),
            (1, Unit::Year) => Anchor::Date(Date { year: Part::Offset(offset), ..Date::in_month(1, first) }),
            _ => return None,
        };
        (anchor, None)
    };
    Some(Day { which, is_stretch: true, ..anchor.into() })
}
