//! The rows of an import that wait, each with what accepting the import would do with it.

use std::collections::HashMap;

use qilife_domain::matching::Certainty;
use qilife_domain::{CaptureId, Draft, DraftId, FlagReason, ImportId, ItemKey, Readiness, RecordId};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::tables::read;
use crate::{Area, Cause, Match, Owner, Page, Partner, Result, Vault, captures, flags, matching};

/// What to do with a row when its import is accepted.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "as", rename_all = "snake_case")]
pub enum RowChoice {
    LeaveOut,
    /// Joined to the record that it surely is, if there is one, and otherwise as a record of its own.
    Ticked,
    /// As a record of its own, whatever it looks like.
    Separate,
    Join {
        record: RecordId,
    },
    Repayment {
        person: RecordId,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct WaitingRow {
    pub line: u32,
    pub text: String,
    pub draft: Draft,
    /// The payment that it is, or may be.
    pub found: Option<Match>,
    /// The record that seems to say the same already, and that it cannot join.
    pub same_as: Option<RecordId>,
    /// The owner's, if they have made one.
    pub stored: Option<RowChoice>,
}

pub(super) struct Listed {
    pub line: u32,
    pub draft: DraftId,
    pub stored: Option<RowChoice>,
}

pub(super) type Matches = HashMap<RecordId, Match>;

impl WaitingRow {
    pub(super) fn load(db: &Connection, listed: &Listed, matches: &Matches) -> Result<Self> {
        let draft = captures::draft(db, listed.draft)?;
        let (capture, found) =
            (captures::capture(db, draft.capture)?, matches.get(&draft.id.record(ItemKey(1))).cloned());
        let findings = if found.is_some() || capture.in_bank_file().is_some() {
            Vec::new()
        } else {
            flags::unmatched(db, &capture, &draft)?
        };
        let same_as = findings.into_iter().find_map(|(_, finding)| match finding.reason {
            FlagReason::Duplicate { of } | FlagReason::AlreadyRepaid { implied: of } => Some(of),
            _ => None,
        });
        Ok(Self { line: listed.line, text: capture.text, draft, found, same_as, stored: listed.stored })
    }

    /// Whether it is left out unless the owner ticks it, because of what it looks like.
    pub fn is_flagged(&self) -> bool {
        self.same_as.is_some()
            || self.found.as_ref().is_some_and(|found| found.certainty == Certainty::Likely)
    }

    /// What accepting would do. It is never `Ticked`.
    pub fn choice(&self) -> RowChoice {
        let is_clear = !self.is_flagged() && self.draft.readiness() == Readiness::Complete;
        let choice = self.stored.unwrap_or(if is_clear { RowChoice::Ticked } else { RowChoice::LeaveOut });
        let sure = self.found.as_ref().filter(|found| found.certainty == Certainty::Sure);
        match (choice, sure.map(|found| found.with)) {
            (RowChoice::Ticked, Some(Partner::Record(record, _))) => RowChoice::Join { record },
            (RowChoice::Ticked, Some(Partner::Person(person))) => RowChoice::Repayment { person },
            (RowChoice::Ticked, None) => RowChoice::Separate,
            (chosen, _) => chosen,
        }
    }
}

impl Vault {
    /// In the file's order.
    pub fn waiting_rows(&self, id: ImportId, page: Page) -> Result<Vec<WaitingRow>> {
        self.read(|db| {
            let matches = matches(db, id)?;
            listed(db, id, page)?.iter().map(|row| WaitingRow::load(db, row, &matches)).collect()
        })
    }
}

impl Owner {
    /// Sets or forgets the choice for some rows of an import or, with no `rows`, for all. It is no undo step.
    pub fn tick(
        &mut self,
        id: ImportId,
        rows: Option<&[CaptureId]>,
        choice: Option<RowChoice>,
    ) -> Result<()> {
        let which = "SELECT qibit_id FROM import_rows WHERE import_id = ?1 AND (?2 IS NULL OR qibit_id IN (SELECT value FROM json_each(?2)))";
        let (import, rows) = (id.0.to_string(), rows.map(serde_json::to_string).transpose()?);
        self.transact(Cause::Review, |write| {
            write.announce_in([Area::Inbox]);
            write.db.execute(
                &format!("DELETE FROM import_ticks WHERE qibit_id IN ({which})"),
                (&import, &rows),
            )?;
            if let Some(choice) = choice {
                let sql = format!("INSERT INTO import_ticks SELECT qibit_id, ?3 FROM ({which})");
                write.db.execute(&sql, (&import, &rows, serde_json::to_string(&choice)?))?;
            }
            Ok(())
        })
    }
}

pub(super) fn listed(db: &Connection, id: ImportId, page: Page) -> Result<Vec<Listed>> {
    let sql = "SELECT line, ai_output_id, choice FROM import_rows LEFT JOIN import_ticks USING (qibit_id)
               WHERE import_id = ?1 ORDER BY line LIMIT ?2 OFFSET ?3";
    read::all(db, sql, (id.0.to_string(), page.limit(), page.offset()), |row| {
        Ok(Listed {
            line: row.get("line")?,
            draft: DraftId(row.required("ai_output_id")?),
            stored: row.json("choice")?,
        })
    })
}

/// The whole import is matched at once, since one record stands for one row. A row's first item is its payment.
pub(super) fn matches(db: &Connection, id: ImportId) -> Result<Matches> {
    let rows = "WHERE id IN (SELECT qibit_id FROM import_rows WHERE import_id = ?1 LIMIT ?2)";
    let first = read::captures(db, rows, (id.0.to_string(), 1))?.pop();
    if !first.map_or(Ok(false), |own| matching::is_worth_a_look(db, own.in_bank_file().is_some()))? {
        return Ok(Matches::new());
    }
    let captures: HashMap<_, _> =
        read::captures(db, rows, (id.0.to_string(), -1))?.into_iter().map(|own| (own.id, own)).collect();
    let (mut proposed, mut chosen) = (Vec::new(), Vec::new());
    for row in listed(db, id, Page::ALL)? {
        let draft = captures::draft(db, row.draft)?;
        let (Some(capture), Some(card)) =
            (captures.get(&draft.capture), draft.pending().find(|card| card.key == ItemKey(1)))
        else {
            continue;
        };
        let record = flags::as_it_would_be(db, capture, &draft, card)?;
        if let Some((own, RowChoice::Join { record })) = record.as_ref().zip(row.stored) {
            chosen.push((own.id, record));
        }
        proposed.extend(record.map(|record| (capture, record)));
    }
    matching::find(db, &proposed, &chosen)
}
