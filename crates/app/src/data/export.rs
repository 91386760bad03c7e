//! Taking the ledger elsewhere.

use std::path::PathBuf;

use qilife_domain::{AccountType, RecordKind};
use qilife_exchange::export::{self, Entry};
use qilife_vault::{Page, Problem};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoEnumIterator, VariantNames};
use ts_rs::TS;

use crate::accounts::Book;
use crate::{Command, Engine, Result};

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
    /// What is damaged in the vault. A JSON export has its values, and may lack its history.
    pub damaged: Vec<Problem>,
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
        let (path, bytes) = engine.options.platform.save_export(&engine.vault, &name, self.out, &|out| {
            let entries = || engine.entries(|kind| engine.vault.records(kind, Page::ALL));
            let stored = || engine.entries(|kind| engine.vault.stored_records(kind));
            Ok(match self.format {
                ExportFormat::Json => engine.vault.export(out)?,
                ExportFormat::Csv => export::spreadsheet(&entries()?).and_then(|table| out.write_all(&table)),
                ExportFormat::Ics => {
                    out.write_all(export::tasks(&entries()?, engine.now()?.timezone()).as_bytes())
                }
                ExportFormat::Markdown => out.write_all(export::markdown(&stored()?).as_bytes()),
                ExportFormat::Hledger => out.write_all(
                    export::journal(
                        &stored()?,
                        &engine.vault.forgiven_shares()?,
                        &engine.vault.circles()?,
                        &engine.books()?.iter().map(for_journal).collect::<Vec<_>>(),
                    )
                    .as_bytes(),
                ),
            })
        })?;
        // The other formats are made from the tables alone.
        let damaged = if self.format == ExportFormat::Json { engine.vault.damage()? } else { Vec::new() };
        Ok(Written { format: self.format, path, bytes, damaged })
    }
}

fn for_journal(book: &Book) -> export::Book<'_> {
    let days =
        book.movements.first().map(|own| own.day).into_iter().chain(book.opening.and_then(|own| own.day));
    export::Book {
        name: &book.account.title,
        is_card: book.account.as_account().and_then(|own| own.account_type) == Some(AccountType::Card),
        currency: book.currency,
        start: (days.min().unwrap_or(book.account.created_at.date_naive()), book.start()),
        movements: book.movements.iter().map(|own| (own.record, own.day, own.minor)).collect(),
    }
}

impl Engine {
    fn entries(
        &self,
        of_kind: impl Fn(RecordKind) -> qilife_vault::Result<Vec<qilife_domain::Record>>,
    ) -> Result<Vec<Entry>> {
        let records = RecordKind::iter().map(of_kind).collect::<Result<Vec<_>, _>>()?;
        self.with_names(records.into_iter().flatten().collect())
    }

    pub(crate) fn with_names(&self, records: Vec<qilife_domain::Record>) -> Result<Vec<Entry>> {
        let names = self.vault.names(&records)?;
        let here = self.now()?.timezone();
        Ok(records
            .into_iter()
            .map(|record| Entry { item: record.to_item(&names).seen_from(here), record })
            .collect())
    }
}
