//! Who owes whom.

use qilife_domain::{Escrow, RecordId, RecordKind};
use qilife_vault::Area;
use serde::Deserialize;
use ts_rs::TS;

use super::balance::BalanceView;
use super::statement::{Divided, InTab, statement};
use crate::records::RecordView;
use crate::{Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
pub struct Balances {}

impl Command for Balances {
    const NAME: &'static str = "balances";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names]);
    type Reply = Vec<BalanceView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        BalanceView::of_everyone(&engine.vault)
    }
}

/// The people with whom anything is open, by name, then the jobs that money is set aside for.
#[derive(Debug, Deserialize, TS)]
pub struct Debtors {}

impl Command for Debtors {
    const NAME: &'static str = "debtors";
    const READS: Option<&[Area]> = Some(&[Area::Actions, Area::Money, Area::Names]);
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let mut ids: Vec<_> = engine.vault.outstanding(None)?.into_iter().map(|debt| debt.person).collect();
        ids.dedup();
        let mut records = engine.records(ids)?;
        records.sort_by_cached_key(|person| person.title.to_lowercase());
        let jobs = engine.vault.open_jobs()?.into_iter();
        records.extend(jobs.filter(|job| job.job().and_then(|job| job.escrow).is_some_and(Escrow::is_held)));
        RecordView::of_live(&engine.vault, &records)
    }
}

/// The repayments that went, wholly or in part, to one debt, oldest first.
#[derive(Debug, Deserialize, TS)]
pub struct Repayments {
    pub debt: RecordId,
}

impl Command for Repayments {
    const NAME: &'static str = "repayments";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names]);
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        RecordView::of_live(&engine.vault, &engine.vault.repayments_of(&engine.vault.record(self.debt)?.0)?)
    }
}

/// Plain text to send to one person: what has passed since the two were last square.
#[derive(Debug, Deserialize, TS)]
pub struct Statement {
    /// A name or an id.
    pub person: String,
}

impl Command for Statement {
    const NAME: &'static str = "statement";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names]);
    type Reply = String;

    fn run(self, engine: &mut Engine) -> Result<String> {
        let person = engine.named(&[RecordKind::Person], &self.person)?;
        let (history, name) =
            (engine.vault.debts_and_repayments(person)?, engine.vault.record(person)?.0.title);
        let in_dispute = engine.vault.disputed_money()?;
        let is_disputed = in_dispute.iter().any(|record| record.is_owed() && record.people.contains(&person));
        let mut in_tabs = Vec::new();
        for open in engine.vault.open_in_tabs(person)? {
            let thread = open
                .first()
                .and_then(|debt| debt.thread)
                .map(|thread| engine.vault.record(thread))
                .transpose()?;
            let records = engine.records(open.iter().map(|debt| debt.id))?;
            in_tabs.extend(thread.map(|(thread, _)| InTab {
                thread: thread.title,
                open: records.into_iter().zip(open).collect(),
            }));
        }
        let mut divided = std::collections::HashMap::new();
        for part in history.iter().filter(|own| own.repayment().is_some()) {
            let tabs = engine.vault.tabs_paid_by(person, part.id)?;
            if !tabs.is_empty()
                && let Some(whole) =
                    engine.vault.record(part.id)?.0.claim().filter(|&own| Some(own) != part.claim())
            {
                divided.insert(part.id, Divided { whole: whole.clone(), tabs });
            }
        }
        let caution = if is_disputed {
            "\n\nI have two versions of one of these amounts, and am still checking it."
        } else {
            ""
        };
        Ok(statement(&name, &history, &divided, &in_tabs, &engine.home()?) + caution)
    }
}
