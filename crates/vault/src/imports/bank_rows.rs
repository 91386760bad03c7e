//! The rows of banks' earlier files, to hold a new file against.

use chrono::NaiveDate;
use qilife_domain::{
    CaptureId, Decision, Draft, Format, ImportId, Imported, Interpreter, Item, Money, Reading, RecordId,
};

use crate::document::Entry;
use crate::tables::read;
use crate::undo::journal;
use crate::{Cause, Owner, Result, Vault, accounts, captures};

#[derive(Debug, Clone, PartialEq)]
pub struct EarlierBankRow {
    pub id: CaptureId,
    pub import: ImportId,
    pub format: Format,
    pub text: String,
    pub account: Option<RecordId>,
    pub balance: Option<i64>,
    pub state: RowState,
    /// As its file was read. `minor` is negative when it went out.
    pub title: String,
    pub day: NaiveDate,
    pub minor: i64,
    pub money: Money,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowState {
    Waiting,
    Accepted,
    Rejected,
    /// Another reading of its file took its place.
    Replaced,
}

/// The account of an accepted row is its record's, which the owner may have set since.
const ROWS: &str = "
    SELECT id, text, import, ai_output_id IS NOT NULL AS is_accepted,
        EXISTS (SELECT 1 FROM import_rows WHERE qibit_id = qibits.id) AS waits,
        (SELECT proposed -> '$.items.\"1\"' FROM ai_outputs WHERE qibit_id = qibits.id ORDER BY attempt DESC LIMIT 1) AS item,
        (SELECT closed FROM ai_outputs WHERE qibit_id = qibits.id ORDER BY attempt DESC LIMIT 1) IS 'superseded' AS is_replaced,
        (SELECT coalesce(account_id, '') FROM links CROSS JOIN movements ON record_id = target_id AND cleared_by = source_id
         WHERE source_id = qibits.id) AS account
    FROM qibits INDEXED BY qibits_by_import
    WHERE import IS NOT NULL AND import ->> 'id' > '' AND import ->> 'format' IN ('bank', 'ofx', 'qif', 'camt') AND import -> 'statement' IS NULL";

impl Vault {
    pub fn earlier_bank_rows(&self) -> Result<Vec<EarlierBankRow>> {
        self.read(|db| {
            let mut merged = std::collections::HashMap::new();
            let rows = read::all(db, ROWS, [], |row| {
                let (import, Some(item)) =
                    (row.json::<Imported>("import")?, row.json::<Option<Item>>("item")?)
                else {
                    return Ok(None);
                };
                let (Some(day), Some(minor), Some(money)) = (item.date, item.signed_minor(), item.money)
                else {
                    return Ok(None);
                };
                let state = match (row.get("is_accepted")?, row.get("waits")?, row.get("is_replaced")?) {
                    (true, ..) => RowState::Accepted,
                    (_, true, _) => RowState::Waiting,
                    (.., true) => RowState::Replaced,
                    _ => RowState::Rejected,
                };
                if let Some(id) = import.bank.account.filter(|id| !merged.contains_key(id)) {
                    merged.insert(id, accounts::after_merges(db, id)?);
                }
                let account = match row.text("account")? {
                    Some(id) => id.parse().ok().map(RecordId),
                    None => import.bank.account.map(|id| merged[&id]),
                };
                let (id, text, balance) =
                    (CaptureId(row.required("id")?), row.get("text")?, import.bank.balance);
                Ok(Some(EarlierBankRow {
                    id,
                    import: import.id,
                    format: import.format,
                    text,
                    account,
                    balance,
                    state,
                    title: item.title,
                    day,
                    minor,
                    money,
                }))
            })?;
            Ok(rows.into_iter().flatten().collect())
        })
    }
}

impl Owner {
    /// Gives rows that are not in the ledger another reading, in the import `id`. One with no reading is taken out
    /// of the inbox. It is no undo step: importing the file the other way again is the way back.
    pub fn read_rows_again(&mut self, id: ImportId, rows: &[(CaptureId, Option<Reading>)]) -> Result<()> {
        let mut left = rows.iter();
        while left.len() > 0 {
            self.chunk(Cause::Read, |write| {
                for (row, reading) in write.chunk_of(&mut left)? {
                    let mut capture = captures::capture(write.db, *row)?;
                    let Some((old, import)) =
                        captures::current_draft(write.db, &capture)?.zip(capture.import.as_mut())
                    else {
                        continue;
                    };
                    journal::forget_on(write.db, import.id.0)?;
                    if old.decision() == Decision::Pending && !old.has_accepted() {
                        write.put(Entry::Draft(Draft {
                            closed: Some(qilife_domain::Closed::Superseded),
                            ..old.clone()
                        }))?;
                    }
                    if let Some(reading) = reading.clone().filter(|_| !old.has_accepted()) {
                        import.id = id;
                        let new = Draft {
                            interpreter: Interpreter::Import,
                            ..Draft::first(&capture, reading, Vec::new())
                        };
                        write.put(Entry::Capture(capture))?;
                        write.put(Entry::Draft(new.again(captures::next_attempt(write.db, *row)?)))?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
