//! The lines of a table that state a balance, and are no row.

use super::super::entry::{End, Stated};
use super::super::words::{Phrase, Words};
use super::layout::Column;
use super::reading::{Grid, Reading, Way};
use crate::table::{Amounts, Dates, Line, Signed};

/// Which end of the statement a line gives the balance of. The inner nothing is for a balance at neither.
pub(super) fn end_in(grid: &Grid, line: &Line) -> Option<Option<End>> {
    let is_dated = Dates::could_be_date(grid.date_cell(line));
    let end = |text: &str| {
        let words = Some(text)
            .filter(|text| text.starts_with(char::is_alphabetic))
            .map(|text| Words::new(&text[..text.floor_char_boundary(60)]))?;
        let starts = |phrase| words.start(phrase).is_some();
        match () {
            _ if starts(Phrase::Opening) || (!is_dated && starts(Phrase::UndatedOpening)) => {
                Some(Some(End::Opening))
            }
            _ if starts(Phrase::Closing) || (!is_dated && starts(Phrase::UndatedClosing)) => {
                Some(Some(End::Closing))
            }
            // Many languages make one word of it, as in `Zwischensaldo`.
            _ if !words.as_str().contains(' ') && words.as_str().ends_with("saldo") => Some(None),
            _ => starts(Phrase::OtherBalance).then_some(None),
        }
    };
    if is_dated {
        return grid
            .columns
            .titles
            .iter()
            .map(|&at| line.cell(at))
            .filter(|cell| !cell.is_empty())
            .take(2)
            .find_map(end);
    }
    // A wallet's statement has a column for each.
    let headed = grid
        .columns
        .headings
        .names
        .iter()
        .zip(line.cells())
        .filter(|(_, cell)| Amounts::is_amount(cell))
        .map(|(name, _)| name.as_str());
    let is_alone = line.cells().filter(|cell| Amounts::is_amount(cell)).count() == 1;
    line.cells().chain(headed.filter(|_| is_alone)).find_map(end)
}

/// `is_row` says that its cells stand under the table's headings.
pub(super) fn stated(grid: &Grid, reading: &Reading, line: &Line, end: End, is_row: bool) -> Option<Stated> {
    let first = reading.sums.columns().next()?;
    let currency = line
        .cells()
        .filter(|cell| cell.len() == 3 || Amounts::is_amount(cell))
        .find_map(Amounts::currency_in);
    let currency = currency.or(grid.money[first].0).unwrap_or(grid.currency);
    let is_owed = reading.balance.map_or(reading.is_flipped, |own| own.is_owed);
    let as_balance = |cell: &str| {
        let sum = grid.amounts.read(cell, currency).filter(|_| !Dates::is_date(cell))?;
        Some(Signed { is_negative: sum.is_negative != is_owed, ..sum })
    };
    let has_its_way = is_row && !matches!(reading.way, Way::Marked | Way::ByBalance { .. });
    let as_amount = || {
        grid.amount(reading, line).ok().filter(|(_, is_guess)| has_its_way && !is_guess).map(|(sum, _)| sum)
    };
    let in_its_column = reading.balance.filter(|_| is_row).and_then(|own| as_balance(line.cell(own.at)));
    let amount = in_its_column.or_else(as_amount).or_else(|| line.cells().filter_map(as_balance).last())?;
    let account = if is_row { grid.cell(line, Column::Account).into() } else { String::new() };
    Some(Stated {
        account,
        end,
        day: line.cells().find(|cell| Dates::is_date(cell)).and_then(|cell| grid.dates.read(cell)),
        amount,
    })
}

pub(super) fn reason(end: Option<End>) -> &'static str {
    match end {
        Some(End::Opening) => "It is the opening balance, and no payment.",
        Some(_) => "It is the closing balance, and no payment.",
        None => "It is a balance or a total, and no payment.",
    }
}
