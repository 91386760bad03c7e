//! Reading another tool's file into the inbox.

use chrono::{DateTime, Utc};
use qilife_domain::{
    Attachment, Capture, CaptureId, CaptureText, Format, ImportId, Imported, Item, KnownPerson, Reading,
    Source, same_name,
};
use qilife_exchange::{File, Found, ImportOptions, Layout, Row};
use qilife_vault::Occasion;
use serde::Deserialize;
use ts_rs::TS;

use super::bank::Remembered;
use super::progress::{OnProgress, watched};
use super::report::{Gathering, ImportReport, OnItem};
use crate::capture::Upload;
use crate::{Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Import {
    pub file: Upload,
    /// Changes nothing, and replies with what it would do.
    pub dry_run: bool,
    pub encoding: Option<String>,
    pub me: Option<String>,
    /// The account that a bank's file is of, which is made if it is new. For a group, its thread.
    pub account: Option<String>,
    /// For a bank's file. It is remembered for the account, and so is the encoding.
    pub layout: Option<Layout>,
    /// How many items and skipped rows to list. Unset, all.
    pub limit: Option<usize>,
}

impl Command for Import {
    const NAME: &'static str = "import";
    const WAITS: bool = true;
    type Reply = ImportReport;

    fn run(self, engine: &mut Engine) -> Result<ImportReport> {
        watched(engine, |engine, on_progress| engine.import(self, on_progress))
    }
}

impl Engine {
    pub fn import(&mut self, request: Import, on_progress: OnProgress<'_>) -> Result<ImportReport> {
        self.import_listing(request, on_progress, None)
    }

    pub fn import_listing(
        &mut self,
        mut request: Import,
        on_progress: OnProgress<'_>,
        on_item: Option<OnItem<'_>>,
    ) -> Result<ImportReport> {
        request.account =
            request.account.map(|name| qilife_domain::one_line(&name)).filter(|name| !name.is_empty());
        let (id, bytes) = (
            ImportId::of_file(&request.file.bytes, request.account.as_deref()),
            std::mem::take(&mut request.file.bytes),
        );
        let (remembered, home, now) = (Remembered::load(self, &request)?, self.home()?, self.now()?);
        let (_, ledger) = self.reader.ledger(&self.vault)?;
        let options = ImportOptions {
            name: &request.file.name,
            now,
            locale: &home.locale,
            currency: remembered.currency().unwrap_or(home.currency),
            ledger,
            encoding: request.encoding.as_deref(),
            usual_encoding: remembered.encoding(),
            me: request.me.as_deref(),
            account: request.account.as_deref().unwrap_or_default(),
            account_type: remembered.account_type(),
            layout: &|headings| request.layout.clone().unwrap_or_default().over(&remembered.layout(headings)),
        };
        match qilife_exchange::read(bytes, &options)? {
            File::Bank(file) => {
                let gathering = Gathering::new(id, file.summary.format, request.limit, on_item);
                self.import_bank(&file, &request, remembered, gathering, on_progress)
            }
            File::Rows(found) => {
                let email = found.rows.first().filter(|_| found.format == Format::Email);
                let gathering = Gathering::new(
                    email.map_or(id, |row| ImportId(row.id.0)),
                    found.format,
                    request.limit,
                    on_item,
                );
                self.import_rows(found, &request, gathering, on_progress)
            }
        }
    }

    fn import_rows(
        &mut self,
        mut found: Found,
        request: &Import,
        mut gathering: Gathering<'_>,
        on_progress: OnProgress<'_>,
    ) -> Result<ImportReport> {
        let (id, (known, _)) = (gathering.report.id, self.reader.ledger(&self.vault)?);
        found.rows.iter_mut().for_each(|row| follow_aliases(&mut row.items, &known.people));
        let obsolete = match found.format {
            Format::Email => Vec::new(),
            format if format.is_of_group() => {
                self.follow_group(&mut found, id, &request.file.name, request.account.as_deref())?
            }
            _ => self.follow_tasks(&mut found, id, &request.file.name)?,
        };
        let (mut known, all) = (self.vault.captured(found.rows.iter().map(|row| row.id))?, found.rows.len());
        for row in &found.rows {
            if row.record.map(|record| self.vault.is_live(record)).transpose()? == Some(true) {
                known.insert(row.id);
            }
        }
        found.rows.retain(|row| !known.contains(&row.id));

        if !request.dry_run {
            self.vault.supersede_rows(&obsolete)?;
        }
        if !request.dry_run && !found.rows.is_empty() {
            if found.format != Format::Email {
                self.back_up_before_import()?;
            }
            self.capture_attached(&found.files, &request.file.name, found.rows[0].written_at)?;
            gathering.report.stopped =
                !self.stage_import(&found.rows, &request.file.name, id, found.format, on_progress)?;
        }
        let names =
            qilife_domain::listed(found.files.iter().map(|file| format!("“{}”", file.attachment().name)));
        found.remarks.extend(
            (!names.is_empty() && !found.rows.is_empty())
                .then(|| format!("Each attached file is a capture of its own: {names}.")),
        );
        found.rows.iter().try_for_each(|row| gathering.add(&row.items))?;
        found.skipped.into_iter().for_each(|skipped| gathering.skip(skipped));
        Ok(ImportReport {
            known: all - found.rows.len(),
            remarks: found.remarks,
            thread: found.thread,
            ..gathering.finished()
        })
    }

    /// An email's files are read as if each had been dropped on the window when it was sent.
    fn capture_attached(
        &mut self,
        files: &[qilife_domain::File],
        email: &str,
        sent_at: Option<DateTime<Utc>>,
    ) -> Result<()> {
        for file in files {
            let (attachments, id) =
                (vec![file.attachment().clone()], CaptureId::of_content(&file.attachment().sha256));
            let own = self.new_capture(CaptureText::new(Attachment::names(&attachments))?, None, None)?;
            let capture = Capture {
                id,
                attachments,
                author: Some(email.into()),
                written_at: sent_at.unwrap_or(own.written_at),
                ..own
            };
            if self.vault.captured([id])?.is_empty() {
                self.vault.store(std::slice::from_ref(&capture), std::slice::from_ref(file))?;
                self.reader.stage(&mut self.vault, [(capture, Vec::new())]);
            }
        }
        Ok(())
    }

    pub(super) fn back_up_before_import(&mut self) -> Result<()> {
        if !self.vault.is_empty()? {
            self.vault.back_up(Occasion::Import)?;
        }
        Ok(())
    }

    /// False when it was stopped.
    fn stage_import(
        &mut self,
        rows: &[Row],
        name: &str,
        id: ImportId,
        format: Format,
        on_progress: OnProgress<'_>,
    ) -> Result<bool> {
        let here = self.here()?;
        let staged = |row: &Row| {
            let capture = here.capture(CaptureText::new(row.text.clone())?, Source::Import);
            // An email is one capture among the others, and no batch.
            let import = (format != Format::Email)
                .then_some(Imported { in_group: row.in_group, ..Imported::new(id, format, row.line as u32) });
            let written_at = row.written_at.unwrap_or(capture.written_at);
            let reading = Reading { items: row.items.clone(), mentions: Vec::new() };
            Ok((Capture { id: row.id, author: Some(name.into()), import, written_at, ..capture }, reading))
        };
        let mut left = rows.iter().map(staged);
        while left.len() > 0 && on_progress(rows.len() - left.len(), rows.len()) {
            self.vault.stage_rows(&mut left)?;
        }
        Ok(left.len() == 0)
    }
}

pub(super) fn follow_aliases(items: &mut [Item], people: &[KnownPerson]) {
    for name in items.iter_mut().flat_map(Item::names_mut) {
        if let Some(person) = by_alias(people, name) {
            name.clone_from(&person.name);
        }
    }
}

/// The one person who also answers to `name`, as after a merge, unless it is somebody's own.
fn by_alias<'a>(people: &'a [KnownPerson], name: &str) -> Option<&'a KnownPerson> {
    let mut named = people.iter().filter(|person| person.aliases.iter().any(|alias| same_name(alias, name)));
    let only = named.next().filter(|_| named.next().is_none());
    only.filter(|_| !people.iter().any(|person| same_name(&person.name, name)))
}
