use std::collections::{BTreeSet, HashMap};

use chrono::{DateTime, Utc};
use qilife_domain::{
    Body, CaptureId, EscrowState, ItemView, Money, Record, RecordId, RecordKind, Status, debts,
};
use qilife_vault::Vault;
use serde::Serialize;
use ts_rs::TS;

use crate::Result;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(optional_fields)]
pub struct RecordView {
    pub id: RecordId,
    pub status: Status,
    #[serde(flatten)]
    pub item: ItemView,
    /// For a person or a thread, the title again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// For an open debt of money, what repayments have left of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remaining: Option<String>,
    /// For a job that has been funded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub escrow: Option<EscrowState>,
    pub created_at: DateTime<Utc>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capture: Option<CaptureId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct BalanceView {
    pub person: String,
    pub person_id: RecordId,
    pub currency: &'static str,
    /// Positive when they owe the owner.
    pub amount: String,
}

impl RecordView {
    pub(crate) fn load(vault: &Vault, id: RecordId) -> Result<Self> {
        let (record, live) = vault.record(id)?;
        let view = Self::of_live(vault, &[record])?.swap_remove(0);
        Ok(if live { view } else { Self { status: Status::Deleted, remaining: None, ..view } })
    }

    pub(crate) fn of_live(vault: &Vault, records: &[Record]) -> Result<Vec<Self>> {
        let names = vault.names(records)?;
        let debtors = records.iter().filter(|record| record.kind() == RecordKind::Obligation);
        let mut open = HashMap::new();
        for &person in debtors.flat_map(|debt| &debt.people).collect::<BTreeSet<_>>() {
            let history = vault.debts_and_repayments(Some(person))?;
            open.extend(
                debts::open(&history).into_iter().map(|debt| (debt.record.id, debt.remaining.value.money())),
            );
        }
        let view = |record: &Record| Self {
            id: record.id,
            status: match &record.body {
                Body::Action(action) if action.done => Status::Done,
                Body::Obligation(_) if !open.contains_key(&record.id) => Status::Settled,
                Body::Action(_) | Body::Obligation(_) => Status::Open,
                Body::Transaction(_) | Body::Repayment(_) | Body::Note => Status::Recorded,
                Body::Person(_) | Body::Thread | Body::Bucket { .. } => Status::Active,
            },
            item: record.to_item(&names).into(),
            name: matches!(record.body, Body::Person(_) | Body::Thread).then(|| record.title.clone()),
            remaining: open.get(&record.id).copied().flatten().map(Money::decimal),
            escrow: record.job().and_then(|job| job.escrow).map(|escrow| escrow.state),
            created_at: record.created_at,
            capture: record.origin.map(|origin| origin.capture),
        };
        Ok(records.iter().map(view).collect())
    }
}

impl BalanceView {
    /// One person's balances or everyone's, by name and then currency.
    pub(crate) fn load(vault: &Vault, person: Option<RecordId>) -> Result<Vec<Self>> {
        let history = vault.debts_and_repayments(person)?;
        let names = vault.names(&history)?;
        let view = |balance: debts::Balance| Self {
            person: names.get(&balance.person).cloned().unwrap_or_default(),
            person_id: balance.person,
            currency: balance.currency.code(),
            amount: Money::signed_decimal(balance.minor, balance.currency),
        };
        let mut balances: Vec<_> = debts::balances(&history).into_iter().map(view).collect();
        balances.sort_by_cached_key(|balance| (balance.person.to_lowercase(), balance.currency));
        Ok(balances)
    }
}
