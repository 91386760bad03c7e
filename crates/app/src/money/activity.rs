use qilife_vault::{Area, Page};
use serde::Deserialize;
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Engine, Result};

/// Expenses, income, debts and repayments together, newest first.
#[derive(Debug, Deserialize, TS)]
pub struct Activity {
    #[serde(flatten)]
    pub page: Page,
}

impl Command for Activity {
    const NAME: &'static str = "activity";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names]);
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let all = engine.vault.money(self.page)?.into_iter().map(|record| engine.vault.as_bill(record));
        RecordView::of_live(&engine.vault, &all.collect::<Result<Vec<_>, _>>()?)
    }
}
