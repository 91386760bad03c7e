use chrono::NaiveDate;
use qilife_domain::{AccountType, RecordId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Book;
use crate::{Command, Engine, Result};

/// Each account once for each currency that it has, its own first.
#[derive(Debug, Deserialize, TS)]
pub struct Accounts {}

#[derive(Debug, Serialize, TS)]
pub struct AccountView {
    pub id: RecordId,
    pub account: String,
    pub currency: &'static str,
    /// Negative for what is owed, as on a card.
    pub balance: String,
    /// How much of that no bank's row has told of yet. Null until a file has been imported.
    pub uncleared: Option<String>,
    pub account_type: Option<AccountType>,
    pub digits: Option<String>,
    pub is_default: bool,
    /// From its latest statement.
    pub bank: Option<BankBalance>,
}

#[derive(Debug, Serialize, TS)]
pub struct BankBalance {
    pub day: NaiveDate,
    pub balance: String,
    /// The ledger's balance on that day, less the bank's.
    pub difference: String,
    pub matches: bool,
}

impl Command for Accounts {
    const NAME: &'static str = "accounts";
    type Reply = Vec<AccountView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let default = engine.vault.default_account()?.map(|own| own.id);
        let view = |book: Book| {
            let (own, is_imported) =
                (book.account.as_account(), book.movements.iter().any(|own| own.cleared_by.is_some()));
            let bank = book.periods.last().map(|period| {
                let difference = book.on(period.last) - i128::from(period.closing);
                BankBalance {
                    day: period.last,
                    balance: book.decimal(period.closing.into()),
                    difference: book.decimal(difference),
                    matches: difference == 0,
                }
            });
            AccountView {
                id: book.account.id,
                account: book.account.title.clone(),
                currency: book.currency.code(),
                balance: book.decimal(book.balance()),
                uncleared: is_imported.then(|| book.decimal(book.sum(|own| own.cleared_by.is_none()))),
                account_type: own.and_then(|own| own.account_type),
                digits: own.and_then(|own| own.digits.clone()),
                is_default: default == Some(book.account.id),
                bank,
            }
        };
        Ok(engine.books()?.into_iter().map(view).collect())
    }
}
