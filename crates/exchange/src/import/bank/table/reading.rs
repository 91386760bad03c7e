//! One way to read a table's amounts, and what a row comes to by it.

use qilife_domain::{Currency, excerpt, one_line};

use super::super::entry::{Booking, NOT_BOOKED, joined};
use super::super::words::{Phrase, Words};
use super::codes::Codes;
use super::columns::Columns;
use super::headings::Role;
use super::layout::Column;
use super::profile::Profile;
use crate::table::{Amounts, Dates, Line, Signed, plain};

const OTHER_SIGNS: [char; 9] = ['¥', '₩', '₽', '₺', '₪', '฿', '₱', '₦', '₫'];

#[derive(Clone, PartialEq)]
pub(super) struct Reading {
    pub sums: Sums,
    pub way: Way,
    /// Whether what `sums` and `way` give as coming in went out.
    pub is_flipped: bool,
    /// Whether a fee was charged beside the amount, and is not part of it.
    pub has_fee: bool,
    /// Some wallets call a row pending that their balance has already counted.
    pub keeps_pending: bool,
    pub balance: Option<Balance>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sums {
    One(usize),
    /// Money out and money in.
    Two(Option<usize>, Option<usize>),
}

#[derive(Clone, PartialEq)]
pub(super) enum Way {
    Signed,
    Coded(Codes),
    /// What came in has a plus or `CR`, and the rest went out.
    Marked,
    /// Only the step from the balance before shows it.
    ByBalance {
        is_newest_first: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Balance {
    pub at: usize,
    /// Whether only a day has one, and not each row.
    pub is_daily: bool,
    /// Whether it is the balance before its row.
    pub is_before: bool,
    /// Whether it rises with spending, as on a card.
    pub is_owed: bool,
}

/// What holds for every reading of a table.
pub(super) struct Grid {
    pub columns: Columns,
    pub dates: Dates,
    pub amounts: Amounts,
    /// For an amount that names none.
    pub currency: Currency,
    /// For each column: its heading's currency, the column with its currency, and whether most of its sums are negative.
    pub money: Vec<(Option<Currency>, Option<usize>, bool)>,
    /// The columns of amounts that have a currency each, of which a row fills one.
    pub spare: Vec<usize>,
    pub originals: Vec<usize>,
}

impl Reading {
    pub fn of(sums: Sums) -> Self {
        Self {
            sums,
            way: Way::Signed,
            is_flipped: false,
            has_fee: false,
            keeps_pending: false,
            balance: None,
        }
    }
}

impl Sums {
    pub fn columns(self) -> impl Iterator<Item = usize> {
        match self {
            Self::One(at) => [Some(at), None],
            Self::Two(out, into) => [out, into],
        }
        .into_iter()
        .flatten()
    }
}

impl Grid {
    pub fn new(columns: Columns, dates: Dates, amounts: Amounts, currency: Currency, rows: &[Line]) -> Self {
        let money = |at: usize| {
            let signs = rows
                .iter()
                .filter_map(|row| amounts.read(row.cell(at), Currency::KWD))
                .map(|sum| sum.minor().signum());
            (columns.headings.currency(at), columns.currency_of(at), signs.sum::<i64>() < 0)
        };
        let mut spare = columns.headed(&[Role::Amount], Profile::has_sums);
        spare.retain(|&at| columns.headings.currency(at).is_some());
        let originals = columns.headed(&[Role::Original, Role::Amount], Profile::has_sums);
        Self {
            money: (0..columns.profiles.len()).map(money).collect(),
            spare,
            originals,
            columns,
            dates,
            amounts,
            currency,
        }
    }

    pub fn cell<'a>(&self, row: &'a Line, column: Column) -> &'a str {
        row.cell(self.columns.at(column))
    }

    pub fn date_cell<'a>(&self, row: &'a Line) -> &'a str {
        self.columns
            .dates
            .iter()
            .map(|&at| row.cell(at))
            .find(|cell| cell.contains(char::is_alphanumeric))
            .unwrap_or_default()
    }

    /// Nothing for an empty cell.
    pub fn sum(&self, row: &Line, at: usize) -> Result<Option<Signed>, String> {
        let (text, (headed, column, _)) = (row.cell(at), self.money[at]);
        if !text.contains(char::is_alphanumeric) {
            return Ok(None);
        }
        let (named, symbol) = (row.cell(column), self.currency.symbol().to_string());
        let by_column = Amounts::currency_in(named);
        if by_column.is_none() && !named.is_empty() && named != symbol {
            return Err(format!("“{}” is not the code of a currency.", excerpt(named)));
        }
        let dollars = (text.contains('$') && !symbol.contains('$')).then_some(Currency::USD);
        let currency =
            by_column.or_else(|| Amounts::currency_in(text)).or(headed).or(dollars).unwrap_or(self.currency);
        let is_other_sign = |sign| text.contains(sign) && !currency.symbol().to_string().contains(sign);
        let sum = self.amounts.read(text, currency).filter(|_| !OTHER_SIGNS.into_iter().any(is_other_sign));
        sum.map(Some).ok_or_else(|| format!("“{}” is not an amount in {}.", excerpt(text), currency.code()))
    }

    /// Positive when it has the sign of the rest of its column. One that has the other is a payment that came back.
    fn in_its_column(&self, sum: Signed, at: usize) -> i128 {
        i128::from(if self.money[at].2 { -sum.minor() } else { sum.minor() })
    }

    /// Signed as `reading` has it, and whether that is a guess.
    pub fn amount(&self, reading: &Reading, row: &Line) -> Result<(Signed, bool), String> {
        let (amount, is_guess) = match reading.sums {
            Sums::One(at) => {
                let spare = || {
                    self.spare
                        .iter()
                        .filter(|_| self.spare.contains(&at))
                        .find_map(|&at| self.sum(row, at).ok()?)
                };
                let sum = self.sum(row, at)?.or_else(spare).ok_or("It has no amount.")?;
                let is_out = match &reading.way {
                    Way::Signed | Way::ByBalance { .. } => Some(false),
                    Way::Coded(codes) => codes.is_out(row),
                    Way::Marked => Some(!Amounts::is_credit(row.cell(at))),
                };
                (Signed { is_negative: sum.is_negative != is_out.unwrap_or(true), ..sum }, is_out.is_none())
            }
            Sums::Two(out, into) => {
                let (mut net, mut currency) = (0, None);
                for (at, sign) in
                    [(out, -1), (into, 1)].into_iter().filter_map(|(at, sign)| Some((at?, sign)))
                {
                    if let Some(sum) = self.sum(row, at)? {
                        (net, currency) = (
                            net + sign * self.in_its_column(sum, at),
                            currency.or(Some(sum.money.currency())),
                        );
                    }
                }
                (Signed::new(net, currency.ok_or("It has no amount.")?), false)
            }
        };
        Ok((Signed { is_negative: amount.is_negative != reading.is_flipped, ..amount }, is_guess))
    }

    fn is_pending(&self, reading: &Reading, row: &Line) -> bool {
        let says_so =
            |cell: &str| cell.starts_with(char::is_alphabetic) && Words::new(cell).is(Phrase::NotBooked);
        let is_memo = |at: usize| {
            row.cell(at).eq_ignore_ascii_case("memo") && self.columns.headings.has_word(at, &["impact"])
        };
        let has_state = |&at: &usize| {
            is_memo(at)
                || (says_so(row.cell(at))
                    && !(reading.keeps_pending && row.cell(at).eq_ignore_ascii_case("pending")))
        };
        let title = row.cell(self.columns.titles.first().copied());
        self.columns.states.iter().any(has_state)
            || self.columns.dates.iter().any(|&at| says_so(row.cell(at)))
            || (self.columns.booked.is_some_and(|at| row.cell(at).is_empty())
                && !self.date_cell(row).is_empty())
            || title.get(..8).is_some_and(|start| plain(start) == "pending")
            || Words::new(title).says(Phrase::Reserved)
    }

    /// An unquoted separator in an amount, or in a name before it, moves every later cell.
    fn has_slipped(&self, reading: &Reading, row: &Line) -> bool {
        let width = self.columns.headings.names.len();
        let is_cut = |at: usize| {
            !row.cell(at).contains(['.', ','])
                && row.cell(at + 1).starts_with(|digit: char| digit.is_ascii_digit())
        };
        let extra = || row.cells().skip(width).filter(|cell| !cell.is_empty());
        width > 0
            && extra().next().is_some()
            && (extra().any(Amounts::is_amount) || reading.sums.columns().any(is_cut))
    }

    /// A table with no headings may open or close with a date, the balance and the account's number.
    fn is_bare_figure(&self, row: &Line) -> bool {
        let Columns { headings, titles, profiles, rows, .. } = &self.columns;
        let has_a_word =
            |cell: &str| cell.split(|letter: char| !letter.is_alphabetic()).any(|run| run.len() > 1);
        headings.names.is_empty()
            && *rows > 3
            && row.cells().filter(|cell| !cell.is_empty()).count() == 3
            && !row.cells().any(has_a_word)
            && titles.iter().any(|&at| row.cell(at).is_empty() && profiles[at].filled + 2 >= *rows)
    }

    /// No amount, for a row that has only its fee filled in.
    fn only_a_fee(&self, reading: &Reading, row: &Line) -> Option<(Signed, bool)> {
        let is_blank =
            reading.has_fee && reading.sums.columns().all(|at| matches!(self.sum(row, at), Ok(None)));
        let fee = self.sum(row, self.columns.at(Column::Fee).filter(|_| is_blank)?).ok()??;
        Some((Signed::new(0, fee.money.currency()), false))
    }

    /// Its day and its figures, or why it is skipped.
    pub fn figures(&self, reading: &Reading, row: &Line) -> Result<Booking, String> {
        if self.is_pending(reading, row) {
            return Err(NOT_BOOKED.into());
        }
        let day = self.dates.read(self.date_cell(row)).ok_or_else(|| match self.date_cell(row) {
            "" => "It has no date.".into(),
            text => format!("“{}” is not a date.", excerpt(text)),
        })?;
        if self.is_bare_figure(row) {
            return Err("It has no words, unlike the other rows, so it seems to be a balance.".into());
        } else if self.has_slipped(reading, row) {
            return Err(
                "It has more cells than the header, as when a separator is in an amount or a name.".into()
            );
        }
        let (amount, is_way_unknown) =
            self.amount(reading, row).or_else(|why| self.only_a_fee(reading, row).ok_or(why))?;
        let currency = amount.money.currency();
        let fee = self.columns.at(Column::Fee).filter(|_| reading.has_fee).and_then(|at| {
            let fee = self.amounts.read(row.cell(at), currency).filter(|fee| fee.minor() != 0)?;
            Some(Signed::new(-self.in_its_column(fee, at), currency))
        });
        if amount.minor() == 0 && fee.is_none() {
            return Err("Its amount is zero.".into());
        }
        let mut booking = Booking {
            fee,
            is_way_unknown,
            account: self.cell(row, Column::Account).into(),
            ..Booking::new(row.number, day, amount)
        };
        booking.balance = reading.balance.and_then(|own| {
            let stated = self.amounts.read(row.cell(own.at), currency)?.minor();
            Some(
                if own.is_owed { -stated } else { stated } + if own.is_before { booking.effect() } else { 0 },
            )
        });
        Ok(booking)
    }

    pub fn details(&self, row: &Line) -> String {
        let extra = row.cells().skip(self.columns.profiles.len());
        joined(self.columns.details.iter().map(|&at| row.cell(at)).chain(extra))
    }

    /// Adds a row's words to its figures.
    pub fn described(&self, booking: Booking, row: &Line) -> Booking {
        let ends =
            if booking.amount.is_negative { [Column::To, Column::From] } else { [Column::From, Column::To] };
        // A wallet has a request for money as going from whoever asks.
        let is_holder =
            self.columns.holder.as_ref().is_some_and(|name| plain(self.cell(row, ends[0])) == *name);
        let party = self.cell(row, ends[usize::from(is_holder)]);
        let is_said = self.columns.said(Column::Title).flatten().is_some();
        let mut titles: Vec<_> = self.columns.titles.iter().map(|&at| row.cell(at)).collect();
        // A column that is only a number or an address names nobody.
        if party.contains(char::is_alphabetic)
            && !party.contains(|letter: char| letter.is_ascii_digit() || letter == '@')
        {
            titles.insert(usize::from(is_said).min(titles.len()), party);
        }
        let (text, id) = (row.text(), self.cell(row, Column::Id));
        let is_foreign = |sum: &Signed| sum.money.currency() != booking.currency() && sum.minor() != 0;
        let has_currency = |&&at: &&usize| {
            !row.cell(self.money[at].1).is_empty()
                || self.money[at].0.or(Amounts::currency_in(row.cell(at))).is_some()
        };
        let original = self
            .originals
            .iter()
            .filter(has_currency)
            .find_map(|&at| self.sum(row, at).ok()?.filter(is_foreign));
        Booking {
            key: one_line(&if id.is_empty() { &text } else { id }.to_lowercase()),
            titles: titles.into_iter().filter(|title| !title.is_empty()).map(Into::into).collect(),
            details: self.details(row),
            category: self.cell(row, Column::Category).into(),
            original: original.map(|sum| sum.money),
            text,
            ..booking
        }
    }
}
