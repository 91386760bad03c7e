//! Reading another tool's file into the inbox.

use std::collections::BTreeMap;

use qilife_domain::{
    Capture, CaptureText, Format, ImportId, Imported, Item, ItemView, KnownPerson, Money, Reading, Source,
    same_name,
};
use qilife_exchange::{Bank, ImportOptions, Layout, Row, Skipped};
use qilife_vault::{Occasion, Setting};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::progress::{OnProgress, watched};
use crate::capture::Upload;
use crate::{AppError, Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Import {
    pub file: Upload,
    /// Changes nothing, and replies with what it would do.
    pub dry_run: bool,
    pub encoding: Option<String>,
    pub me: Option<String>,
    pub account: Option<String>,
    /// For a bank's file. It is remembered for others with the same headings.
    pub layout: Option<Layout>,
    /// How many items and skipped rows to list. Unset, all.
    pub limit: Option<usize>,
}

#[derive(Debug, Serialize, TS)]
pub struct ImportReport {
    pub id: ImportId,
    pub format: Format,
    /// Only what is new.
    pub items: Vec<ItemView>,
    pub skipped: Vec<Skipped>,
    /// Rows that are new, that were imported before, and that are skipped.
    pub rows: usize,
    pub known: usize,
    pub skipped_rows: usize,
    pub totals: Vec<ImportTotal>,
    pub remarks: Vec<String>,
    pub bank: Option<Bank>,
    /// For a group, the thread that it goes in.
    pub thread: Option<String>,
    /// Whether it was stopped. Importing the file again adds the rest.
    pub stopped: bool,
}

/// The new items of one kind, direction and currency.
#[derive(Debug, Serialize, TS)]
pub struct ImportTotal {
    /// With their sum as its amount.
    pub like: ItemView,
    pub count: usize,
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
        let mut found = self.read_file(&request)?;
        let email = found.rows.first().filter(|_| found.format == Format::Email);
        let account = request.account.as_deref().filter(|account| !account.is_empty());
        let id = email.map_or(ImportId::of_file(&request.file.bytes, account), |row| ImportId(row.id.0));
        let is_of_group = found.format.is_of_group();
        let obsolete = if is_of_group {
            self.follow_group(&mut found, id, &request.file.name, account)?
        } else {
            Vec::new()
        };
        let (mut known, all) = (self.vault.captured(found.rows.iter().map(|row| row.id))?, found.rows.len());
        let other = if is_of_group {
            Default::default()
        } else {
            self.vault.other_reading(id, &known, known.len() < all)?
        };
        for row in &other.replaced {
            known.remove(row);
        }
        let differences = self.differences(id, &found, &known)?;
        found.remarks.extend(differences);
        for row in &found.rows {
            if row.record.map(|record| self.vault.is_live(record)).transpose()? == Some(true) {
                known.insert(row.id);
            }
        }
        found.rows.retain(|row| !known.contains(&row.id));
        if other.accepted > 0 && !found.rows.is_empty() {
            let doubling = AppError::ReadAnotherWay(id);
            if !request.dry_run {
                return Err(doubling);
            }
            found.remarks.push(doubling.to_string());
        } else if other.waiting > 0 && !found.rows.is_empty() {
            found
                .remarks
                .push("This file waits in the inbox, read another way. This reading replaces that.".into());
        }

        let mut stopped = false;
        if !request.dry_run {
            self.vault.supersede_rows(&obsolete)?;
        }
        if !request.dry_run && !found.rows.is_empty() {
            if !self.vault.is_empty()? && found.format != Format::Email {
                self.vault.back_up(Occasion::Import)?;
            }
            if let Some((bank, layout)) =
                found.bank.as_ref().filter(|bank| bank.has_header).zip(request.layout)
            {
                let mut layouts = self.bank_layouts()?;
                layouts.insert(bank_key(&bank.headings), layout);
                self.set_json_setting(Setting::BankLayouts, &layouts)?;
            }
            self.vault.replace_reading(id, &other)?;
            stopped = !self.stage_import(&found.rows, &request.file.name, id, found.format, on_progress)?;
        }
        let (limit, rows) = (request.limit.unwrap_or(usize::MAX), found.rows.len());
        Ok(ImportReport {
            id,
            format: found.format,
            totals: totals(found.rows.iter().flat_map(|row| &row.items)),
            items: found.rows.into_iter().flat_map(|row| row.items).take(limit).map(Into::into).collect(),
            skipped_rows: found.skipped.len(),
            skipped: found.skipped.into_iter().take(limit).collect(),
            rows,
            known: all - rows,
            remarks: found.remarks,
            bank: found.bank,
            thread: found.thread,
            stopped,
        })
    }

    fn read_file(&mut self, request: &Import) -> Result<qilife_exchange::Found> {
        let (home, now, layouts) = (self.home()?, self.now()?, self.bank_layouts()?);
        let layout = |headings: &[String]| {
            request.layout.as_ref().or(layouts.get(&bank_key(headings))).cloned().unwrap_or_default()
        };
        let (known, ledger) = self.reader.ledger(&self.vault)?;
        let options = ImportOptions {
            name: &request.file.name,
            now,
            locale: &home.locale,
            currency: home.currency,
            ledger,
            encoding: request.encoding.as_deref(),
            me: request.me.as_deref(),
            account: request.account.as_deref().unwrap_or_default(),
            layout: &layout,
        };
        let mut found = qilife_exchange::read(&request.file.bytes, &options)?;
        found.rows.iter_mut().for_each(|row| follow_aliases(&mut row.items, &known.people));
        Ok(found)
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
            let import = (format != Format::Email).then_some(Imported {
                id,
                format,
                line: row.line as u32,
                in_group: row.in_group,
            });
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

    fn bank_layouts(&self) -> Result<BTreeMap<String, Layout>> {
        self.json_setting(Setting::BankLayouts)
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

fn bank_key(headings: &[String]) -> String {
    headings.join("|").to_lowercase()
}

fn totals<'a>(items: impl Iterator<Item = &'a Item>) -> Vec<ImportTotal> {
    let mut groups: Vec<(Item, i128, usize)> = Vec::new();
    for item in items {
        let zero = item
            .money
            .filter(|_| item.kind != qilife_domain::ItemKind::Update)
            .map(|money| Money::clamped(0, money.currency()));
        let like = Item {
            direction: item.direction,
            nature: item.nature,
            done: item.done,
            deletes: item.deletes,
            money: zero,
            ..Item::new(item.kind, "")
        };
        let minor = item.money.map_or(0, |money| money.minor().into());
        match groups.iter_mut().find(|(own, ..)| *own == like) {
            Some((_, sum, count)) => (*sum, *count) = (*sum + minor, *count + 1),
            None => groups.push((like, minor, 1)),
        }
    }
    let total = |(like, sum, count): (Item, i128, usize)| ImportTotal {
        like: Item { money: like.money.map(|zero| Money::clamped(sum, zero.currency())), ..like }.into(),
        count,
    };
    groups.into_iter().map(total).collect()
}
