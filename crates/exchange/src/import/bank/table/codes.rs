//! A column that says "debit" or "credit" of an amount that has no sign.

use std::collections::BTreeSet;

use super::super::words::{Phrase, Words};
use super::columns::Columns;
use super::headings::Role;
use super::layout::{Column, Layout};
use crate::table::{Line, plain};

/// For money out and money in. One letter alone could be either: D is a debit beside C, and a deposit beside W.
const LETTERS: [[&str; 2]; 7] =
    [["d", "c"], ["d", "k"], ["s", "h"], ["d", "h"], ["w", "d"], ["a", "b"], ["-", "+"]];

#[derive(Clone, PartialEq)]
pub(super) struct Codes {
    pub at: usize,
    /// The owner's code for money out, or a pair of letters.
    out: Option<String>,
    into: Option<String>,
    /// Where only one way is written, an empty cell is the other.
    empty_is_out: Option<bool>,
}

pub(super) fn code(cell: &str) -> String {
    if cell == "-" || cell == "+" { cell.into() } else { plain(cell) }
}

fn by_word(code: &str) -> Option<bool> {
    let words = Words::new(code);
    let says = |exact, hint| (words.is(exact), words.start(exact).is_some() || words.says(hint));
    match (says(Phrase::Debit, Phrase::Spent), says(Phrase::Credit, Phrase::Earned)) {
        ((true, _), _) => Some(true),
        (_, (true, _)) => Some(false),
        _ if words.says(Phrase::Refund) => Some(false),
        ((_, is_out), (_, is_in)) => (is_out != is_in).then_some(is_out),
    }
}

impl Codes {
    /// The column whose words give most rows' direction.
    pub fn find(columns: &Columns, rows: &[Line], layout: &Layout) -> Option<Self> {
        if let Some(said) = columns.said(Column::Sign) {
            return said.map(|at| Self::new(at, rows, layout.out_code.as_deref(), true));
        }
        let mut headed = columns.headed(&[Role::Sign], |own| !own.has_sums());
        // A second "Dr/Cr", after the balance, is the balance's own.
        let of_balance = headed
            .iter()
            .skip(1)
            .copied()
            .find(|&at| at > 0 && columns.headings.is(at - 1, &[Role::Balance]));
        headed.retain(|&at| Some(at) != of_balance);
        let others = (0..columns.profiles.len()).filter(|&at| {
            columns.is_free(at)
                && Some(at) != of_balance
                && !columns.profiles[at].has_sums()
                && !columns.headings.is(at, &[Role::State])
        });
        let all = headed.iter().copied().chain(others).map(|at| {
            Self::new(
                at,
                rows,
                layout.out_code.as_deref().filter(|_| headed.contains(&at)),
                headed.contains(&at),
            )
        });
        let plain_share = |own: &Self| {
            let is_plain = |row: &&Line| {
                let (code, words) = (code(row.cell(own.at)), Words::new(row.cell(own.at)));
                words.is(Phrase::Debit)
                    || words.is(Phrase::Credit)
                    || own.out.is_some()
                    || (code.is_empty() && own.empty_is_out.is_some())
            };
            // Beside "cash", "credit" and "debit" are ways to pay.
            let tells_how_paid = columns.profiles[own.at].values.contains("cash");
            let is_of_codes = columns.headings.is(own.at, &[Role::Kind, Role::Sign])
                || rows.iter().filter(is_plain).count() * 3 > rows.len() * 2;
            let is_told = |row: &&Line| own.is_out(row).is_some();
            (is_of_codes && !tells_how_paid)
                .then(|| (rows.iter().filter(is_told).count(), rows.iter().filter(is_plain).count()))
        };
        let rated = all.filter_map(|own| {
            Some((plain_share(&own).filter(|&(told, _)| 2 * told >= columns.rows.max(1))?, own))
        });
        rated.rev().max_by_key(|(share, _)| *share).map(|(_, own)| own)
    }

    pub fn new(at: usize, rows: &[Line], out_code: Option<&str>, is_headed: bool) -> Self {
        let codes: BTreeSet<_> = rows.iter().map(|row| code(row.cell(at))).collect();
        let written = || codes.iter().filter(|code| !code.is_empty());
        let is_pair = |pair: &&[&str; 2]| {
            written().all(|code| pair.contains(&code.as_str()))
                && written().count() >= if is_headed { 1 } else { 2 }
        };
        let (out, into) = match (out_code, LETTERS.iter().find(is_pair)) {
            (Some(out), _) => (Some(code(out)), None),
            (_, Some([out, into])) => (Some(out.to_string()), Some(into.to_string())),
            _ => (None, None),
        };
        let own = Self { at, out, into, empty_is_out: None };
        let only = written().next().filter(|_| written().count() == 1 && codes.len() == 2);
        let is_plain = |code: &&String| {
            own.out.is_some() || [Phrase::Debit, Phrase::Credit].iter().any(|&way| Words::new(code).is(way))
        };
        Self {
            empty_is_out: only.filter(is_plain).and_then(|code| own.of(code)).map(|is_out| !is_out),
            ..own
        }
    }

    /// Nothing when the row's code says neither.
    pub fn is_out(&self, row: &Line) -> Option<bool> {
        self.of(&code(row.cell(self.at)))
    }

    fn of(&self, code: &str) -> Option<bool> {
        match (&self.out, &self.into) {
            (Some(out), None) => Some(code == out),
            _ if code.is_empty() => self.empty_is_out,
            (Some(out), Some(into)) if code == out || code == into => Some(code == out),
            _ => by_word(code),
        }
    }
}
