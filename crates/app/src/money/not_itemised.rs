//! Money that went to a card or a wallet whose own spending is not in the ledger. It is no spending, and yet was spent.

use std::ops::RangeInclusive;

use chrono::{Days, NaiveDate};
use qilife_domain::{AccountType, Direction, Edit, Money, RecordId};
use qilife_vault::{Area, TransferOut};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Done, Engine, Result};

/// A card is paid off for the weeks before, and a wallet is filled for the weeks after.
const PERIOD: Days = Days::new(45);

impl Engine {
    pub(crate) fn not_itemised(&self, days: RangeInclusive<NaiveDate>) -> Result<Vec<TransferOut>> {
        let mut found = Vec::new();
        for transfer in self.vault.transfers_out(days)? {
            let own = transfer
                .to
                .map(|id| self.vault.record(id))
                .transpose()?
                .and_then(|(own, _)| own.as_account()?.account_type);
            let day = transfer.day;
            let days = match own.or_else(|| qilife_exchange::destination(&transfer.words)) {
                Some(AccountType::Card) => day.checked_sub_days(PERIOD).unwrap_or(day)..=day,
                Some(AccountType::Wallet | AccountType::Cash) => {
                    day.checked_sub_days(Days::new(7)).unwrap_or(day)
                        ..=day.checked_add_days(PERIOD).unwrap_or(day)
                }
                _ => continue,
            };
            if !transfer.to.map_or(Ok(false), |account| self.vault.has_spending(account, days))? {
                found.push(transfer);
            }
        }
        Ok(found)
    }
}

/// Newest first.
#[derive(Debug, Deserialize, TS)]
pub struct NotItemised {
    pub from: NaiveDate,
    pub to: NaiveDate,
}

#[derive(Debug, Serialize, TS)]
pub struct NotItemisedRow {
    pub record: RecordView,
    pub day: NaiveDate,
    pub amount: String,
    pub currency: &'static str,
}

impl Command for NotItemised {
    const NAME: &'static str = "not_itemised";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names]);
    type Reply = Vec<NotItemisedRow>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let row = |TransferOut { record, day, minor, currency, .. }| {
            Ok(NotItemisedRow {
                record: RecordView::load(&engine.vault, record)?,
                day,
                amount: Money::signed_decimal(minor.into(), currency),
                currency: currency.code(),
            })
        };
        engine.not_itemised(self.from..=self.to)?.into_iter().map(row).collect()
    }
}

/// Counts money that was not itemised as spending, in one step.
#[derive(Debug, Deserialize, TS)]
pub struct CountAsSpending {
    pub ids: Vec<RecordId>,
}

impl Command for CountAsSpending {
    const NAME: &'static str = "count_as_spending";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (mut changes, now) = (Vec::new(), engine.now()?);
        for &id in &self.ids {
            let (_, item) = engine.record_and_item(id)?;
            // The record may be the card's own row for the payment.
            let turned = (item.direction == Some(Direction::In))
                .then_some([Edit::Direction(Direction::Out), Edit::Account(item.other_account)]);
            changes.push((id, turned.into_iter().flatten().chain([Edit::Nature(None)]).collect()));
        }
        let step = engine.vault.edit(changes, now)?;
        Ok(engine.done(step, self.ids))
    }
}
