//! Every import so far, and taking one back as a whole.

use chrono::{DateTime, Utc};
use qilife_domain::{CaptureId, Decision, Format, ImportId, ItemKind, excerpt};
use serde::Serialize;
use ts_rs::TS;

use crate::document::{self, Entry};
use crate::tables::read;
use crate::undo::journal;
use crate::write::Write;
use crate::{Cause, Owner, Result, UndoOutcome, Vault, VaultError, captures, records};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct PastImport {
    pub id: ImportId,
    /// The file's.
    pub name: String,
    pub format: Format,
    pub written_at: DateTime<Utc>,
    pub account: Option<String>,
    pub rows: u32,
    pub accepted: u32,
    pub waiting: u32,
}

/// Pairing a transfer is no change of the owner's.
const SET_BY_A_JOIN: [&str; 5] = ["account", "other_account", "nature", "category", "rates"];

impl Vault {
    /// Newest first.
    pub fn imports(&self) -> Result<Vec<PastImport>> {
        let sql = "SELECT import ->> 'id' AS id, author, import ->> 'format' AS format, max(written_at) AS written_at,
                          max((SELECT name FROM accounts WHERE accounts.id = import ->> '$.bank.account')) AS account,
                          count(*) FILTER (WHERE import ->> 'line' > 0) AS rows,
                          count(ai_output_id) FILTER (WHERE import ->> 'line' > 0) AS accepted,
                          (SELECT count(*) FROM import_rows WHERE import_id = import ->> 'id' AND line > 0) AS waiting
                   FROM qibits INDEXED BY qibits_by_import WHERE import IS NOT NULL GROUP BY import ->> 'id' ORDER BY 4 DESC";
        self.read(|db| {
            read::all(db, sql, [], |row| {
                Ok(PastImport {
                    id: ImportId(row.required("id")?),
                    name: row.get::<Option<String>>("author")?.unwrap_or_default(),
                    format: row.required("format")?,
                    written_at: row.required("written_at")?,
                    account: row.get("account")?,
                    rows: row.get("rows")?,
                    accepted: row.get("accepted")?,
                    waiting: row.get("waiting")?,
                })
            })
        })
    }
}

impl Owner {
    /// Takes back all that was accepted of an import, on any device and however much has happened since. A record
    /// that has been changed since is kept, unless `even_changed`.
    pub fn unaccept_import(&mut self, id: ImportId, even_changed: bool) -> Result<UndoOutcome> {
        let mut all: Option<UndoOutcome> = None;
        for step in self.read(|db| journal::steps_on(db, id.0))? {
            all.get_or_insert_default().add(self.undo_step(step)?);
        }
        let was_undone_here = all.is_some();
        // What was accepted on another device, or one row at a time, or spared above.
        let sql = "SELECT id FROM qibits WHERE import ->> 'id' = ?1 AND import IS NOT NULL AND ai_output_id IS NOT NULL ORDER BY import ->> 'line' DESC";
        let rows =
            self.read(|db| read::all(db, sql, [id.0.to_string()], |row| row.required("id").map(CaptureId)))?;
        let (mut left, mut rest) = (rows.iter(), UndoOutcome::default());
        self.as_one_step(|vault| {
            while left.len() > 0 {
                vault.chunk(Cause::Unaccept, |write| {
                    for &row in write.chunk_of(&mut left)? {
                        withdraw(write, row, even_changed, &mut rest)?;
                    }
                    rest.step = format!("Accepted {} imported rows", rest.captures.len());
                    write.undoable_on(
                        id.0,
                        format!("Returned {} imported rows to the inbox", rest.captures.len()),
                    );
                    Ok(())
                })?;
            }
            Ok(())
        })?;
        if !was_undone_here && rest.captures.is_empty() {
            return Err(if rest.spared.is_empty() {
                VaultError::NotAccepted
            } else {
                VaultError::AllSpared(rest.spared)
            });
        }
        let mut all = all.unwrap_or(UndoOutcome { step: rest.step, ..UndoOutcome::default() });
        all.records.extend(rest.records);
        all.captures.extend(rest.captures);
        Ok(UndoOutcome { spared: rest.spared, ..all })
    }
}

fn withdraw(
    write: &mut Write<'_>,
    id: CaptureId,
    even_changed: bool,
    outcome: &mut UndoOutcome,
) -> Result<()> {
    let Some(mut draft) = captures::current_draft(write.db, &captures::capture(write.db, id)?)? else {
        return Ok(());
    };
    // An update has changed a record that another capture made.
    let (updates, own): (Vec<_>, Vec<_>) = draft.cards().partition(|card| card.item.kind == ItemKind::Update);
    if let Some(update) = updates.first() {
        outcome.spared.push(format!(
            "Kept the change to “{}”. Edit that record to take it back.",
            excerpt(&update.item.title)
        ));
        return Ok(());
    }
    let mut going = Vec::new();
    for &record in own.iter().flat_map(|card| card.records) {
        let Some(mut doc) = document::load(write.db, record.0)? else { continue };
        let (now, record) = (doc.state()?, records::stored(write.db, record)?);
        if !now.live || record.kind().is_named() {
            continue;
        }
        let is_joined = !records::joined_to(write.db, record.id)?.is_empty();
        let said = |fields| {
            let is_own =
                move |(name, _): &(&String, _)| !is_joined || !SET_BY_A_JOIN.contains(&name.as_str());
            crate::undo::said(fields).filter(is_own)
        };
        let history = doc.history()?;
        let is_changed = !even_changed
            && history.first().is_some_and(|first| !said(&first.state.fields).eq(said(&now.fields)));
        let debts = record
            .my_debts()
            .into_iter()
            .chain(Some(record.clone()).filter(|own| own.kind() == qilife_domain::RecordKind::Obligation));
        let is_repaid = debts
            .map(|debt| records::is_repaid(write.db, &debt))
            .collect::<Result<Vec<_>>>()?
            .contains(&true);
        if is_changed || (is_repaid && !even_changed) {
            let reason =
                if is_changed { "it has been changed since" } else { "a repayment was made against it" };
            outcome.spared.push(format!("Kept “{}”, because {reason}.", excerpt(&record.title)));
            return Ok(());
        }
        going.push(record);
    }
    write.part = Some(id.0);
    for record in &going {
        write.set_live(record.id.0, false)?;
        outcome.records.push(record.into());
    }
    for review in draft.reviews.values_mut().filter(|review| review.decision == Decision::Accepted) {
        (review.decision, review.records) = (Decision::Pending, Vec::new());
    }
    outcome.captures.push(id);
    write.put(Entry::Draft(draft))?;
    captures::settle(write, id)
}
