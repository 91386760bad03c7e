use chrono::NaiveDate;
use qilife_vault::Page;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Engine, Result};

/// What moved in one account, newest first, each with the balance that it left in its currency.
#[derive(Debug, Deserialize, TS)]
pub struct Register {
    /// A name or an id.
    pub account: String,
    #[serde(flatten)]
    pub page: Page,
}

#[derive(Debug, Serialize, TS)]
pub struct RegisterRow {
    pub record: RecordView,
    /// The day and the amount are the bank's, once it has told of the payment.
    pub day: NaiveDate,
    /// Negative when it left.
    pub amount: String,
    pub currency: &'static str,
    pub balance: String,
    pub cleared: bool,
}

impl Command for Register {
    const NAME: &'static str = "register";
    type Reply = Vec<RegisterRow>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let (books, mut all) = (engine.books_of(&self.account)?, Vec::new());
        for book in &books {
            let mut balance = book.start();
            for movement in &book.movements {
                balance += i128::from(movement.minor);
                all.push((book, movement, balance));
            }
        }
        all.sort_by_key(|(_, movement, _)| movement.day);
        let row = |(book, movement, balance): (&super::Book, &qilife_vault::Movement, i128)| {
            Ok(RegisterRow {
                record: RecordView::load(&engine.vault, movement.record)?,
                day: movement.day,
                amount: book.decimal(movement.minor.into()),
                currency: book.currency.code(),
                balance: book.decimal(balance),
                cleared: movement.cleared_by.is_some(),
            })
        };
        engine.vault.at_once(|| self.page.of(all.into_iter().rev()).map(row).collect())
    }
}
