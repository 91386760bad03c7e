//! A table's lines as entries. Every line is a row, a heading, or skipped with its reason.

use std::borrow::Borrow;
use std::ops::Range;

use super::super::entry::{Booking, Entry};
use super::super::words::{Phrase, Words};
use super::block::is_booking;
use super::headings::Headings;
use super::reading::{Grid, Reading, Way};
use super::stated;
use crate::table::{Dates, Line};

const NO_BALANCE: &str = "It is not booked: it has no balance yet, so it is pending.";

/// The rows among `lines`, which stand under the header.
pub(super) fn bookings(grid: &Grid, reading: &Reading, lines: &[Line]) -> Vec<Booking> {
    let rows = entries(grid, reading, lines.iter(), 0..0, 0..0);
    rows.filter_map(|entry| if let Entry::Row(row) = entry { Some(row) } else { None }).collect()
}

/// The lines numbered `above` come before the first row, and those numbered `pending` have no balance yet.
pub(super) fn entries<'a>(
    grid: &'a Grid,
    reading: &'a Reading,
    lines: impl Iterator<Item: Borrow<Line>> + 'a,
    above: Range<usize>,
    pending: Range<usize>,
) -> impl Iterator<Item = Entry> + 'a {
    let (mut is_other_table, mut sums) = (false, [0_i128; 2]);
    let each = lines.flat_map(move |line| {
        let line = line.borrow();
        let (skip, is_row) =
            (|reason: &str| Some(Entry::skipped(line.number, reason)), !above.contains(&line.number));
        if !Dates::could_be_date(grid.date_cell(line)) {
            if grid.columns.headings.are_repeated_by(line) {
                is_other_table = false;
                return [None, None];
            }
            is_other_table |= is_row && Headings::known_in(line).is_some();
        }
        if let Some(end) = stated::end_in(grid, line) {
            return [
                skip(stated::reason(end)),
                end.and_then(|end| stated::stated(grid, reading, line, end, is_row)).map(Entry::Balance),
            ];
        }
        let entry = match () {
            _ if !is_row => skip("It stands above the table’s headings.").filter(|_| is_booking(line)),
            _ if is_other_table => {
                skip("It is in another table, with other headings. Import that table by itself.")
            }
            _ => match grid.figures(reading, line) {
                Ok(_) if pending.contains(&line.number) => skip(NO_BALANCE),
                Ok(figures) if is_total(&figures, line, sums) => skip(stated::reason(None)),
                Ok(figures) => {
                    sums[usize::from(figures.amount.is_negative)] += i128::from(figures.amount.money.minor());
                    Some(Entry::Row(grid.described(figures, line)))
                }
                Err(reason) => skip(&reason),
            },
        };
        [entry, None]
    });
    signed_by_balance(each.flatten(), reading)
}

/// `sums` is what came in and what went out above it. The word alone is not enough, since Total sells fuel.
fn is_total(row: &Booking, line: &Line, [into, out]: [i128; 2]) -> bool {
    [into, out, (into - out).abs()].contains(&row.amount.money.minor().into())
        && line.cells().any(|cell| Words::new(cell).is(Phrase::Total))
}

/// Gives each amount the sign of its step from the balance before. The oldest row has none before it, unless that is stated.
fn signed_by_balance<'a>(
    entries: impl Iterator<Item = Entry> + 'a,
    reading: &Reading,
) -> impl Iterator<Item = Entry> + 'a {
    let order =
        if let Way::ByBalance { is_newest_first } = reading.way { Some(is_newest_first) } else { None };
    let (mut entries, mut last) = (entries.peekable(), None);
    let balance = |entry: &Entry| match entry {
        Entry::Row(row) => Some(row.balance),
        Entry::Balance(stated) => Some(Some(stated.amount.minor())),
        _ => None,
    };
    let mut held = std::collections::VecDeque::new();
    std::iter::from_fn(move || {
        let mut entry = held.pop_front().or_else(|| entries.next())?;
        let (Some(is_newest_first), own) = (order, balance(&entry)) else { return Some(entry) };
        if let Entry::Row(row) = &mut entry {
            held.extend(std::iter::from_fn(|| {
                entries.next_if(|next| is_newest_first && balance(next).is_none())
            }));
            let before = if is_newest_first { entries.peek().and_then(balance).flatten() } else { last };
            let step = row.balance.zip(before).map(|(after, before)| after.saturating_sub(before));
            let words = Words::new(&row.details);
            let by_code = |cell: &String| {
                let code = Words::new(cell);
                Some(code.is(Phrase::Debit)).filter(|&is_out| is_out || code.is(Phrase::Credit))
            };
            let by_words = Some(words.says(Phrase::Spent)).filter(|&is_out| {
                is_out != (words.says(Phrase::Earned) || words.start(Phrase::Credit).is_some())
            });
            let is_out = step
                .filter(|step| step.abs() == row.amount.minor().abs())
                .map(|step| step < 0)
                .or_else(|| row.titles.iter().find_map(by_code))
                .or(by_words);
            (row.amount.is_negative, row.is_way_unknown) = (is_out.unwrap_or(true), is_out.is_none());
        }
        last = own.unwrap_or(last);
        Some(entry)
    })
}

/// The lines at the newest end that have no balance, where every other row has one.
pub(super) fn without_balance(
    grid: &Grid,
    reading: &Reading,
    lines: impl Iterator<Item = Line>,
) -> Range<usize> {
    if reading.balance.is_none_or(|own| own.is_daily) {
        return 0..0;
    }
    let (mut days, mut with_balance, mut count, mut gaps, mut blanks) = (None, None, 0, 0, 0);
    for row in lines.filter_map(|line| grid.figures(reading, &line).ok()) {
        days = Some((days.map_or(row.day, |(first, _)| first), row.day));
        if row.balance.is_some() {
            gaps += std::mem::take(&mut blanks) * usize::from(count > 0);
            (with_balance, count) =
                (Some((with_balance.map_or(row.line, |(first, _)| first), row.line)), count + 1);
        } else {
            blanks += 1;
        }
    }
    match days.zip(with_balance).filter(|&((first, last), _)| gaps == 0 && (count > 1 || first != last)) {
        Some(((first, last), (start, _))) if first > last || (first == last && blanks == 0) => 0..start,
        Some((_, (_, end))) => end + 1..usize::MAX,
        None => 0..0,
    }
}
