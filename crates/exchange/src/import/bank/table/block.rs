//! Where a table's rows begin, below whatever titles and summaries the bank puts above them.

use super::headings::{Headings, Role};
use crate::table::{Amounts, Dates, Line, OPENING};

pub(super) struct Block {
    /// Empty when it has no header.
    pub headings: Headings,
    /// The place of the first line after any header.
    pub start: usize,
}

/// Whether it has a date and some other number, as any row has.
pub(super) fn is_booking(line: &Line) -> bool {
    line.cells().any(Dates::is_date)
        && line.cells().any(|cell| Amounts::is_amount(cell) && !Dates::is_date(cell))
}

impl Block {
    /// Nothing when the lines are not a bank's table.
    pub fn find(lines: &[Line]) -> Option<Self> {
        Self::under_known_headings(lines).or_else(|| Self::by_its_rows(lines))
    }

    /// Of several headers, as when pending rows have their own, the one with most rows under it.
    fn under_known_headings(lines: &[Line]) -> Option<Self> {
        let headers: Vec<_> = lines
            .iter()
            .take(OPENING)
            .zip(1..)
            .filter_map(|(line, start)| Some(Self { headings: Headings::known_in(line)?, start }))
            .collect();
        let rows = |block: &Self| {
            let next = headers
                .iter()
                .find(|other| other.start > block.start && other.headings.names != block.headings.names);
            let dates = block.headings.all(&[Role::Date, Role::ValueDate]);
            let under = &lines[block.start..next.map_or(lines.len(), |next| next.start)];
            under.iter().filter(|line| dates.iter().any(|&at| Dates::could_be_date(line.cell(at)))).count()
        };
        let best = headers.iter().rev().max_by_key(|block| rows(block))?;
        // A summary can have such headings above a table that has unknown ones.
        let is_summary = 2 * rows(best) < lines[best.start..].iter().filter(|line| is_booking(line)).count();
        (!is_summary).then(|| Self { headings: best.headings.clone(), start: best.start })
    }

    fn by_its_rows(lines: &[Line]) -> Option<Self> {
        let filled = |line: &Line| line.cells().filter(|cell| !cell.is_empty()).count();
        let mut sizes: Vec<_> = lines.iter().filter(|line| is_booking(line)).map(filled).collect();
        sizes.sort_unstable();
        let usual = *sizes.get(sizes.len() / 2).filter(|&&usual| usual > 2)?;
        let dated = |at: usize| lines.iter().filter(|line| Dates::is_date(line.cell(at))).count();
        let date = (0..lines.iter().map(Line::width).max()?.min(super::MOST_COLUMNS))
            .rev()
            .max_by_key(|&at| dated(at))?;
        let is_row =
            |line: &Line| is_booking(line) && Dates::is_date(line.cell(date)) && 2 * filled(line) > usual;
        let is_header = |line: &Line| {
            filled(line) > 2
                && filled(line) + 1 >= usual
                && !line.cells().any(|cell| Dates::is_date(cell) || Amounts::is_amount(cell))
        };
        let opening = &lines[..lines.len().min(OPENING)];
        let first = opening.iter().position(is_row)?;
        // A summary's line can look like a row, and an opening balance can stand between a header and its rows.
        let is_above_rows = |&at: &usize| is_header(&lines[at]) && lines[at + 1..].iter().take(3).any(is_row);
        let header = (0..opening.len()).rfind(|at| {
            is_above_rows(at)
                && opening[..*at].iter().filter(|line| is_row(line)).count() <= 2
                && (*at < first || sizes.len() > 4)
        });
        let start = header.map_or(first, |at| at + 1);
        (2 * lines[start..].iter().filter(|line| is_booking(line)).count() > lines.len() - start)
            .then(|| Self { headings: header.map(|at| Headings::of(&lines[at])).unwrap_or_default(), start })
    }
}
