//! Keeping the drafts that wait in step with the ledger.

use chrono::{DateTime, Utc};
use qilife_domain::{CaptureId, Decision, Draft, RecordId};
use qilife_vault::{Page, Setting, VaultError};

use crate::{Engine, Result};

/// A change reads only this many of the newest captures again. An older one is read again as it is accepted.
const KEPT_FRESH: u32 = 200;

impl Engine {
    /// Brings pending drafts up to date with records that have just changed, and with whatever
    /// `captures` taught. The change itself is already safe, so a failure here is only logged.
    pub(crate) fn refresh_drafts(
        &mut self,
        records: impl IntoIterator<Item = RecordId>,
        captures: &[CaptureId],
    ) {
        let refresh = || -> Result<()> {
            let (newest, behind) = (Page::first(KEPT_FRESH), self.json_setting(Setting::DraftsBehind)?);
            let left_out = self.vault.inbox_beyond(newest)?;
            if left_out > behind {
                self.set_json_setting(Setting::DraftsBehind, &left_out)?;
            }
            let changed =
                records.into_iter().map(|id| Ok(self.vault.record(id)?.0)).collect::<Result<Vec<_>>>()?;
            let texts = captures
                .iter()
                .map(|&id| Ok(self.vault.filed(id)?.capture.text))
                .collect::<Result<Vec<_>>>()?;
            Ok(self.reader.refresh(&mut self.vault, newest, &changed, &texts.join(" "))?)
        };
        if let Err(error) = refresh() {
            tracing::warn!(code = %crate::Failure::from(error).code, "pending drafts were not read again");
        }
    }

    /// Refuses a draft that a refresh passed over and that now reads otherwise, so the owner sees the new reading.
    pub(super) fn ensure_up_to_date(&mut self, draft: &Draft) -> Result<()> {
        let behind: Option<DateTime<Utc>> = self.json_setting(Setting::DraftsBehind)?;
        if Some(draft.captured_at) > behind || draft.decision() != Decision::Pending || draft.rival {
            return Ok(());
        }
        self.reader.renew(&mut self.vault, draft.clone())?;
        match self
            .vault
            .filed(draft.capture)?
            .draft
            .is_some_and(|now| now.fingerprint() == draft.fingerprint())
        {
            true => Ok(()),
            false => Err(VaultError::StaleDraft.into()),
        }
    }
}
