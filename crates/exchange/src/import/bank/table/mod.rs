//! A bank's table. Its plausible readings are tried on its first rows, and the one that reproduces its balances is kept.

mod balances;
mod block;
mod candidates;
mod choose;
mod codes;
mod columns;
mod entries;
mod headings;
mod layout;
mod orientation;
mod profile;
mod reading;
mod stated;

use std::collections::BTreeMap;
use std::ops::Range;

use block::Block;
use choose::{Chooser, Chosen};
use columns::Columns;
use headings::Headings;
pub use layout::{Bank, Column, Layout, Question};
use reading::{Grid, Reading, Sums, Way};

use super::entry::Entry;
use super::qif;
use super::words::{Phrase, Words};
use crate::table::{self, Amounts, Dates, Line, OPENING};
use crate::{ImportError, ImportOptions, Result};

/// The readings are tried on this many lines. The one that is kept is then checked on all.
const SAMPLE: usize = 400;
pub(crate) const MOST_COLUMNS: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Delimited,
    Qif,
}

pub(super) struct Table {
    pub source: Source,
    grid: Grid,
    reading: Reading,
    /// The numbers of the lines above the first row, and of the rows that have no balance yet.
    above: Range<usize>,
    pending: Range<usize>,
    pub is_card: bool,
    pub misses_balance: bool,
    pub remarks: Vec<String>,
    pub bank: Bank,
}

impl Source {
    fn lines(self, text: &str) -> Box<dyn Iterator<Item = Line> + '_> {
        match self {
            Self::Delimited => Box::new(table::lines(text)),
            Self::Qif => Box::new(qif::lines(text)),
        }
    }
}

impl Table {
    /// Nothing when the text is no bank's table.
    pub fn open(text: &str, source: Source, options: &ImportOptions<'_>) -> Result<Option<Self>> {
        let lines: Vec<_> =
            source.lines(text).take(SAMPLE).take_while(|line| line.width() <= MOST_COLUMNS).collect();
        if source.lines(text).take(OPENING).filter(|line| line.width() > MOST_COLUMNS).count() > 1 {
            return Err(ImportError::TooManyColumns);
        } else if lines
            .iter()
            .take(OPENING)
            .any(|line| line.width() > 3 && Headings::of(line).are_of_investments())
        {
            return Err(ImportError::Investments);
        }
        let Some(Block { headings, start }) = Block::find(&lines) else { return Ok(None) };
        let (above, rows) = lines.split_at(start);
        let width = if headings.names.is_empty() {
            rows.iter().map(Line::width).max().unwrap_or(0)
        } else {
            headings.names.len()
        };
        let name = |at: usize| {
            headings
                .names
                .get(at)
                .filter(|name| !name.is_empty())
                .cloned()
                .unwrap_or(format!("Column {}", at + 1))
        };
        let names: Vec<_> = (0..width).map(name).collect();
        let layout = (options.layout)(&names);
        let example =
            rows.iter().find(|row| block::is_booking(row)).map(|row| row.cells().map(Into::into).collect());
        let mut bank = Bank {
            headings: names,
            example: example.unwrap_or_default(),
            layout: layout.clone(),
            settled: layout.clone(),
        };
        let ask = |bank: &Bank, why, readings| {
            ImportError::Columns(Question { why, bank: bank.clone(), readings }.into())
        };

        let columns = Columns::find(headings, &bank.headings, rows, &layout)
            .map_err(|why| ask(&bank, why, Vec::new()))?;
        if columns.dates.is_empty() {
            return Err(ask(
                &bank,
                "This may be a bank’s file, but none of its columns holds dates.".into(),
                Vec::new(),
            ));
        }
        let first = above.last().map_or(0, |line| line.number + 1);
        let all_rows = || source.lines(text).skip(start);
        let grid = grid(columns, rows, all_rows, &layout, options)?;
        let is_titled_so = || {
            above.iter().any(|line| {
                !block::is_booking(line)
                    && Headings::known_in(line).is_none()
                    && Words::new(&line.text()).says(Phrase::CardTitle)
            })
        };
        let is_card = options.account_type.map_or_else(
            || is_titled_so() || (source == Source::Qif && qif::is_of_card(text)),
            |own| own == qilife_domain::AccountType::Card,
        );
        let chooser = Chooser {
            grid: &grid,
            above,
            rows,
            names: &bank.headings,
            layout: &layout,
            is_card,
            is_standard: source == Source::Qif,
            options,
        };
        let Chosen { reading, misses_balance, is_sign_inferred } =
            chooser.choose().map_err(|(why, readings)| ask(&bank, why, readings))?;

        let booked = entries::bookings(&grid, &reading, rows);
        let has_income_that = |phrase| {
            booked.iter().any(|row| !row.amount.is_negative && Words::new(&row.details).says(phrase))
        };
        let is_like_card = reading.is_flipped
            || reading.balance.is_some_and(|own| own.is_owed)
            || grid.columns.at(Column::Card).is_some()
            || booked.iter().any(|row| {
                !row.amount.is_negative
                    && row.titles.first().is_some_and(|text| Words::new(text).is(Phrase::OnlyOnCard))
            });
        let is_card = is_card
            || (options.account_type.is_none()
                && (is_like_card || has_income_that(Phrase::CardPaid))
                && !has_income_that(Phrase::Earned));
        bank.layout = as_read(&grid, &reading, &layout);
        bank.settled.day_first =
            layout.day_first.or(Some(grid.dates.day_first()).filter(|_| grid.dates.is_shown));
        // Only a file with both signs has shown which is which, and the usual way round may have been a mere default.
        if reading.is_flipped
            && [true, false]
                .iter()
                .all(|&is_negative| booked.iter().any(|row| row.amount.is_negative == is_negative))
        {
            bank.settled.spending_is_positive = bank.layout.spending_is_positive;
        }
        let remarks = [
            misses_balance.then(|| "The rows do not match the bank's balance, however the columns are read. Some rows may be missing from the file. Check the amounts.".into()),
            is_sign_inferred.then(|| "Spending is positive in this file, as on a card’s statement.".into()),
            grid.dates.remark(),
            grid.amounts.remark(),
        ];
        let pending = entries::without_balance(&grid, &reading, all_rows());
        let remarks = remarks.into_iter().flatten().collect();
        Ok(Some(Self {
            source,
            grid,
            reading,
            above: 0..first,
            pending,
            is_card,
            misses_balance,
            remarks,
            bank,
        }))
    }

    pub fn has_daily_balances(&self) -> bool {
        self.reading.balance.is_some_and(|own| own.is_daily)
    }

    pub fn entries<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Entry> + 'a {
        entries::entries(
            &self.grid,
            &self.reading,
            self.source.lines(text),
            self.above.clone(),
            self.pending.clone(),
        )
    }
}

/// The order of day and month, and the decimal mark, are settled by all the rows.
fn grid<I: Iterator<Item = Line>>(
    columns: Columns,
    rows: &[Line],
    all_rows: impl Fn() -> I,
    layout: &Layout,
    options: &ImportOptions<'_>,
) -> Result<Grid> {
    let (date, mut unclosed) = (columns.dates[0], None);
    let cells = all_rows().map(|row| {
        let swallows_rows = |cell: &str| {
            cell.lines().skip(1).any(|line| Dates::is_date(line) && line.contains([',', ';', '\t', '|']))
        };
        unclosed = unclosed
            .or((row.width() < columns.profiles.len() && row.cells().any(swallows_rows))
                .then_some(row.number));
        row.cell(date).to_owned()
    });
    let dates = Dates::settle(cells, options.locale, layout.day_first)?;
    if let Some(line) = unclosed {
        return Err(ImportError::Broken { line, reason: "a quotation mark is never closed".into() });
    }
    let dates =
        dates.in_statement(&Vec::from_iter(rows.iter().map(|row| row.cell(date))), options.now.date_naive());
    let is_money = |&at: &usize| {
        columns.profiles[at].like_money > 0
            && !columns.headings.is(at, &[headings::Role::Other, headings::Role::Original])
    };
    let sums: Vec<_> = (0..columns.profiles.len()).filter(is_money).collect();
    let settle = |rows: &mut dyn Iterator<Item = Line>| {
        Amounts::settle(
            rows.flat_map(|row| Vec::from_iter(sums.iter().map(|&at| row.cell(at).to_owned()))),
            options.locale,
        )
    };
    let amounts = Some(settle(&mut all_rows().take(SAMPLE)))
        .filter(|own| own.is_shown)
        .unwrap_or_else(|| settle(&mut all_rows()));
    Ok(Grid::new(columns, dates, amounts, options.currency, rows))
}

fn roles_of(sums: Sums) -> Vec<(Column, Option<usize>)> {
    match sums {
        Sums::One(at) => vec![(Column::Amount, Some(at))],
        Sums::Two(out, into) => vec![(Column::Out, out), (Column::In, into)],
    }
}

fn numbered(roles: impl IntoIterator<Item = (Column, Option<usize>)>) -> BTreeMap<Column, String> {
    roles.into_iter().filter_map(|(column, at)| Some((column, (at? + 1).to_string()))).collect()
}

fn as_read(grid: &Grid, reading: &Reading, said: &Layout) -> Layout {
    use Column::*;
    let columns = &grid.columns;
    let single =
        [From, To, State, Fee, Category, Card, Id, Account].map(|column| (column, columns.at(column)));
    let found = [
        (Date, columns.dates.first().copied()),
        (Title, columns.titles.first().copied()),
        (Memo, columns.titles.get(1).copied()),
        (Sign, if let Way::Coded(codes) = &reading.way { Some(codes.at) } else { None }),
        (Currency, reading.sums.columns().next().and_then(|at| grid.money[at].1)),
        (Balance, reading.balance.map(|own| own.at)),
    ];
    let spending_is_positive = match (reading.sums, &reading.way) {
        (Sums::One(_), Way::Signed) => Some(reading.is_flipped),
        _ => None,
    };
    Layout {
        columns: numbered(single.into_iter().chain(found).chain(roles_of(reading.sums))),
        spending_is_positive,
        day_first: Some(grid.dates.day_first()),
        out_code: said.out_code.clone(),
    }
}
