//! A bank's or a card's statement, in whatever layout.

mod columns;
mod nature;
mod way;

use std::collections::HashMap;

use chrono::NaiveDate;
use qilife_domain::{Direction, Format, Item, ItemKind, Money, Nature, excerpt, one_line};
use serde::Serialize;
use ts_rs::TS;

pub use columns::{Column, Layout};

use super::category::category;
use super::{Found, ImportOptions};
use crate::error::FORMATS;
use crate::table::{self, Amounts, Dates, Line, OPENING, Signed, plain};
use crate::{ImportError, Result};
use columns::Columns;
use way::Ways;

const NOT_BOOKED: &[&str] =
    &["pending", "reverted", "declined", "failed", "cancelled", "vorgemerkt", "umsatz vorgemerkt"];

/// How a bank's file was read, for the owner to correct.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Bank {
    pub headings: Vec<String>,
    /// Without one the headings are only numbers, which say nothing of whose file it is.
    #[serde(skip)]
    pub has_header: bool,
    /// The first row.
    pub example: Vec<String>,
    pub layout: Layout,
}

/// A row that went through, with its amount as the file signs it.
#[derive(Clone, Copy)]
struct Booking<'a> {
    row: &'a Line,
    date: NaiveDate,
    amount: Signed,
}

struct Reader<'a> {
    columns: Columns,
    dates: Dates,
    amounts: Amounts,
    /// That of the amount's heading, or the owner's.
    currency: qilife_domain::Currency,
    /// The columns of money out that the bank writes with a minus.
    negative: Vec<Column>,
    /// Of the header.
    width: usize,
    options: &'a ImportOptions<'a>,
}

pub(super) fn read(text: &str, options: &ImportOptions<'_>) -> Result<Option<Found>> {
    let lines: Vec<_> = table::lines(text).collect();
    let Some((header, rows)) = split(&lines) else { return Ok(None) };
    let numbered = || (1..=rows[0].cells().count()).map(|number| format!("Column {number}")).collect();
    let headings: Vec<String> =
        header.map_or_else(numbered, |header| header.cells().map(Into::into).collect());
    let (layout, mut found) = ((options.layout)(&headings), Found::new(Format::Bank));
    let mut columns = header.map(Columns::by_heading).unwrap_or_default();
    columns.obey(&layout, &headings)?;
    if columns.guess(rows) {
        found.remark(
            "This layout is not a known one, so its columns were told by what they hold. Check them.",
        );
    }
    if !columns.are_enough() {
        return Err(ImportError::Columns(
            format!("QiLife reads {FORMATS}. If this is a bank’s file, its layout is not known."),
            headings,
        ));
    }

    let sums = [Column::Amount, Column::Out, Column::In].map(|column| columns.at(column));
    let dates = Dates::settle(
        rows.iter().map(|row| row.cell(columns.at(Column::Date))),
        options.locale,
        layout.day_first,
    )?;
    let amounts = Amounts::settle(rows.iter().flat_map(|row| sums.map(|at| row.cell(at))), options.locale);
    found.remarks.extend(dates.remark().into_iter().chain(amounts.remark()));
    let currency = sums
        .iter()
        .flatten()
        .find_map(|&at| Amounts::currency_in(headings.get(at)?))
        .unwrap_or(options.currency);
    let is_written_negative = |&column: &Column| {
        let sums = rows.iter().filter_map(|row| amounts.read(row.cell(columns.at(column)), currency));
        sums.map(|sum| sum.minor().signum()).sum::<i64>() < 0
    };
    let negative = [Column::Out, Column::Fee].into_iter().filter(is_written_negative).collect();
    let width = header.map_or(usize::MAX, |header| header.cells().count());
    let reader = Reader { columns, dates, amounts, currency, negative, width, options };

    let mut booked = Vec::new();
    for row in rows {
        match reader.booking(row) {
            Ok(booking) => booked.push(booking),
            Err(_) if row.cells().any(|cell| cell.lines().skip(1).any(Dates::is_date)) => {
                return Err(ImportError::Broken {
                    line: row.number,
                    reason: "a quotation mark is never closed".into(),
                });
            }
            Err(reason) => found.skip(row.number, reason),
        }
    }
    let ways = Ways::settle(&booked, &reader.columns, layout.spending_is_positive);
    found.remarks.extend(ways.remark.map(Into::into));
    // A net amount has had its fee taken off.
    let is_net =
        sums[0].and_then(|at| headings.get(at)).is_some_and(|heading| plain(heading).starts_with("net"));
    let mut categories = HashMap::new();
    for booking in booked {
        let (Booking { row, date, amount }, is_negative) = (booking, ways.is_out(&booking));
        let item = reader.item(
            row,
            date,
            Signed { is_negative, ..amount },
            ways.is_flipped_for(&booking),
            &mut categories,
        );
        let way = item.direction.map(<&str>::from).unwrap_or_default();
        let key = format!("{} {date} {way} {} {}", options.account, amount.money, item.title);
        let fee = reader
            .amounts
            .read(reader.cell(row, Column::Fee), amount.money.currency())
            .filter(|fee| fee.minor() != 0 && !is_net);
        let fee = fee.map(|fee| Item {
            direction: Some(if reader.is_reversed(Column::Fee, fee) {
                Direction::In
            } else {
                Direction::Out
            }),
            money: Some(fee.money),
            date: Some(date),
            ..Item::new(ItemKind::Transaction, format!("Fee: {}", item.title))
        });
        found.add(
            row.number,
            &key,
            row.text(),
            [item].into_iter().filter(|_| amount.minor() != 0).chain(fee).collect(),
        );
    }
    let columns = reader.columns.0.iter().map(|(&column, at)| (column, (at + 1).to_string())).collect();
    let layout =
        Layout { columns, spending_is_positive: Some(ways.is_flipped), day_first: Some(dates.day_first) };
    found.bank = Some(Bank {
        headings,
        has_header: header.is_some(),
        example: rows[0].cells().map(Into::into).collect(),
        layout,
    });
    Ok(Some(found))
}

/// The header, if there is one, and the rows under it. Nothing when no row has a date and a sum.
fn split(lines: &[Line]) -> Option<(Option<&Line>, &[Line])> {
    let opening = || lines.iter().take(OPENING);
    let is_booking = |line: &Line| {
        line.cells().count() > 2
            && line.cells().any(Dates::is_date)
            && line.cells().any(|cell| Amounts::is_amount(cell) && !Dates::is_date(cell))
    };
    let is_heading = |line: &Line| {
        line.cells().filter(|cell| !cell.is_empty()).count() > 2 && !line.cells().any(Dates::is_date)
    };
    let first = match opening().position(|line| Columns::by_heading(line).are_enough()) {
        Some(header) => header + 1,
        None => {
            let widest = opening().filter(|line| is_booking(line)).map(|line| line.cells().count()).max()?;
            let first = opening().position(|line| is_booking(line) && line.cells().count() == widest)?;
            let after = &lines[first..lines.len().min(OPENING)];
            Some(first).filter(|_| 2 * after.iter().filter(|line| is_booking(line)).count() > after.len())?
        }
    };
    Some((
        first
            .checked_sub(1)
            .map(|above| &lines[above])
            .filter(|line| is_heading(line) || Columns::by_heading(line).are_enough()),
        lines.get(first..).filter(|rows| !rows.is_empty())?,
    ))
}

impl Reader<'_> {
    fn cell<'a>(&self, row: &'a Line, column: Column) -> &'a str {
        row.cell(self.columns.at(column))
    }

    /// Or why it is skipped.
    fn booking<'a>(&self, row: &'a Line) -> Result<Booking<'a>, String> {
        let cell = |column| self.cell(row, column);
        let is_pending = [Column::State, Column::Date]
            .iter()
            .any(|&column| NOT_BOOKED.contains(&plain(cell(column)).as_str()));
        if is_pending || plain(cell(Column::Title)).starts_with("pending ") {
            return Err("It is not booked: it is pending, or did not go through.".into());
        }
        let date = self.dates.read(cell(Column::Date)).ok_or_else(|| match cell(Column::Date) {
            "" => "It has no date.".into(),
            text => format!("“{}” is not a date.", excerpt(text)),
        })?;
        if row.cells().skip(self.width).any(|cell| !cell.is_empty()) {
            return Err(
                "It has more cells than the header, as when a separator is in an amount or a name.".into()
            );
        }
        let named = cell(Column::Currency);
        if !named.is_empty()
            && Amounts::currency_in(named).is_none()
            && named != self.currency.symbol().to_string()
        {
            return Err(format!("“{}” is not the code of a currency.", excerpt(named)));
        }
        let mut sums = Vec::new();
        for column in [Column::Amount, Column::Out, Column::In] {
            let text = cell(column);
            if text.contains(|letter: char| letter.is_alphanumeric())
                && (column == Column::Amount || cell(Column::Amount).is_empty())
            {
                let currency = Amounts::currency_in(cell(Column::Currency))
                    .or(Amounts::currency_in(text))
                    .unwrap_or(self.currency);
                let is_other_sign =
                    |sign| text.contains(sign) && !currency.symbol().to_string().contains(sign);
                let sum = self
                    .amounts
                    .read(text, currency)
                    .filter(|_| !['¥', '₩', '₽', '₺', '₪', '฿', '₱', '₦', '₫'].into_iter().any(is_other_sign))
                    .ok_or_else(|| format!("“{}” is not an amount in {}.", excerpt(text), currency.code()))?;
                sums.push(match column {
                    Column::Amount => sum,
                    _ => Signed {
                        is_negative: (column == Column::Out) != self.is_reversed(column, sum),
                        ..sum
                    },
                });
            }
        }
        let (currency, net) = (
            sums.first().ok_or("It has no amount.")?.money.currency(),
            sums.iter().map(|sum| i128::from(sum.minor())).sum::<i128>(),
        );
        let has_fee = self.amounts.read(cell(Column::Fee), currency).is_some_and(|fee| fee.minor() != 0);
        if net == 0 && !has_fee {
            Err("Its amount is zero.".into())
        } else {
            Ok(Booking {
                row,
                date,
                amount: Signed { money: Money::clamped(net.abs(), currency), is_negative: net < 0 },
            })
        }
    }

    /// Whether it has the other sign from the rest of its column, as a payment that came back does.
    fn is_reversed(&self, column: Column, sum: Signed) -> bool {
        sum.is_negative != self.negative.contains(&column)
    }

    fn item(
        &self,
        row: &Line,
        date: NaiveDate,
        amount: Signed,
        is_flipped: bool,
        categories: &mut HashMap<String, Option<String>>,
    ) -> Item {
        let named = [Column::Title, Column::Memo, Column::Sign]
            .map(|column| self.cell(row, column))
            .into_iter()
            .find(|words| !words.is_empty());
        let title = one_line(named.unwrap_or("Bank transaction"));
        let is_card = is_flipped || self.columns.at(Column::Card).is_some();
        let nature = nature::of(&row.text(), !amount.is_negative, is_card);
        let words: String = format!("{title} {}", self.cell(row, Column::Category))
            .chars()
            .filter(|letter| !letter.is_ascii_digit())
            .collect();
        let is_spending = nature == Some(Nature::Refund) || (amount.is_negative && nature.is_none());
        Item {
            direction: Some(if amount.is_negative { Direction::Out } else { Direction::In }),
            money: Some(amount.money),
            date: Some(date),
            nature,
            category: is_spending
                .then(|| {
                    categories.entry(words).or_insert_with_key(|words| category(words, self.options)).clone()
                })
                .flatten(),
            ..Item::new(ItemKind::Transaction, title)
        }
    }
}
