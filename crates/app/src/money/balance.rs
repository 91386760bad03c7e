//! What a person and the owner owe each other, in one currency.

use qilife_domain::{Money, RecordId, debts};
use qilife_vault::{Outstanding, Vault};
use serde::Serialize;
use ts_rs::TS;

use crate::Result;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct BalanceView {
    pub person: String,
    pub person_id: RecordId,
    pub currency: &'static str,
    /// Positive when they owe the owner.
    pub amount: String,
    /// Whether it includes an amount that devices disagree about.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub disputed: bool,
}

impl BalanceView {
    /// By name and then currency.
    pub(crate) fn of_everyone(vault: &Vault) -> Result<Vec<Self>> {
        let mut balances = Self::named(vault, vault.balances()?, |person| Ok(vault.record(person)?.0.title))?;
        balances.sort_by_cached_key(|balance| (balance.person.to_lowercase(), balance.currency));
        Ok(balances)
    }

    pub(crate) fn of(
        vault: &Vault,
        open: &[Outstanding],
        name: impl Fn(RecordId) -> Result<String>,
    ) -> Result<Vec<Self>> {
        Self::named(vault, debts::balances(open.iter().map(|debt| (debt.person, &debt.remaining))), name)
    }

    fn named(
        vault: &Vault,
        balances: Vec<debts::Balance>,
        name: impl Fn(RecordId) -> Result<String>,
    ) -> Result<Vec<Self>> {
        let in_dispute = if balances.is_empty() { Vec::new() } else { vault.disputed_money()? };
        let view = |debts::Balance { person, currency, minor }| {
            let amount = Money::signed_decimal(minor, currency);
            let disputed =
                in_dispute.iter().any(|record| record.is_owed() && record.people.contains(&person));
            Ok(Self { person: name(person)?, person_id: person, currency: currency.code(), amount, disputed })
        };
        balances.into_iter().map(view).collect()
    }
}
