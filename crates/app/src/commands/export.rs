//! Taking the ledger elsewhere.

use std::path::PathBuf;

use qilife_domain::RecordKind;
use qilife_exchange::export::{self, Entry};
use qilife_vault::Page;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoEnumIterator, VariantNames};
use ts_rs::TS;

use crate::saving::{replace, save_download};
use crate::{AppError, Command, Engine, Result};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, EnumString, VariantNames, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ExportFormat {
    Json,
    Csv,
    Ics,
    Markdown,
    Hledger,
}

#[derive(Debug, Deserialize, TS)]
pub struct Export {
    pub format: ExportFormat,
    /// A file, or a folder to put one in. Unset, a new file in the downloads folder.
    #[serde(skip)]
    pub out: Option<PathBuf>,
}

#[derive(Debug, Serialize, TS)]
pub struct Written {
    pub format: ExportFormat,
    pub path: PathBuf,
    pub bytes: u64,
}

impl Command for Export {
    const NAME: &'static str = "export";
    const WAITS: bool = true;
    type Reply = Written;

    fn run(self, engine: &mut Engine) -> Result<Written> {
        let ending = match self.format {
            ExportFormat::Json => "json",
            ExportFormat::Csv => "csv",
            ExportFormat::Ics => "ics",
            ExportFormat::Markdown => "md",
            ExportFormat::Hledger => "journal",
        };
        let name = format!("QiLife {}.{ending}", engine.home()?.today);
        let is_new = self.out.is_none();
        let path = match self.out {
            Some(folder) if folder.is_dir() => folder.join(name),
            Some(file) => file,
            None => save_download(&name, &[])?.into(),
        };
        // A link stays, and the file that it leads to is replaced.
        let file = path.canonicalize().unwrap_or_else(|_| path.clone());
        if engine.vault.owns(&path) || engine.vault.owns(&file) {
            return Err(AppError::VaultsOwnFile(path));
        }
        if file.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return Err(AppError::NotAFile(path));
        }
        let written = replace(&file, |out| {
            let entries = || engine.entries(RecordKind::iter());
            Ok(match self.format {
                ExportFormat::Json => engine.vault.export(out)?,
                ExportFormat::Csv => export::spreadsheet(&entries()?).and_then(|table| out.write_all(&table)),
                ExportFormat::Ics => out.write_all(export::tasks(&entries()?).as_bytes()),
                ExportFormat::Markdown => out.write_all(export::markdown(&entries()?).as_bytes()),
                ExportFormat::Hledger => out.write_all(export::journal(&entries()?).as_bytes()),
            })
        });
        if written.is_err() && is_new {
            drop(std::fs::remove_file(&path));
        }
        Ok(Written { format: self.format, bytes: written?, path })
    }
}

impl Engine {
    fn entries(&self, kinds: impl Iterator<Item = RecordKind>) -> Result<Vec<Entry>> {
        let records = kinds.map(|kind| self.vault.records(kind, Page::ALL)).collect::<Result<Vec<_>, _>>()?;
        self.with_names(records.into_iter().flatten().collect())
    }

    pub(crate) fn with_names(&self, records: Vec<qilife_domain::Record>) -> Result<Vec<Entry>> {
        let names = self.vault.names(&records)?;
        Ok(records.into_iter().map(|record| Entry { item: record.to_item(&names), record }).collect())
    }
}
