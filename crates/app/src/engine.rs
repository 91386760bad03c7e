use std::path::PathBuf;

use chrono::DateTime;
use chrono_tz::Tz;
use qilife_domain::{CaptureId, Draft, Item, Locale, Record, RecordId, Source};
use qilife_vault::{Found, Owner, Wanted};

use crate::reading::Reader;
use crate::{AppError, Command, Interpret, Result, clock};

#[derive(Debug, Clone)]
pub struct Options {
    /// Unset, the platform's data folder.
    pub vault: Option<PathBuf>,
    /// Unset, the system's.
    pub locale: Option<Locale>,
    pub source: Source,
}

/// An open vault and the interpreter that reads for it. Only the owner's own shells hold one.
pub struct Engine {
    pub(crate) vault: Owner,
    pub(crate) reader: Reader,
    pub(crate) locale: Locale,
    pub(crate) source: Source,
}

impl Options {
    pub fn folder(&self) -> Result<PathBuf> {
        let default = || dirs::data_dir().map(|data| data.join("qilife"));
        self.vault.clone().or_else(default).ok_or(AppError::NoDataFolder)
    }

    pub fn locale(&self) -> Locale {
        self.locale.clone().or_else(|| sys_locale::get_locale()?.parse().ok()).unwrap_or_default()
    }

    pub fn now(&self) -> Result<DateTime<Tz>> {
        clock::now()
    }
}

impl Engine {
    pub fn open(options: &Options) -> Result<Self> {
        Self::with_interpreter(options, qilife_interpret::interpret)
    }

    pub fn with_interpreter(options: &Options, interpret: Interpret) -> Result<Self> {
        let vault = Owner::open(&options.folder()?)?;
        Ok(Self { vault, reader: Reader::new(interpret), locale: options.locale(), source: options.source })
    }

    pub fn run<C: Command>(&mut self, command: C) -> Result<C::Reply> {
        command.run(self)
    }

    /// The capture that `id` names, itself or through a draft or a record made from it.
    pub(crate) fn capture_id(&self, id: &str, wanted: Wanted) -> Result<CaptureId> {
        Ok(match self.vault.find(id, wanted)? {
            Found::Capture(capture) => capture,
            Found::Draft(draft) => self.vault.draft(draft)?.capture,
            Found::Record(record) => {
                self.vault.record(record)?.0.origin.ok_or(qilife_vault::VaultError::NotAccepted)?.capture
            }
        })
    }

    /// The draft that `id` names, or the one that stands for the capture it names.
    pub(crate) fn draft(&mut self, id: &str) -> Result<Draft> {
        if let Found::Draft(draft) = self.vault.find(id, Wanted::CaptureOrDraft)? {
            return Ok(self.vault.draft(draft)?);
        }
        let filed = self.vault.filed(self.capture_id(id, Wanted::CaptureOrDraft)?)?;
        if let Some(draft) = filed.draft {
            return Ok(draft);
        }
        // Nobody has seen a reading of it, so it starts empty, to be filed by hand.
        self.vault.stage(vec![(filed.capture.id, Default::default(), Vec::new())])?;
        Ok(self.vault.draft(filed.capture.id.draft(1))?)
    }

    pub(crate) fn record_and_item(&self, id: RecordId) -> Result<(Record, Item)> {
        let (record, _) = self.vault.record(id)?;
        let item = record.to_item(&self.vault.names(std::slice::from_ref(&record))?);
        Ok((record, item))
    }

    pub(crate) fn record_id(&self, id: &str) -> Result<RecordId> {
        match self.vault.find(id, Wanted::Record)? {
            Found::Record(record) => Ok(record),
            _ => Err(AppError::BadRequest(format!("{id} is not a record"))),
        }
    }
}
