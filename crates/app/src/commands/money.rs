//! Who owes whom, and settling it.

use qilife_domain::{
    Currency, Direction, Edit, Escrow, Field, Item, ItemKind, Money, Record, RecordId, RecordKind, debts,
};
use qilife_vault::{Page, Settlement};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Done;
use crate::views::{BalanceView, RecordView, statement};
use crate::{AppError, Command, Engine, Result, Typed};

#[derive(Debug, Deserialize, TS)]
pub struct Balances {}

impl Command for Balances {
    const NAME: &'static str = "balances";
    type Reply = Vec<BalanceView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        BalanceView::of_everyone(&engine.vault)
    }
}

/// The people with whom anything is open, by name, then the jobs that money is set aside for.
#[derive(Debug, Deserialize, TS)]
pub struct Accounts {}

impl Command for Accounts {
    const NAME: &'static str = "accounts";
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

/// Expenses, income, debts and repayments together, newest first.
#[derive(Debug, Deserialize, TS)]
pub struct Activity {
    #[serde(flatten)]
    pub page: Page,
}

impl Command for Activity {
    const NAME: &'static str = "activity";
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        RecordView::of_live(&engine.vault, &engine.vault.money(self.page)?)
    }
}

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Settle {
    /// A name or an id.
    pub person: String,
    /// Unset, each currency.
    #[ts(as = "Option<String>", optional)]
    pub currency: Option<Currency>,
    pub how: Settlement,
}

impl Command for Settle {
    const NAME: &'static str = "settle";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (person, now) = (engine.named(&[RecordKind::Person], &self.person)?, engine.now()?);
        let step = engine.vault.settle(person, self.currency, self.how, now)?;
        Ok(engine.done(step, [person]))
    }
}

/// Splits an expense equally between the owner and some people or a group.
#[derive(Debug, Deserialize, TS)]
pub struct Split {
    pub id: String,
    pub with: String,
}

impl Command for Split {
    const NAME: &'static str = "split";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (id, now) = (engine.record_id(&self.id)?, engine.now()?);
        let typed = [Typed { field: Field::People, value: self.with }];
        let people = match engine.edits(&Item::new(ItemKind::Transaction, ""), &typed)?.pop() {
            Some(Edit::People(people)) if !people.is_empty() => people,
            _ => {
                let expected = "the people or group to split with".into();
                return Err(AppError::Unreadable { field: Field::People, text: String::new(), expected });
            }
        };
        let step = engine.vault.split(id, people, now)?;
        Ok(engine.done(step, [id]))
    }
}

/// How a bill is split.
#[derive(Debug, Deserialize, TS)]
pub struct Shares {
    pub bill: RecordId,
}

#[derive(Debug, Serialize, TS)]
pub struct Division {
    pub shares: Vec<RecordView>,
    /// What is left, which is what counts as spending.
    pub mine: Option<Money>,
}

impl Command for Shares {
    const NAME: &'static str = "shares";
    type Reply = Division;

    fn run(self, engine: &mut Engine) -> Result<Division> {
        let (shares, bill) = (engine.vault.shares(self.bill)?, engine.record_and_item(self.bill)?.1.money);
        let owed =
            shares.iter().filter_map(Record::claim).filter(|claim| claim.direction == Direction::OwedToMe);
        let less = |left: Money, share: Money| {
            if share.currency() == left.currency() { left.less(share.minor()) } else { left }
        };
        let mine = bill.map(|bill| owed.filter_map(|claim| claim.value.money()).fold(bill, less));
        Ok(Division { shares: RecordView::of_live(&engine.vault, &shares)?, mine })
    }
}

/// The repayments that went, wholly or in part, to one debt, oldest first.
#[derive(Debug, Deserialize, TS)]
pub struct Repayments {
    pub debt: RecordId,
}

impl Command for Repayments {
    const NAME: &'static str = "repayments";
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let Some(&person) = engine.vault.record(self.debt)?.0.people.first() else { return Ok(Vec::new()) };
        let history = engine.vault.debts_and_repayments(person)?;
        let toward = debts::standing(&history).payments.into_iter().filter(|paid| paid.debt.id == self.debt);
        let mut repayments: Vec<_> = toward.map(|paid| paid.repayment.clone()).collect();
        repayments.sort_by_key(|repayment| (repayment.day(), repayment.created_at, repayment.id));
        // One that pays the difference between two sides also nets the rest.
        repayments.dedup_by_key(|repayment| repayment.id);
        RecordView::of_live(&engine.vault, &repayments)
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
    type Reply = String;

    fn run(self, engine: &mut Engine) -> Result<String> {
        let person = engine.named(&[RecordKind::Person], &self.person)?;
        let (history, name) =
            (engine.vault.debts_and_repayments(person)?, engine.vault.record(person)?.0.title);
        let in_dispute = engine.vault.disputed_money()?;
        let is_disputed = history.iter().any(|own| in_dispute.iter().any(|other| other.id == own.id));
        let caution = if is_disputed {
            "\n\nI have two versions of one of these amounts, and am still checking it."
        } else {
            ""
        };
        Ok(statement(&name, &history, &engine.home()?) + caution)
    }
}
