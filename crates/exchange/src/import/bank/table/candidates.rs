//! The readings of a table that are worth trying.

use super::super::words::{Phrase, Words};
use super::codes::Codes;
use super::columns::Columns;
use super::headings::Role;
use super::layout::{Column, Layout};
use super::profile::{Profile, is_nonzero};
use super::reading::{Grid, Reading, Sums, Way};
use crate::table::{Amounts, Line};

/// Of the columns of numbers with no known heading.
const MOST_TRIED: usize = 8;

pub(super) struct Candidates {
    /// Those that a person would think of, best first. Only a balance can prove one of `others`.
    pub plausible: Vec<Reading>,
    pub others: Vec<Reading>,
    /// The columns that could have the balance, and how many of the first are headed so.
    pub balances: Vec<usize>,
    pub headed_balances: usize,
}

impl Candidates {
    pub fn of(grid: &Grid, rows: &[Line], layout: &Layout) -> Self {
        let columns = &grid.columns;
        let mut unknown = columns.unknown(|own| own.has_sums() && own.nonzero > 0);
        unknown.sort_by_key(|&at| columns.profiles[at].like_money == 0);
        unknown.truncate(MOST_TRIED);
        let (headed, by_cells) = (headed(columns, rows, &unknown), by_cells(columns, rows, &unknown));
        let said = |column| columns.said(column).flatten();
        let is_like_money = |sums: &Sums| sums.columns().any(|at| columns.profiles[at].like_money > 0);
        let (plausible, others) = match (said(Column::Amount), said(Column::Out), said(Column::In)) {
            (Some(at), ..) => (vec![Sums::One(at)], Vec::new()),
            (_, None, None) if !headed.is_empty() => (headed, by_cells),
            (_, None, None) if by_cells.iter().any(is_like_money) => {
                by_cells.into_iter().partition(is_like_money)
            }
            (_, None, None) => (by_cells, Vec::new()),
            (_, out, into) => {
                let or_headed = |column, role| {
                    columns
                        .said(column)
                        .unwrap_or(columns.headed(&[role], Profile::has_sums).first().copied())
                };
                (
                    vec![Sums::Two(
                        out.or(or_headed(Column::Out, Role::Out)),
                        into.or(or_headed(Column::In, Role::In)),
                    )],
                    Vec::new(),
                )
            }
        };
        let codes = Codes::find(columns, rows, layout);
        let read = |sums: Sums| reading(grid, rows, sums, codes.as_ref(), layout);
        let mut balances = match columns.said(Column::Balance) {
            Some(said) => Vec::from_iter(said),
            None => columns.headed(&[Role::Balance], Profile::has_sums),
        };
        let headed_balances = balances.len();
        balances.extend(
            unknown
                .into_iter()
                .chain(columns.headed(&[Role::Amount], Profile::has_sums))
                .filter(|_| columns.said(Column::Balance).is_none()),
        );
        Self {
            plausible: plausible.into_iter().map(read).collect(),
            others: others.into_iter().map(read).collect(),
            balances,
            headed_balances,
        }
    }
}

fn headed(columns: &Columns, rows: &[Line], unknown: &[usize]) -> Vec<Sums> {
    let has_sums = |own: &Profile| own.sums > 0 || own.filled == 0;
    let [out, into] = [Role::Out, Role::In].map(|role| columns.headed(&[role], has_sums).first().copied());
    // Where only one way has a known heading, the other is the column that is filled when it is not.
    let beside = |at: Option<usize>| {
        let is_other_way = |&other: &usize| {
            columns.profiles[other].like_money > 0
                && at.is_some_and(|at| take_turns(columns, rows, at, other))
        };
        unknown.iter().copied().find(is_other_way)
    };
    let (out, into) = (out.or_else(|| beside(into)), into.or_else(|| beside(out)));
    let filled = |sums: &Sums| sums.columns().map(|at| columns.profiles[at].nonzero).sum::<usize>();
    let billed = columns.headed(&[Role::Billed], Profile::has_sums);
    let amounts = if billed.is_empty() { columns.headed(&[Role::Amount], has_sums) } else { billed };
    let mut all: Vec<_> = out
        .or(into)
        .map(|_| Sums::Two(out, into))
        .into_iter()
        .chain(amounts.into_iter().map(Sums::One))
        .collect();
    // A column that few rows fill is about something else, such as a foreign price.
    let most = all.iter().map(filled).max().unwrap_or(0);
    all.retain(|sums| 3 * filled(sums) >= 2 * most);
    all
}

fn take_turns(columns: &Columns, rows: &[Line], one: usize, other: usize) -> bool {
    let has_both = |row: &Line| {
        [one, other].iter().all(|&at| is_nonzero(row.cell(at)) && Amounts::is_amount(row.cell(at)))
    };
    4 * (columns.profiles[one].nonzero + columns.profiles[other].nonzero) >= 3 * columns.rows
        && !rows.iter().any(has_both)
}

/// A column that nearly every row fills, or two that take turns.
fn by_cells(columns: &Columns, rows: &[Line], unknown: &[usize]) -> Vec<Sums> {
    let (nonzero, is_most) =
        (|at: usize| columns.profiles[at].nonzero, |count: usize| 4 * count >= 3 * columns.rows);
    let pairs = unknown.iter().flat_map(|&one| {
        unknown
            .iter()
            .filter(move |&&other| one < other && take_turns(columns, rows, one, other))
            .map(move |&other| Sums::Two(Some(one), Some(other)))
    });
    let pairs: Vec<_> = pairs.collect();
    let is_alone =
        |&at: &usize| is_most(nonzero(at)) && !pairs.iter().any(|pair| pair.columns().any(|own| own == at));
    pairs.iter().copied().chain(unknown.iter().copied().filter(is_alone).map(Sums::One)).collect()
}

fn reading(grid: &Grid, rows: &[Line], sums: Sums, codes: Option<&Codes>, layout: &Layout) -> Reading {
    // A net or a total has had its fee taken off.
    let is_net = sums.columns().any(|at| grid.columns.headings.has_word(at, &["net*", "total"]));
    let is_fee_within =
        grid.columns.at(Column::Fee).is_none_or(|at| grid.columns.headings.has_word(at, &["total"]));
    let plain = Reading { has_fee: !is_net && !is_fee_within, ..Reading::of(sums) };
    let Sums::One(at) = sums else { return plain };
    let signed: Vec<_> =
        rows.iter().filter_map(|row| Some((row, grid.figures(&plain, row).ok()?.amount))).collect();
    // Where the signs give the way, "Expense 20" is a refund.
    let is_mostly_negative = |codes: &Codes, is_out: bool| {
        let is_refund = |row: &Line| row.cells().any(|cell| Words::new(cell).says(Phrase::Refund));
        let own = signed.iter().filter(|(row, _)| codes.is_out(row) == Some(is_out) && !is_refund(row));
        let (count, sum) = own.fold((0, 0), |(count, sum), (_, own)| {
            (count + own.minor().signum(), sum + i128::from(own.minor()))
        });
        (count, sum) < (0, 0)
    };
    let is_unsigned = signed.iter().all(|(_, sum)| !sum.is_negative);
    let marked = signed.iter().filter(|(row, _)| Amounts::is_credit(row.cell(at))).count();
    let way = match codes {
        Some(codes) if is_unsigned => Way::Coded(codes.clone()),
        Some(codes)
            if [true, false].iter().all(|&is_out| !is_mostly_negative(codes, is_out))
                && signed.iter().all(|(row, _)| codes.is_out(row).is_some()) =>
        {
            Way::Coded(codes.clone())
        }
        _ if is_unsigned
            && (1..signed.len()).contains(&marked)
            && layout.spending_is_positive != Some(false) =>
        {
            Way::Marked
        }
        _ => Way::Signed,
    };
    Reading { way, ..plain }
}
