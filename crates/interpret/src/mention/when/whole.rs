//! Reads words that are known to be a day or a time, and passes over none that matter.

use std::ops::Range;

use super::{Cue, Setting, When, cue_before, when};
use crate::token::{Cursor, Shape, Token};
use crate::vocabulary::Class;

/// Some word that gives a day or a time was left over.
#[derive(Debug)]
pub struct Unread;

/// What the tokens in `words` say together. Vague words such as `soon` say nothing. `is_day` prefers a day to a
/// time, where digits could be either.
pub fn all_of(
    tokens: &[Token],
    words: Range<usize>,
    setting: Setting,
    is_day: bool,
) -> Result<Option<When>, Unread> {
    // Of what stands around the words, only one such as `between` bears on them.
    let has_cue = cue_before(Cursor::new(tokens).ahead(words.start)) != Cue::None;
    let mut cursor =
        Cursor::new(&tokens[words.start - usize::from(has_cue)..words.end]).ahead(has_cue.into());
    let mut all: Option<When> = None;
    while let Some(token) = cursor.peek() {
        // `Sat Jun 27 21:04:11 2026`
        if let Some((all, year)) =
            all.as_mut().zip(token.digits(4).filter(|year| (1900..2100).contains(year)))
            && all.put_in_year(year)
        {
            cursor = cursor.ahead(1);
            continue;
        }
        let usual = if is_day && all.is_none() { [Cue::On, Cue::At] } else { [Cue::At, Cue::On] };
        let cues = Some(cue_before(cursor))
            .filter(|cue| !matches!(cue, Cue::None | Cue::For))
            .into_iter()
            .chain(usual);
        let readings = cues.filter_map(|cue| {
            let mut end = cursor;
            when(&mut end, setting, cue).map(|said| (said, end))
        });
        let longest =
            readings.reduce(|best, other| if other.1.position() > best.1.position() { other } else { best });
        match (longest, &mut all) {
            (Some((said, end)), Some(all)) => {
                cursor = Some(end).filter(|_| all.absorb(&said)).ok_or(Unread)?
            }
            (Some((said, end)), None) => (all, cursor) = (Some(said), end),
            (None, _) if cursor.phrase(&["all", "day"]) => {}
            (None, _) if matters(token) => return Err(Unread),
            (None, _) => cursor = cursor.ahead(1),
        }
    }
    Ok(all)
}

fn matters(token: &Token) -> bool {
    use Class::*;
    token.shape == Shape::Number
        || token.is_any(&[Weekday, Month, NamedDay, Period, Frequency, Cardinal, Ordinal, NamedTime])
        || token.spells(&["every", "except", "not"])
}
