//! Who a paper is from, and its days.

use std::ops::Range;

use chrono::{Datelike, NaiveDate};
use qilife_domain::TextRow;

use super::words::{Word, Words};

/// How each month's name starts in English, German, Dutch, French, Spanish and Italian.
const MONTHS: [&str; 12] = [
    "jan ene gen",
    "feb fev",
    "mar mrt maa",
    "apr avr abr",
    "may mai mei mag",
    "jun juin giu",
    "jul juil lug",
    "aug aou ago",
    "sep set",
    "oct okt ott",
    "nov",
    "dec dez dic",
];
const ROWS_OF_HEADING: usize = 8;

pub struct Day {
    pub row: usize,
    /// Of its column, in the row's text.
    pub bytes: Range<usize>,
    pub date: NaiveDate,
    /// With the day and the month the other way round.
    pub other: Option<NaiveDate>,
    pub label: Words,
}

pub fn shop(rows: &[TextRow]) -> Option<String> {
    let names = |row: &TextRow| {
        // Wide letters can leave gaps that look like columns.
        let is_one = !row.text.contains(|letter: char| letter.is_ascii_digit() || letter == ':');
        let text = if is_one { row.text.replace('\t', " ") } else { row.text.clone() };
        Vec::from_iter(text.split('\t').filter(|_| !row.is_faint).filter_map(name))
    };
    let is_firm = |name: &String| Words::of(name).has(Word::Firm) && name.contains(' ');
    let among = |count| rows.iter().take(count).flat_map(names);
    among(ROWS_OF_HEADING)
        .find(is_firm)
        .or_else(|| among(ROWS_OF_HEADING - 3).next())
        .or_else(|| among(rows.len()).find(is_firm))
}

/// Without the registration number, the address or the word `Invoice` that may follow it.
fn name(cell: &str) -> Option<String> {
    let marks = cell.match_indices(['(', '|']).map(|(at, _)| at).chain(cell.find(" - "));
    let end = marks.filter(|&at| at > 3 && cell[at..].contains(|own: char| own.is_ascii_digit())).max();
    let mut words: Vec<_> = cell[..end.unwrap_or(cell.len())].split_whitespace().collect();
    if words.len() > 2 {
        words.pop_if(|last| Words::of(last).has(Word::NoName));
    }
    let name = words.join(" ").trim_matches([' ', '*', '-', ',']).to_owned();
    let letters = name.chars().filter(|letter| letter.is_alphabetic()).count();
    let is_name = (4..80).contains(&letters) || (letters == 3 && name.is_ascii());
    (is_name
        && 2 * letters > name.chars().count()
        && !name.contains(':')
        && !Words::of(&name).has(Word::NoName))
    .then_some(name)
}

pub fn days(rows: &[TextRow], is_month_first: bool) -> Vec<Day> {
    let mut days = Vec::new();
    for (row, own) in rows.iter().enumerate() {
        let (mut cells, whole) = (Vec::from_iter(own.text.split('\t')), own.text.replace('\t', " "));
        // Wide letters can leave a gap inside a date.
        if cells.iter().all(|cell| date_in(cell, is_month_first).is_none()) && cells.len() < 4 {
            cells = vec![&whole];
        }
        for (column, cell) in cells.iter().enumerate() {
            let Some((date, other)) = date_in(cell, is_month_first) else { continue };
            // Its label is before it in its cell, in the cell to its left, or above it.
            let left = column
                .checked_sub(1)
                .map(|at| cells[at])
                .filter(|left| !left.contains(|own: char| own.is_ascii_digit()));
            let above = row.checked_sub(1).and_then(|at| rows[at].text.split('\t').nth(column));
            let own = cell
                .split(|own: char| own.is_ascii_digit())
                .next()
                .filter(|own| own.contains(char::is_alphabetic) && month(own.trim()).is_none());
            let start = cells[..column].iter().map(|cell| cell.len() + 1).sum();
            days.push(Day {
                row,
                bytes: start..start + cell.len(),
                date,
                other,
                label: Words::of(own.or(left).or(above).unwrap_or_default()),
            });
        }
    }
    days
}

fn date_in(cell: &str, is_month_first: bool) -> Option<(NaiveDate, Option<NaiveDate>)> {
    let letters: Vec<_> = cell.chars().collect();
    let kind = |letter: &char| (letter.is_ascii_digit(), letter.is_alphabetic());
    let runs: Vec<String> =
        letters.chunk_by(|one, other| kind(one) == kind(other)).map(String::from_iter).collect();
    let is_word = |run: &&String| {
        run.starts_with(char::is_alphanumeric) && !["st", "nd", "rd", "th"].contains(&run.as_str())
    };
    (0..runs.len()).filter(|&at| is_word(&&runs[at])).find_map(|at| {
        let [first, second, third] =
            Vec::from_iter(runs[at..].iter().filter(is_word).take(3)).try_into().ok()?;
        let small = |run: &str| run.parse::<u32>().ok().filter(|_| run.len() <= 2);
        let on = |year: &str, month, day| {
            // A time may follow with no space.
            (year.len() != 4 || year.starts_with("20")).then_some(())?;
            let year = year
                .get(..4)
                .filter(|own| own.starts_with("20"))
                .map_or(year.get(..2)?.parse().map(|own: i32| own + 2000), str::parse);
            NaiveDate::from_ymd_opt(year.ok()?, month, day).filter(|date| date.year() < 2080)
        };
        if let Some(month) = month(second) {
            return Some((on(third, month, small(first)?)?, None));
        } else if let Some(month) = month(first) {
            return Some((on(third, month, small(second)?).filter(|_| third.len() == 4)?, None));
        }
        let [one, other] = [1, 3].map(|ahead| runs.get(at + ahead).map_or("", |mark| mark.trim()));
        let goes_on = |mark: Option<usize>| mark.and_then(|at| runs.get(at)).is_some_and(|mark| mark == one);
        (one == other
            && ["/", "-", "."].contains(&one)
            && !goes_on(at.checked_sub(1))
            && !goes_on(Some(at + 5)))
        .then_some(())?;
        if first.len() == 4 {
            return Some((
                on(first, small(second)?, small(third)?).filter(|_| first.starts_with("20"))?,
                None,
            ));
        }
        let (first, second) = (small(first)?, small(second)?);
        let mut both = [on(third, second, first), on(third, first, second)];
        both.rotate_left(usize::from(is_month_first && one != "."));
        let mut both = both.into_iter().flatten();
        let date = both.next()?;
        Some((date, both.next().filter(|&other| other != date && one != ".")))
    })
}

fn month(word: &str) -> Option<u32> {
    let word = qilife_domain::folded(word);
    let is_it = |starts: &&str| word.len() < 11 && starts.split(' ').any(|start| word.starts_with(start));
    MONTHS.iter().position(is_it).map(|at| at as u32 + 1)
}
