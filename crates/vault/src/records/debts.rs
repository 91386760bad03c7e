use qilife_domain::{Record, RecordId, RecordKind};
use rusqlite::{Connection, params_from_iter};

use crate::tables::read;
use crate::{Result, Vault};

impl Vault {
    /// What balances and open debts are computed from, for one person or for everyone.
    pub fn debts_and_repayments(&self, person: Option<RecordId>) -> Result<Vec<Record>> {
        self.read(|db| debts_and_repayments(db, person))
    }
}

pub(crate) fn debts_and_repayments(db: &Connection, person: Option<RecordId>) -> Result<Vec<Record>> {
    let clauses = if person.is_some() { "WHERE person_id = ?1" } else { "" };
    let of_kind = |kind| read::records(db, kind, clauses, params_from_iter(person.map(|id| id.to_string())));
    let mut records = of_kind(RecordKind::Obligation)?;
    records.extend(of_kind(RecordKind::Repayment)?);
    Ok(records)
}
