//! What a capture's receipts and invoices say, and where on them it stands.

use qilife_domain::{CaptureId, Field, Money, Place};
use qilife_interpret::{Mark, Printed, lines_of, marks_of};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Command, Engine, Result};

/// One for each of its attachments, in their order.
#[derive(Debug, Deserialize, TS)]
pub struct Papers {
    pub capture: CaptureId,
}

#[derive(Debug, Serialize, TS)]
pub struct PaperView {
    pub total: Option<Money>,
    pub marks: Vec<MarkView>,
    pub lines: Vec<LineView>,
}

#[derive(Debug, Serialize, TS)]
pub struct MarkView {
    pub place: Place,
    pub field: Field,
    /// Each way to read it, as an item has that field. The likeliest is first.
    pub values: Vec<String>,
    /// Of an amount.
    pub currency: Option<&'static str>,
    pub is_total: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct LineView {
    pub title: String,
    pub amount: String,
}

impl From<Mark> for MarkView {
    fn from(Mark { place, value }: Mark) -> Self {
        let plain = |field, values| Self { place, field, values, currency: None, is_total: false };
        match value {
            Printed::Amount { money, is_total } => Self {
                currency: Some(money.currency().code()),
                is_total,
                ..plain(Field::Amount, vec![money.decimal()])
            },
            Printed::Day(day, other) => {
                plain(Field::Date, [day].iter().chain(&other).map(ToString::to_string).collect())
            }
            Printed::Name(name) => plain(Field::Title, vec![name]),
        }
    }
}

impl Command for Papers {
    const NAME: &'static str = "papers";
    type Reply = Vec<PaperView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let capture = engine.vault.filed(self.capture)?.capture;
        Ok(engine.reader.papers(&engine.vault, &capture, |rows, context| {
            let (total, lines) = lines_of(rows, context).map(|lines| (lines.total, lines.all)).unzip();
            let currency = total.map_or(context.currency, Money::currency);
            let lines = lines.into_iter().flatten().map(|line| LineView {
                title: line.title,
                amount: Money::signed_decimal(line.minor.into(), currency),
            });
            PaperView {
                total,
                marks: marks_of(rows, context).into_iter().map(Into::into).collect(),
                lines: lines.collect(),
            }
        })?)
    }
}
