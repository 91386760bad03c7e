//! Which column of a bank's file is which: as the owner says, by its heading, or else by what it holds.

use std::collections::BTreeMap;

use qilife_domain::{excerpt, same_name};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};
use ts_rs::TS;

use crate::table::{Amounts, Dates, Line, OPENING, plain};
use crate::{ImportError, Result};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantNames,
    TS,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Column {
    Date,
    Title,
    /// The title of a row that has none.
    Memo,
    /// Signed. Or there are `Out` and `In`.
    Amount,
    Out,
    In,
    /// Says "debit" or "credit" of an amount that has no sign.
    Sign,
    Currency,
    State,
    Fee,
    Category,
    Balance,
    /// Only a card's statement has one.
    Card,
}

/// What the owner says of a bank's file. What is unset is worked out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
#[serde(default)]
pub struct Layout {
    /// Each is a heading, or a number from 1. An empty one says that there is no such column.
    pub columns: BTreeMap<Column, String>,
    pub spending_is_positive: Option<bool>,
    pub day_first: Option<bool>,
}

#[derive(Default)]
pub(super) struct Columns(pub BTreeMap<Column, usize>);

impl Columns {
    pub fn at(&self, column: Column) -> Option<usize> {
        self.0.get(&column).copied()
    }

    pub fn are_enough(&self) -> bool {
        self.at(Column::Date).is_some()
            && [Column::Amount, Column::Out, Column::In].iter().any(|column| self.0.contains_key(column))
    }

    pub fn by_heading(header: &Line) -> Self {
        // `Amount (EUR)` and `Amount EUR` are `amount`.
        let bare = |heading: &str| {
            let words = plain(heading.split('(').next().unwrap_or(heading));
            let is_currency =
                |last: &str| last == "euros" || last == "euro" || Amounts::currency_in(last).is_some();
            words
                .rsplit_once(' ')
                .filter(|(_, last)| is_currency(last))
                .map_or(words.clone(), |(rest, _)| rest.into())
        };
        let (headings, mut columns) = (header.cells().map(bare).collect::<Vec<_>>(), Self::default());
        for (column, names) in include_str!("headings.txt").lines().filter_map(|line| line.split_once(": ")) {
            let is_free = |at: &usize| columns.0.values().all(|taken| taken != at);
            let found = names
                .split(", ")
                .find_map(|name| (0..headings.len()).filter(is_free).find(|&at| headings[at] == name));
            columns.0.extend(column.parse().ok().zip(found));
        }
        columns
    }

    /// Fills in what is missing from the cells. Returns whether it had to.
    pub fn guess(&mut self, rows: &[Line]) -> bool {
        let (rows, had) = (&rows[..rows.len().min(OPENING)], self.0.len());
        let width = rows.iter().map(|row| row.cells().count()).max().unwrap_or(0);
        let count = |at: usize, is: &dyn Fn(&str) -> bool| rows.iter().filter(|row| is(row.cell(at))).count();
        let mostly = |at, is: &dyn Fn(&str) -> bool| 3 * count(at, is) > 2 * rows.len();
        let is_sum = |cell: &str| Amounts::is_amount(cell) && !Dates::is_date(cell);
        let free = |columns: &Self| {
            (0..width).filter(|at| columns.0.values().all(|taken| taken != at)).collect::<Vec<_>>()
        };

        if self.at(Column::Date).is_none() {
            self.0.extend(
                free(self).into_iter().find(|&at| mostly(at, &Dates::is_date)).map(|at| (Column::Date, at)),
            );
        }
        if !self.are_enough() {
            // A column of sums with gaps is money in or money out, and nothing says which.
            let has_cents = |cell: &str| is_sum(cell) && cell.contains(['.', ',']);
            let first = free(self)
                .into_iter()
                .find(|&at| count(at, &has_cents) > 0 && mostly(at, &|cell| cell.is_empty() || is_sum(cell)));
            self.0.extend(first.filter(|&at| count(at, &str::is_empty) == 0).map(|at| (Column::Amount, at)));
        }
        if self.at(Column::Title).or(self.at(Column::Memo)).is_none() {
            let letters = |at: &usize| {
                rows.iter()
                    .map(|row| row.cell(*at).chars().filter(|letter| letter.is_alphabetic()).count())
                    .sum::<usize>()
            };
            self.0.extend(free(self).into_iter().max_by_key(letters).map(|at| (Column::Title, at)));
        }
        self.0.len() > had
    }

    pub fn obey(&mut self, layout: &Layout, headings: &[String]) -> Result<()> {
        let names = |column| layout.columns.get(&column).is_some_and(|name| !name.is_empty());
        self.0.retain(|column, _| match column {
            Column::Amount => !names(Column::Out) && !names(Column::In),
            Column::Out | Column::In => !names(Column::Amount),
            _ => true,
        });
        for (&column, name) in &layout.columns {
            self.0.remove(&column);
            let by_number = name
                .parse::<usize>()
                .ok()
                .and_then(|number| number.checked_sub(1))
                .filter(|&at| at < headings.len());
            match by_number.or(headings.iter().position(|heading| same_name(heading, name))) {
                _ if name.is_empty() => {}
                Some(at) => drop(self.0.insert(column, at)),
                None => {
                    return Err(ImportError::Columns(
                        format!("There is no column “{}”.", excerpt(name)),
                        headings.into(),
                    ));
                }
            }
        }
        Ok(())
    }
}
