//! One form field as typed. Nothing is passed over here: the whole text is one value, or there is none.

use chrono::NaiveDate;
use qilife_domain::{ClockTime, Money, Repeat, Tz, When, zone};

use crate::Context;
pub use crate::mention::when::Lean;
use crate::mention::when::{Cue, Setting, TimeDoubt, Zone};
use crate::mention::{money, when};
use crate::token::{Cursor, tokenize};
use crate::vocabulary::Class;

/// On the owner's clock.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TypedWhen {
    /// `None` when only a time was typed.
    pub date: Option<NaiveDate>,
    pub time: Option<ClockTime>,
    pub rrule: Option<Repeat>,
    /// With its end and zone, and with the day or time that was left out filled in as a capture's would be.
    pub placed: Option<When>,
}

/// `fri 3pm`, `2026-03-13`, `2-4pm EST`, `every tuesday`, or an RFC 5545 rule as it stands.
pub fn when(text: &str, context: &Context, lean: Lean) -> Option<TypedWhen> {
    if let Ok(rrule) = text.parse() {
        return Some(TypedWhen { date: None, time: None, rrule: Some(rrule), placed: None });
    }
    let setting = Setting::expected(context.locale);
    let said = [Cue::At, Cue::On].into_iter().find_map(|cue| {
        whole(text, |cursor| {
            cursor.skip(Class::Cue);
            when::when(cursor, setting, cue)
        })
    })?;
    let moment = said.place_at(context.instant, lean, None);
    let placed = moment.when(context.zone())?.seen_from(context.zone());
    let names_day = said.has_day() || said.repeats();
    let is_sure = moment.doubt.is_none() && matches!(moment.time_doubt, None | Some(TimeDoubt::NoStart));
    (is_sure && (names_day || moment.time.is_some())).then(|| TypedWhen {
        date: names_day.then_some(placed.date),
        time: placed.time.filter(|_| !moment.is_time_assumed),
        rrule: moment.rrule,
        placed: Some(placed),
    })
}

/// `America/New_York`, `New York`, `EST`, `UTC+2`. Nothing for a name that could be several.
pub fn zone(text: &str, context: &Context) -> Option<Tz> {
    let name = text.trim();
    let meanings = whole(name, Zone::take).map(|zone| zone.meanings(context.instant));
    match meanings.as_deref() {
        Some(&[only]) => Some(only),
        _ => zone::of_city(name).or_else(|| zone::named(name)),
    }
}

/// `12,50`, `€12`, `12 EUR`. A bare number is in the home currency.
pub fn money(text: &str, context: &Context) -> Option<Money> {
    whole(text, |cursor| money::typed(cursor, context))
}

/// `45 min`, `2 hours`, `an hour and a half`. A bare number is minutes.
pub fn minutes(text: &str) -> Option<u32> {
    text.trim()
        .parse()
        .ok()
        .filter(|&minutes| minutes > 0)
        .or_else(|| whole(text, when::Length::take)?.minutes())
}

/// One lead time, or several between commas.
pub fn leads(text: &str) -> Option<Vec<u32>> {
    lead(text)
        .map(|only| vec![only])
        .or_else(|| text.split(',').flat_map(|part| part.split(" and ")).map(lead).collect())
}

/// `30 min`, `2 days`, `6 weeks before`, in minutes.
fn lead(text: &str) -> Option<u32> {
    let length = |cursor: &mut Cursor| {
        let length = when::Length::take(cursor)?;
        cursor.word(&["before", "ahead", "early", "earlier"]);
        length.lead()
    };
    minutes(text).or_else(|| whole(text, length))
}

fn whole<T>(text: &str, rule: impl FnOnce(&mut Cursor) -> Option<T>) -> Option<T> {
    let tokens = tokenize(text.trim(), &[]);
    let mut cursor = Cursor::new(&tokens);
    rule(&mut cursor).filter(|_| cursor.peek().is_none())
}
