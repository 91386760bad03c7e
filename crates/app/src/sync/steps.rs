//! Syncing on a phone, whose one thread must also answer its owner.

use qilife_domain::ErrorCode;
use qilife_sync::Steps;
use qilife_vault::Merger;

use super::run::under_way;
use super::secrets::Secrets;
use crate::{AppError, Engine, Result};

/// One sync that is under way.
pub struct SyncSteps {
    merger: Merger,
    steps: Steps,
}

impl Engine {
    pub fn begin_sync(&self) -> Result<SyncSteps> {
        Ok(SyncSteps { merger: self.merger()?, steps: Steps::default() })
    }

    /// Returns whether there are more steps. After the last, [`Self::sync`] ends it. A step that failed can be taken again.
    pub fn step_sync(&mut self, SyncSteps { merger, steps }: &mut SyncSteps) -> Result<bool> {
        let link = self.link()?;
        let Secrets { key, login } = self.secrets(&link)?;
        let progress =
            steps.take(merger, &link, &*self.options.platform.open_storage(&link.address, login)?, &key)?;
        under_way().extend(progress.map(|progress| (self.vault.dir().to_owned(), progress)));
        Ok(progress.is_some())
    }

    /// Notes why a sync was given up, for its status to show.
    pub fn give_up_sync(&mut self, code: ErrorCode, message: String) -> Result<()> {
        let (link, mut merger) = (self.link()?, self.merger()?);
        drop(self.conclude_sync(&link, &mut merger, Err(AppError::Platform { code, message })));
        Ok(())
    }

    pub fn fetch_file(&mut self, sha256: &str) -> Result<()> {
        let link = self.link()?;
        let Secrets { key, login } = self.secrets(&link)?;
        let storage = self.options.platform.open_storage(&link.address, login)?;
        Ok(qilife_sync::fetch_file(&mut self.merger()?, &link, &*storage, &key, sha256)?)
    }
}
