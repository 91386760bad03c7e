//! The statements that the owner has accepted. An account's opening balance is derived from them and never
//! written, so it is the same in whatever order, and on whichever devices, they were imported.

use std::collections::HashSet;

use qilife_domain::{Period, RecordId, Statement};
use rusqlite::Connection;

use crate::document::Entry;
use crate::tables::read;
use crate::write::Write;
use crate::{Result, Vault, erasing, records};

impl Vault {
    /// Each with its account.
    pub fn periods(&self) -> Result<Vec<(RecordId, Period)>> {
        let sql = "SELECT import -> '$.statement.periods' AS periods, reviews ->> '$.\"1\".records[0]' AS account
                   FROM qibits INDEXED BY qibits_of_statements CROSS JOIN ai_outputs ON ai_outputs.id = qibits.ai_output_id
                   WHERE import -> 'statement' IS NOT NULL";
        self.read(|db| {
            let each = read::all(db, sql, [], |row| {
                let account =
                    row.optional("account")?.map(|id| after_merges(db, RecordId(id))).transpose()?;
                Ok(row
                    .json::<Vec<Period>>("periods")?
                    .into_iter()
                    .filter_map(move |period| Some((account?, period))))
            })?;
            Ok(each.into_iter().flatten().collect())
        })
    }
}

/// The account that stands for `id` now.
pub(crate) fn after_merges(db: &Connection, id: RecordId) -> Result<RecordId> {
    let (mut id, mut seen) = (RecordId(erasing::successor(db, id.0)?), HashSet::new());
    while seen.insert(id)
        && records::kind_of(db, id)?.is_some()
        && let (record, false) = records::any(db, id)?
        && let Some(next) = record.as_account().and_then(|account| account.merged_into)
    {
        id = next;
    }
    Ok(id)
}

/// Puts in `account` the statement's rows that were accepted without one.
pub(crate) fn adopt(write: &mut Write<'_>, statement: &Statement, account: RecordId) -> Result<()> {
    let sql = "SELECT record_id AS id, is_far FROM links CROSS JOIN movements ON record_id = target_id AND cleared_by = source_id
               WHERE source_id = ?1 AND account_id IS NULL";
    for row in &statement.adopts {
        for (id, is_far) in read::all(write.db, sql, [row.to_string()], |row| {
            Ok((RecordId(row.required("id")?), row.get::<bool>("is_far")?))
        })? {
            let mut record = records::existing(write.db, id)?;
            record.accounts_mut().skip(is_far.into()).take(1).for_each(|own| *own = Some(account));
            write.put(Entry::Record(record))?;
        }
    }
    Ok(())
}
