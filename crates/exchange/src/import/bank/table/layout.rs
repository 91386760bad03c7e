//! What the owner is shown of how a table is read, and what they can say of it.

use std::collections::BTreeMap;

use qilife_domain::ItemView;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};
use ts_rs::TS;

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
    /// The payer, who is the title of money that came in, and the payee of money that went out.
    From,
    To,
    /// Signed. Or there are `Out` and `In`.
    Amount,
    Out,
    In,
    /// Says "debit" or "credit" of an amount that has no sign.
    #[strum(to_string = "sign", serialize = "direction")]
    Sign,
    Currency,
    State,
    Fee,
    Category,
    Balance,
    /// Only a card's statement has one.
    Card,
    /// The bank's own, for the row.
    Id,
    /// For a file of several accounts.
    Account,
}

/// What the owner says of a bank's file. What is unset is worked out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
#[serde(default)]
pub struct Layout {
    /// Each is a heading, or a number from 1. An empty one says that there is no such column.
    pub columns: BTreeMap<Column, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spending_is_positive: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day_first: Option<bool>,
    /// What the `Sign` column has for money that went out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out_code: Option<String>,
}

/// How a bank's table was read, for the owner to correct.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Bank {
    /// Only numbers, when it has no header.
    pub headings: Vec<String>,
    /// The first row.
    pub example: Vec<String>,
    pub layout: Layout,
    /// What is worth keeping for the account's next file: what the owner said, and what this file showed.
    #[serde(skip)]
    pub settled: Layout,
}

/// Nothing proves how a table is to be read.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(rename = "ReadingQuestion")]
pub struct Question {
    pub why: String,
    #[serde(flatten)]
    pub bank: Bank,
    /// None when not even a guess can be made.
    pub readings: Vec<PossibleReading>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct PossibleReading {
    pub label: String,
    /// The answer that picks it.
    pub layout: Layout,
    pub rows: Vec<ItemView>,
}

impl Layout {
    pub(super) fn names(&self, column: Column) -> bool {
        self.columns.get(&column).is_some_and(|name| !name.is_empty())
    }

    /// With what `earlier` said of all that this leaves unsaid.
    pub fn over(mut self, earlier: &Self) -> Self {
        let is_of_sums = |column: &Column| matches!(column, Column::Amount | Column::Out | Column::In);
        let has_sums = self.columns.keys().any(is_of_sums);
        for (&column, name) in earlier.columns.iter().filter(|(column, _)| !has_sums || !is_of_sums(column)) {
            self.columns.entry(column).or_insert_with(|| name.clone());
        }
        Self {
            spending_is_positive: self
                .spending_is_positive
                .or(earlier.spending_is_positive.filter(|_| !has_sums)),
            day_first: self.day_first.or(earlier.day_first),
            out_code: self.out_code.or(earlier.out_code.clone()),
            ..self
        }
    }

    /// As the command takes it.
    fn flags(&self) -> String {
        let columns = self.columns.iter().map(|(column, name)| format!("--column {column}={name}"));
        let sign = self
            .spending_is_positive
            .map(|is| format!("--spending {}", if is { "positive" } else { "negative" }));
        let code = self.out_code.as_ref().map(|code| format!("--out-code '{}'", code.replace('\'', "'\\''")));
        columns.chain(sign).chain(code).collect::<Vec<_>>().join(" ")
    }
}

impl std::fmt::Display for Question {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} The columns are: {}.", self.why, self.bank.headings.join(", "))?;
        if self.readings.is_empty() {
            write!(f, " Say which is which, such as --column date=1 --column title=2 --column amount=3.")?;
        }
        for reading in &self.readings {
            write!(f, "\n\n{}: {}", reading.label, reading.layout.flags())?;
            for ItemView { item, amount, .. } in &reading.rows {
                let way = item.direction.map(<&str>::from).unwrap_or_default();
                write!(
                    f,
                    "\n  {} {way:<3} {:>10}  {}",
                    item.date.unwrap_or_default(),
                    amount.as_deref().unwrap_or_default(),
                    item.title
                )?;
            }
        }
        Ok(())
    }
}
