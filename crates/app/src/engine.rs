use std::path::Path;

use chrono::DateTime;
use chrono_tz::Tz;
use qilife_authority::OWNER;
use qilife_domain::{CaptureId, Draft, Item, Record, RecordId, RecordKind, excerpt, same_name};
use qilife_vault::{Found, Owner, Page, Vault, Wanted};

use crate::capture::{Interpret, Reader};
use crate::{AppError, Options, Result};

/// Fewer letters than this are a name, such as Ada or Ed, though they could be part of an id.
const SHORTEST_ID: usize = 4;

/// An open vault and the interpreter that reads for it. Only the owner's own shells hold one.
pub struct Engine {
    pub(crate) vault: Owner,
    pub(crate) reader: Reader,
    pub(crate) options: Options,
}

impl Engine {
    pub fn open(options: &Options) -> Result<Self> {
        Self::with_interpreter(options, qilife_interpret::interpret)
    }

    /// For a vault that was open before, whatever folder has been chosen since.
    pub fn open_in(folder: &Path, options: &Options) -> Result<Self> {
        Self::new(folder, options, qilife_interpret::interpret)
    }

    pub fn with_interpreter(options: &Options, interpret: Interpret) -> Result<Self> {
        Self::new(&options.folder()?, options, interpret)
    }

    fn new(folder: &Path, options: &Options, interpret: Interpret) -> Result<Self> {
        let vault = Owner::open(folder, OWNER)?;
        let mut engine = Self { vault, reader: Reader::new(interpret), options: options.clone() };
        engine.set_clock(options.clock);
        Ok(engine)
    }

    pub fn folder(&self) -> &Path {
        self.vault.dir()
    }

    /// The handle that can read, capture and stage, and cannot commit.
    pub fn vault(&mut self) -> &mut Vault {
        &mut self.vault
    }

    pub(crate) fn switch_to(&mut self, vault: Owner) {
        self.vault = vault;
        self.reader.forget_ledger();
    }

    pub(crate) fn now(&self) -> Result<DateTime<Tz>> {
        self.options.now()
    }

    pub(crate) fn set_clock(&mut self, at: Option<DateTime<Tz>>) {
        self.options.clock = at;
        self.vault.set_clock(at);
    }

    /// The capture that `id` names, itself or through a draft or a record made from it.
    pub(crate) fn capture_id(&self, id: &str, wanted: Wanted) -> Result<CaptureId> {
        self.capture_behind(self.vault.find(id, wanted)?)
    }

    fn capture_behind(&self, found: Found) -> Result<CaptureId> {
        Ok(match found {
            Found::Capture(capture) => capture,
            Found::Draft(draft) => self.vault.draft(draft)?.capture,
            Found::Record(record) => self.vault.record(record)?.0.origin.ok_or(AppError::NoCapture)?.capture,
        })
    }

    /// The draft that `id` names, or the one that stands for the capture it names.
    pub(crate) fn draft(&mut self, id: &str) -> Result<Draft> {
        let found = self.vault.find(id, Wanted::CaptureOrDraft)?;
        if let Found::Draft(draft) = found {
            return Ok(self.vault.draft(draft)?);
        }
        let filed = self.vault.filed(self.capture_behind(found)?)?;
        if let Some(draft) = filed.draft {
            return Ok(draft);
        }
        // Nobody has seen a reading of it, so it starts empty, to be filed by hand.
        self.vault.stage(vec![(filed.capture.id, Default::default(), Vec::new())])?;
        self.draft(id)
    }

    pub(crate) fn record_and_item(&self, id: RecordId) -> Result<(Record, Item)> {
        let (record, _) = self.vault.record(id)?;
        let item = record.to_item(&self.vault.names(std::slice::from_ref(&record))?);
        Ok((record, item))
    }

    pub(crate) fn records(&self, ids: impl IntoIterator<Item = RecordId>) -> Result<Vec<Record>> {
        self.vault.at_once(|| ids.into_iter().map(|id| Ok(self.vault.record(id)?.0)).collect())
    }

    /// The person, thread or bucket that `typed` is the name, first name, alias or id of.
    pub(crate) fn named(&self, kinds: &[RecordKind], typed: &str) -> Result<RecordId> {
        let name = typed.trim().trim_start_matches(['@', '#']);
        let mut found = Vec::new();
        for &kind in kinds {
            if let Some(exact) = self.vault.by_name(kind, name)? {
                return Ok(exact.id);
            }
            found.extend(self.vault.records(kind, Page::ALL)?.into_iter().filter(|record| {
                let mut names = record.names().chain(record.title.split_whitespace().next());
                let is_id = name.len() >= SHORTEST_ID && record.id.to_string().contains(name);
                is_id || names.any(|other| same_name(other, name))
            }));
        }
        match &found[..] {
            [only] => Ok(only.id),
            _ => Err(AppError::NotOneName {
                name: excerpt(name),
                kind: kinds.iter().map(<&str>::from).collect::<Vec<_>>().join(" or "),
                could_be: found.into_iter().map(|record| record.title).collect(),
            }),
        }
    }

    pub(crate) fn record_id(&self, id: &str) -> Result<RecordId> {
        match self.vault.find(id, Wanted::Record)? {
            Found::Record(record) => Ok(self.vault.shown_for(record)?),
            _ => Err(AppError::BadRequest(format!("{id} is not a record"))),
        }
    }
}
