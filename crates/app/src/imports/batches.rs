//! Reviewing an import: as a table, in whole or in part.

use qilife_domain::{CaptureId, ImportId, ItemView, Readiness};
use qilife_vault::{Area, Batch, Page, Selection, VaultError, Wanted};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::progress::{OnProgress, watched};
use crate::records::RecordView;
use crate::review::ReadyAccepted;
use crate::{Command, Done, Engine, Result};

impl Engine {
    /// The import that `id` names, unless it names a capture, a draft or a record.
    pub fn import_id(&self, id: &str) -> Result<Option<ImportId>> {
        let found = match self.vault.find(id, Wanted::Anything) {
            Err(VaultError::NotFound { .. }) => self.vault.find_import(id),
            _ => return Ok(None),
        };
        match found {
            Err(VaultError::NotFound { .. }) => Ok(None),
            found => Ok(Some(found?)),
        }
    }

    pub fn accept_import(
        &mut self,
        request: &AcceptImport,
        on_progress: OnProgress<'_>,
    ) -> Result<ReadyAccepted> {
        let decided = self.vault.accept_import(request.id, &request.selection, on_progress)?;
        // New people and threads change how waiting words are read. The rest are too many to look through.
        let named = decided.records.iter().filter(|record| record.kind.is_named()).map(|record| record.id);
        self.refresh_drafts(named.collect::<Vec<_>>(), &[]);
        Ok(ReadyAccepted {
            lessons: Vec::new(),
            records: decided.records,
            accepted: decided.rows,
            skipped_unsure: decided.unsure,
            skipped_flagged: decided.flagged,
        })
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Batches {}

impl Command for Batches {
    const NAME: &'static str = "batches";
    const READS: Option<&[Area]> = Some(&[Area::Inbox]);
    type Reply = Vec<Batch>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        Ok(engine.vault.batches()?)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct BatchRows {
    pub id: ImportId,
    #[serde(flatten)]
    pub page: Page,
}

#[derive(Debug, Serialize, TS)]
pub struct BatchRow {
    /// Its capture's.
    pub id: CaptureId,
    pub line: u32,
    pub items: Vec<ItemView>,
    /// Either of these leaves it out, unless it is chosen.
    pub doubt: Option<String>,
    pub same_as: Option<RecordView>,
}

impl Command for BatchRows {
    const NAME: &'static str = "batch_rows";
    type Reply = Vec<BatchRow>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let view = |qilife_vault::WaitingRow { line, draft, same_as }| {
            let reason = draft
                .pending()
                .find_map(|card| Some(card.item.evidence.get(card.item.doubts().first()?)?.reason.clone()));
            Ok(BatchRow {
                id: draft.capture,
                line,
                items: draft.pending().map(|card| card.item.clone().into()).collect(),
                doubt: (draft.readiness() != Readiness::Complete)
                    .then(|| reason.unwrap_or("Something in it is missing.".into())),
                same_as: same_as.map(|record| RecordView::load(&engine.vault, record)).transpose()?,
            })
        };
        engine.vault.waiting_rows(self.id, self.page)?.into_iter().map(view).collect()
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct AcceptImport {
    pub id: ImportId,
    pub selection: Selection,
}

impl Command for AcceptImport {
    const NAME: &'static str = "accept_import";
    const WAITS: bool = true;
    type Reply = ReadyAccepted;

    fn run(self, engine: &mut Engine) -> Result<ReadyAccepted> {
        watched(engine, |engine, on_progress| engine.accept_import(&self, on_progress))
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct RejectImport {
    pub id: ImportId,
}

impl Command for RejectImport {
    const NAME: &'static str = "reject_import";
    const WAITS: bool = true;
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        Ok(Done { step: engine.vault.reject_import(self.id)? })
    }
}
