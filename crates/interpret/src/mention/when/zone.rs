//! The zone after a time: `EST`, `UTC+2`, `Tokyo time`, `Europe/Paris`.

use chrono::{DateTime, Datelike};
use qilife_domain::{Tz, zone};

use crate::token::{Case, Cursor, Gap, Shape};
use crate::vocabulary::Class;

/// `Ho Chi Minh`
const MOST_WORDS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    /// A word of the vocabulary, and the zones listed for it.
    Listed(&'static str, &'static str),
    Exact(Tz),
    /// In minutes ahead of UTC.
    Offset(i32),
    /// `in Los Angeles`, which may only say where, or be another town of that name. The words stay in the title.
    Place(Tz),
    /// `her time`, `Boston time`. The words stay in the title.
    Unknown,
}

impl Zone {
    pub fn take(cursor: &mut Cursor) -> Option<Self> {
        let bracketed = |cursor: &mut Cursor| {
            cursor.expect(&["("])?;
            known(cursor).filter(|_| cursor.word(&[")"]))
        };
        let is_unknown = cursor.ahead(1).next_is(|time| time.spells(&["time"]) && time.case == Case::Lower)
            && cursor.next_is(|whose| {
                whose.spells(&["her", "his", "their"])
                    || (whose.case != Case::Lower && !whose.spells(&["my", "local"]))
            });
        cursor
            .attempt(known)
            .or_else(|| cursor.attempt(bracketed))
            .or(is_unknown.then_some(Self::Unknown))
            .or_else(|| place(*cursor).map(Self::Place))
    }

    /// Whether the words can be nothing but a zone.
    pub fn is_stated(self) -> bool {
        !matches!(self, Self::Place(_) | Self::Unknown)
    }

    /// A place where the clocks show the owner's time changes nothing.
    pub fn matters(self, now: DateTime<Tz>) -> bool {
        !matches!(self, Self::Place(zone) if now.with_timezone(&zone).naive_local() == now.naive_local())
    }

    /// What it can mean to someone who writes it at `now`, the likeliest first.
    pub fn meanings(self, now: DateTime<Tz>) -> Vec<Tz> {
        let here = now.timezone();
        match self {
            // The owner's own clock goes by this name.
            Self::Listed(word, _) if now.format("%Z").to_string().eq_ignore_ascii_case(word) => vec![here],
            Self::Listed(_, names) => {
                let mut zones: Vec<Tz> = names.split(' ').filter_map(|name| name.parse().ok()).collect();
                let region = |zone: &Tz| zone.name().split('/').next();
                if zones.contains(&here) {
                    zones = vec![here];
                } else if zones.first().is_some_and(|first| region(first) == region(&here)) {
                    zones.truncate(1);
                }
                zones
            }
            Self::Exact(zone) => vec![zone],
            Self::Place(zone) => vec![zone, here],
            Self::Offset(minutes) => zone::of_offset(minutes, now.year()).into_iter().collect(),
            Self::Unknown => Vec::new(),
        }
    }
}

fn known(cursor: &mut Cursor) -> Option<Zone> {
    let Some(entry) = cursor.entry(Class::Zone) else {
        let by_words = cursor.attempt(american);
        return by_words
            .or_else(|| cursor.attempt(by_full_name).or_else(|| cursor.attempt(by_city)).map(Zone::Exact));
    };
    let offset = (entry.value == "UTC").then(|| cursor.attempt(offset)).flatten();
    cursor.word(&["time"]);
    Some(offset.map_or(Zone::Listed(entry.first, entry.value), Zone::Offset))
}

/// `eastern` alone, and `pacific standard time`.
fn american(cursor: &mut Cursor) -> Option<Zone> {
    let is_coast = cursor.at_word(&["eastern", "pacific"]);
    let entry = cursor.take(|token| token.entries(Class::Zone).find(|entry| entry.rest == "time"))?;
    let is_spelled_out = cursor.word(&["standard", "daylight"]) && cursor.word(&["time"]);
    let stands_alone = is_coast && !cursor.next_is(|next| next.is_content() && !super::opens_day(*cursor));
    (is_spelled_out || stands_alone).then_some(Zone::Listed(entry.first, entry.value))
}

/// The `+5:30` of `UTC+5:30`, but not the `-11am` of `9am UTC-11am`.
fn offset(cursor: &mut Cursor) -> Option<i32> {
    let sign = if cursor.gap() == Gap::Hyphen { -1 } else { cursor.expect(&["+"]).map(|()| 1)? };
    let digits = cursor.take(|token| (token.shape == Shape::Number).then_some(token.word.as_str()))?;
    let packed = || digits.split_at_checked(2).filter(|_| digits.len() == 4);
    let (hours, minutes) = digits.split_once(':').or_else(packed).unwrap_or((digits, "0"));
    let (hours, minutes) = (hours.parse::<u8>().ok()?, minutes.parse::<u8>().ok()?);
    let is_offset =
        hours <= 14 && minutes < 60 && !cursor.at_word(&["am", "pm"]) && !cursor.at_class(Class::Zone);
    is_offset.then_some(sign * (i32::from(hours) * 60 + i32::from(minutes)))
}

fn by_full_name(cursor: &mut Cursor) -> Option<Tz> {
    let mut name = cursor.take(|region| Some(format!("{}/", region.word)))?;
    (cursor.gap() == Gap::Slash).then_some(())?;
    for _ in 0..2 * MOST_WORDS {
        name += cursor.take(|token| Some(token.word.as_str()))?;
        if let Some(zone) = zone::named(&name) {
            return Some(zone);
        }
    }
    None
}

fn by_city(cursor: &mut Cursor) -> Option<Tz> {
    let (start, count) = (*cursor, (1..=MOST_WORDS).find(|&words| cursor.ahead(words).at_word(&["time"]))?);
    *cursor = start.ahead(count + 1);
    city(start, count)
}

fn place(mut cursor: Cursor) -> Option<Tz> {
    cursor.expect(&["in"]).filter(|()| cursor.next_is(|name| name.is_content()))?;
    (1..=MOST_WORDS).rev().find_map(|count| city(cursor, count))
}

fn city(start: Cursor, count: usize) -> Option<Tz> {
    let words: Vec<_> = start.ahead(count).since(start).iter().map(|token| token.word.as_str()).collect();
    zone::of_city(&words.join(" "))
}
