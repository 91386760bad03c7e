//! Settling on one reading: the one that the file's balances prove, or the only plausible one. Otherwise the owner is asked.

use qilife_domain::{Direction, Item, ItemKind, excerpt};

use super::super::entry::{Booking, End};
use super::super::payee;
use super::candidates::Candidates;
use super::codes::{Codes, code};
use super::headings::Role;
use super::layout::{Column, Layout, PossibleReading};
use super::orientation::{self, Hints};
use super::reading::{Balance, Grid, Reading, Sums, Way};
use super::{balances, entries, stated};
use crate::ImportOptions;
use crate::table::{Amounts, Line};

/// Of each reading, when the owner is asked.
const ROWS_SHOWN: usize = 4;

pub(super) struct Chooser<'a> {
    pub grid: &'a Grid,
    /// The first lines above the rows, and the first rows.
    pub above: &'a [Line],
    pub rows: &'a [Line],
    /// Each column's heading or number.
    pub names: &'a [String],
    pub layout: &'a Layout,
    pub is_card: bool,
    /// Whether the format says that money out is negative.
    pub is_standard: bool,
    pub options: &'a ImportOptions<'a>,
}

pub(super) struct Chosen {
    pub reading: Reading,
    /// Whether it has a column of balances that no reading reproduces.
    pub misses_balance: bool,
    /// Whether only the rows' words said which sign is spending.
    pub is_sign_inferred: bool,
}

/// Why, and the readings to choose from.
pub(super) type Unsure = (String, Vec<PossibleReading>);

impl Chooser<'_> {
    pub fn choose(&self) -> Result<Chosen, Unsure> {
        let candidates = Candidates::of(self.grid, self.rows, self.layout);
        let proved = balances::proved(self.grid, self.rows, &candidates);
        let is_proved = proved.is_some();
        let mut reading = proved.map_or_else(|| self.only(candidates.plausible), Ok)?;
        let headed = candidates.balances.first().filter(|_| candidates.headed_balances > 0 && !is_proved);
        let has_few = |&&at: &&usize| {
            let own = Reading {
                balance: Some(Balance { at, is_daily: false, is_before: false, is_owed: false }),
                ..reading.clone()
            };
            self.booked(&own).iter().filter(|row| row.balance.is_some()).count() < 2
        };
        let lone = headed.filter(has_few).copied();

        let flip = self.is_flipped(&reading)?;
        match (reading.sums, flip) {
            (Sums::Two(out, into), true) => reading.sums = Sums::Two(into, out),
            _ => reading.is_flipped = flip,
        }
        reading.balance = match lone {
            Some(at) => Some(Balance { at, is_daily: false, is_before: false, is_owed: reading.is_flipped }),
            None => reading.balance.map(|own| Balance { is_owed: own.is_owed != flip, ..own }),
        };
        let is_sign_inferred = reading.is_flipped && self.layout.spending_is_positive.is_none();
        Ok(Chosen { reading, misses_balance: headed.is_some() && lone.is_none(), is_sign_inferred })
    }

    fn booked(&self, reading: &Reading) -> Vec<Booking> {
        entries::bookings(self.grid, reading, self.rows)
    }

    /// Readings that give every row the same amount are one, and so are a gross and its net.
    fn only(&self, mut plausible: Vec<Reading>) -> Result<Reading, Unsure> {
        let sizes = |reading: &Reading| {
            self.booked(reading)
                .iter()
                .map(|row| (row.line, row.effect().abs(), row.currency()))
                .collect::<Vec<_>>()
        };
        let mut seen = Vec::new();
        plausible.retain(|reading| {
            Some(sizes(reading)).filter(|own| !seen.contains(own)).map(|own| seen.push(own)).is_some()
        });
        if plausible.iter().filter(|own| self.gives_the_totals(own)).count() == 1 {
            plausible.retain(|own| self.gives_the_totals(own));
        }
        let choice = |reading: &Reading| {
            let label = reading.sums.columns().map(|at| self.called(at)).collect::<Vec<_>>().join(" and ");
            let oriented =
                Reading { is_flipped: self.is_flipped(reading).unwrap_or(false), ..reading.clone() };
            self.possible(format!("The amount is in {label}"), &oriented, self.naming(reading.sums))
        };
        match &plausible[..] {
            [only] => Ok(only.clone()),
            [] => {
                Err(("This may be a bank’s file, but none of its columns holds amounts.".into(), Vec::new()))
            }
            several => Err((
                "More than one column could be the amount, and no balance in the file shows which.".into(),
                several.iter().map(choice).collect(),
            )),
        }
    }

    /// Whether its rows lead from a stated opening balance to a stated closing one.
    fn gives_the_totals(&self, reading: &Reading) -> bool {
        let lines =
            || self.above.iter().map(|line| (line, false)).chain(self.rows.iter().map(|line| (line, true)));
        let stated = |end: End| {
            let mut own = lines().filter(|(line, _)| stated::end_in(self.grid, line) == Some(Some(end)));
            own.find_map(|(line, is_row)| stated::stated(self.grid, reading, line, end, is_row))
                .map(|own| i128::from(own.amount.minor()))
        };
        let sum: i128 = self.booked(reading).iter().map(|row| i128::from(row.effect())).sum();
        stated(End::Opening)
            .zip(stated(End::Closing))
            .is_some_and(|(opening, closing)| (closing - opening).abs() == sum.abs())
    }

    fn is_flipped(&self, reading: &Reading) -> Result<bool, Unsure> {
        let (columns, booked) = (&self.grid.columns, self.booked(reading));
        let balance_rises = reading.balance.map(|own| !own.is_owed);
        let hints = Hints {
            is_card: self.is_card || columns.at(Column::Card).is_some(),
            balance_rises,
            is_signed: true,
        };
        let at = match (reading.sums, &reading.way) {
            (Sums::Two(out, into), _) => return self.is_pair_flipped(reading, &booked, hints, out.zip(into)),
            (Sums::One(_), Way::Coded(codes))
                if 3 * booked.iter().filter(|row| row.is_way_unknown).count() > booked.len() =>
            {
                return Err(self.ask_for_code(reading, codes.at));
            }
            (_, Way::Coded(_) | Way::Marked) => return Ok(false),
            (_, Way::ByBalance { .. }) => {
                return Ok(orientation::is_flipped(
                    &booked,
                    Hints { is_signed: false, ..hints },
                    self.options,
                )
                .unwrap_or(hints.is_card));
            }
            (Sums::One(at), Way::Signed) => at,
        };
        let is_unsigned = booked.iter().all(|row| !row.amount.is_negative);
        let has_plus_signs = self.rows.iter().any(|row| Amounts::is_credit(row.cell(at)));
        let has_negative_fees = columns.at(Column::Fee).is_some_and(|at| self.grid.money[at].2);
        // A wallet's or a shop's file has what is left of each payment that came in.
        let has_net = columns.at(Column::Fee).is_some()
            && (0..self.names.len()).any(|at| columns.headings.has_word(at, &["net", "netto"]));
        if let Some(is_flipped) = self.layout.spending_is_positive {
            return Ok(is_flipped);
        } else if self.are_signs_against_codes(reading) {
            return Ok(true);
        } else if has_net || (is_unsigned && (has_plus_signs || has_negative_fees)) {
            return Ok(false);
        } else if let Some(at) =
            self.with_two_codes().filter(|_| is_unsigned && balance_rises.is_none() && !self.is_standard)
        {
            return Err(self.ask_for_code(reading, at));
        }
        orientation::is_flipped(&booked, hints, self.options)
            .or(self.is_standard.then_some(false))
            .ok_or_else(|| {
                let choices = [("Positive amounts are spending", true), ("Positive amounts came in", false)]
                    .map(|(label, is_flipped)| {
                        let layout = Layout { spending_is_positive: Some(is_flipped), ..Layout::default() };
                        self.possible(label.into(), &Reading { is_flipped, ..reading.clone() }, layout)
                    });
                (
                    format!(
                        "Nothing in the file shows whether the positive amounts in {} came in or went out.",
                        self.called(at)
                    ),
                    choices.into(),
                )
            })
    }

    /// Whether every debit is positive and every credit negative.
    fn are_signs_against_codes(&self, reading: &Reading) -> bool {
        let Some(codes) = Codes::find(&self.grid.columns, self.rows, self.layout) else { return false };
        let ways = |row: &Line| {
            codes.is_out(row).zip(self.grid.figures(reading, row).ok().map(|own| own.amount.is_negative))
        };
        let told = Vec::from_iter(self.rows.iter().filter_map(ways));
        told.contains(&(true, false))
            && told.contains(&(false, true))
            && told.iter().all(|(is_out, is_negative)| is_out != is_negative)
    }

    fn is_pair_flipped(
        &self,
        reading: &Reading,
        booked: &[Booking],
        hints: Hints,
        pair: Option<(usize, usize)>,
    ) -> Result<bool, Unsure> {
        let is_named = |&(out, _): &(usize, usize)| {
            self.layout.names(Column::Out)
                || self.layout.names(Column::In)
                || self.grid.columns.headings.is(out, &[Role::Out])
        };
        let Some((one, other)) = pair.filter(|pair| !is_named(pair)) else { return Ok(false) };
        let by_signs =
            Some(self.grid.money[other].2).filter(|&is_negative| is_negative != self.grid.money[one].2);
        orientation::is_flipped(booked, Hints { is_signed: false, ..hints }, self.options)
            .or(by_signs)
            .ok_or_else(|| {
                let choices = [(one, other), (other, one)].map(|(out, into)| {
                    let own = Reading { sums: Sums::Two(Some(out), Some(into)), ..reading.clone() };
                    self.possible(format!("{} is money out", self.called(out)), &own, self.naming(own.sums))
                });
                (
                    format!(
                        "Nothing in the file shows which of {} and {} is money out.",
                        self.called(one),
                        self.called(other)
                    ),
                    choices.into(),
                )
            })
    }

    /// A column with just two short values, which may well be "out" and "in".
    fn with_two_codes(&self) -> Option<usize> {
        let columns = &self.grid.columns;
        let has_two = |own: &super::profile::Profile| {
            own.values.len() == 2
                && own.values.iter().all(|code| code.chars().count() <= 12)
                && !own.has_currencies()
                && own.like_money == 0
        };
        let is_short = |&at: &usize| columns.profiles[at].values.iter().all(|code| code.chars().count() <= 3);
        let unknown = columns
            .unknown(has_two)
            .into_iter()
            .filter(|at| columns.titles.first() != Some(at) && (columns.rows > 2 || is_short(at)));
        columns
            .headed(&[Role::Sign, Role::Kind], has_two)
            .into_iter()
            .chain(unknown)
            .next()
            .filter(|_| columns.said(Column::Sign).is_none())
    }

    fn ask_for_code(&self, reading: &Reading, at: usize) -> Unsure {
        let mut cells: Vec<_> = self
            .rows
            .iter()
            .filter(|row| self.grid.figures(reading, row).is_ok())
            .map(|row| row.cell(at))
            .collect();
        cells.sort_by_key(|cell| code(cell));
        cells.dedup_by_key(|cell| code(cell));
        let choice = |cell: &&str| {
            let own =
                Reading { way: Way::Coded(Codes::new(at, self.rows, Some(cell), true)), ..reading.clone() };
            let layout = Layout {
                columns: [(Column::Sign, (at + 1).to_string())].into(),
                out_code: Some(cell.to_string()),
                ..Layout::default()
            };
            self.possible(format!("Only “{}” is money out", excerpt(cell)), &own, layout)
        };
        let mut choices: Vec<_> = cells.iter().take(6).map(choice).collect();
        let all_out = Layout {
            columns: [(Column::Sign, String::new())].into(),
            spending_is_positive: Some(true),
            ..Layout::default()
        };
        choices.push(self.possible(
            "Every row is money out".into(),
            &Reading { way: Way::Signed, is_flipped: true, ..reading.clone() },
            all_out,
        ));
        (
            format!(
                "The amounts have no sign, and it is not known what the codes in {} mean.",
                self.called(at)
            ),
            choices,
        )
    }

    fn called(&self, at: usize) -> String {
        format!("“{}”", excerpt(&self.names[at]))
    }

    fn naming(&self, sums: Sums) -> Layout {
        Layout { columns: super::numbered(super::roles_of(sums)), ..Layout::default() }
    }

    fn possible(&self, label: String, reading: &Reading, answer: Layout) -> PossibleReading {
        let item = |row: Booking| Item {
            direction: Some(Direction::of_signed(row.amount.minor())),
            money: Some(row.amount.money),
            date: Some(row.day),
            ..Item::new(ItemKind::Transaction, payee(row.titles.first().map_or("", String::as_str)))
        };
        let rows = self.booked(reading).into_iter().take(ROWS_SHOWN).map(|row| item(row).into()).collect();
        PossibleReading { label, layout: answer.over(self.layout), rows }
    }
}
