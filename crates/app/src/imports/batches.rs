//! Reviewing an import: as a table, in whole or in part.

use qilife_domain::ImportId;
use qilife_vault::{Area, Batch, PastImport, Selection, VaultError, Wanted};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::progress::{OnProgress, watched};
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
    ) -> Result<ImportAccepted> {
        let decided = self.vault.accept_import(request.id, &request.selection, on_progress)?;
        // New people and threads change how waiting words are read. The rest are too many to look through.
        let named = decided.records.iter().filter(|record| record.kind.is_named()).map(|record| record.id);
        self.refresh_drafts(named.collect::<Vec<_>>(), &[]);
        let rows = ReadyAccepted {
            lessons: Vec::new(),
            records: decided.records,
            accepted: decided.rows,
            skipped_unsure: decided.unsure,
            skipped_flagged: decided.flagged,
        };
        Ok(ImportAccepted { rows, joined: decided.joined, skipped_unticked: decided.unticked })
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

/// Every import so far, newest first.
#[derive(Debug, Deserialize, TS)]
pub struct Imports {}

impl Command for Imports {
    const NAME: &'static str = "imports";
    const READS: Option<&[Area]> = Some(&[Area::Inbox, Area::Names]);
    type Reply = Vec<PastImport>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        Ok(engine.vault.imports()?)
    }
}

#[derive(Debug, Serialize, TS)]
pub struct ImportAccepted {
    #[serde(flatten)]
    pub rows: ReadyAccepted,
    /// Of those accepted, how many joined a record.
    pub joined: usize,
    pub skipped_unticked: u32,
}

#[derive(Debug, Deserialize, TS)]
pub struct AcceptImport {
    pub id: ImportId,
    pub selection: Selection,
}

impl Command for AcceptImport {
    const NAME: &'static str = "accept_import";
    const WAITS: bool = true;
    type Reply = ImportAccepted;

    fn run(self, engine: &mut Engine) -> Result<ImportAccepted> {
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
