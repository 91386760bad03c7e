//! Erasing a capture or a record for good.

use qilife_domain::{Capture, Record, RecordId, Source};
use qilife_vault::{Found, Keep, Page, Setting, Vault, Wanted};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::view::RecordView;
use crate::history::CaptureRef;
use crate::{Command, Engine, Result};

/// Without `yes` it changes nothing, and lists what would go.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Erase {
    pub id: String,
    pub keep_records: Option<bool>,
    /// New titles for records that are kept.
    pub titles: Option<Vec<Retitle>>,
    pub yes: Option<bool>,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct Retitle {
    pub id: String,
    pub title: String,
}

#[derive(Debug, Serialize, TS)]
pub struct Erased {
    /// False for a listing.
    pub erased: bool,
    pub captures: Vec<CaptureRef>,
    pub records: Vec<RecordView>,
    /// Once it is done, these have their new ids.
    pub kept: Vec<RecordView>,
    /// The kept records' other text, such as notes and places, which stays too.
    pub other_text: Vec<String>,
    /// The people and threads that it first named, and that stay.
    pub names: Vec<String>,
    pub files: Vec<String>,
    pub lessons: Vec<String>,
    /// Other captures with the same words, which stay.
    pub also_in: Vec<CaptureRef>,
    /// What else the owner should know, such as where erasing cannot reach. A sentence each.
    pub limits: Vec<&'static str>,
}

impl Command for Erase {
    const NAME: &'static str = "erase";
    const WAITS: bool = true;
    type Reply = Erased;

    fn run(self, engine: &mut Engine) -> Result<Erased> {
        let id = match engine.vault.find(&self.id, Wanted::Anything)? {
            Found::Record(record) => engine.vault.stored_id(record)?.0,
            _ => engine.capture_id(&self.id, Wanted::Anything)?.0,
        };
        let keep = if self.keep_records == Some(true) { Keep::Records } else { Keep::Nothing };
        let plan = engine.vault.plan_erasing(id, keep)?;
        let views = |records: &[Record]| {
            records
                .iter()
                .map(|record| RecordView::load(&engine.vault, record.id))
                .collect::<Result<Vec<_>>>()
        };
        let is_stored = |record: &Record| engine.vault.record(record.id).is_ok();
        let mut reply = Erased {
            erased: self.yes == Some(true),
            limits: limits(engine, &plan.captures)?,
            records: views(&Vec::from_iter(plan.records.into_iter().filter(is_stored)))?,
            kept: views(&plan.kept)?,
            other_text: other_text(&plan.kept),
            captures: plan.captures.into_iter().map(Into::into).collect(),
            names: plan.names.into_iter().map(|name| name.title).collect(),
            files: plan.files,
            lessons: plan.lessons.into_iter().map(|lesson| lesson.words).collect(),
            also_in: plan.also_in.into_iter().map(Into::into).collect(),
        };
        if reply.erased {
            let title = |Retitle { id, title }| Ok((engine.record_id(&id)?, title));
            let titles = self
                .titles
                .unwrap_or_default()
                .into_iter()
                .map(title)
                .collect::<Result<Vec<(RecordId, _)>>>()?;
            let kept = engine.vault.erase(id, keep, &titles)?;
            reply.kept = reply
                .kept
                .iter()
                .filter_map(|old| kept.get(&old.id))
                .map(|&new| RecordView::load(&engine.vault, new))
                .collect::<Result<_>>()?;
            engine.after_erasing(&reply)?;
        }
        Ok(reply)
    }
}

impl Engine {
    /// Waiting drafts and the phone's pages were made from a ledger that had it.
    fn after_erasing(&mut self, erased: &Erased) -> Result<()> {
        let words: Vec<_> = erased
            .captures
            .iter()
            .map(|capture| capture.text.as_str())
            .chain(erased.records.iter().map(|record| record.item.item.title.as_str()))
            .collect();
        let kept = self.records(erased.kept.iter().map(|record| record.id))?;
        self.reader.refresh(&mut self.vault, Page::ALL, &kept, &words.join(" "))?;
        self.write_phone_pages()
    }
}

fn other_text(kept: &[Record]) -> Vec<String> {
    let texts = kept.iter().map(|record| record.to_item(&Default::default())).flat_map(|item| {
        let steps = item.steps.into_iter().map(|step| step.title);
        [item.thing, item.place, item.notes, item.job.and_then(|job| job.proof)]
            .into_iter()
            .flatten()
            .chain(steps)
            .chain(item.aliases)
    });
    std::collections::BTreeSet::from_iter(texts).into_iter().collect()
}

fn limits(engine: &Engine, captures: &[Capture]) -> Result<Vec<&'static str>> {
    let (dir, mut was_sent) = (engine.vault.dir(), false);
    for capture in captures {
        was_sent |= engine.vault.was_sent(capture.id)?;
    }
    let syncs = Vault::syncs_in(dir);
    // Turning sync off leaves an empty link.
    let has_synced = syncs
        || engine.vault.setting(Setting::HasMerged)?.is_some()
        || engine.vault.setting(Setting::SyncLink)?.is_some();
    let limits = [
        (true, "Exports, and copies of the vault or its backups that you keep elsewhere, still have it."),
        (
            captures.iter().any(|capture| capture.import.is_some() || capture.source == Source::Folder),
            "The file that it came from still has it.",
        ),
        (was_sent, "A model was sent it, and that cannot be taken back."),
        (!was_sent, "Anything that a model or an agent was already sent cannot be taken back."),
        (syncs, "Your other devices have it until they next sync."),
        (has_synced, "A synced device keeps it until that device is upgraded from 0.1.0."),
        (has_synced, "A sync storage’s provider may keep old versions of its files."),
        (
            !Vault::damaged_copies_in(dir).is_empty(),
            "A damaged database among the backups is deleted whole if it has any of this.",
        ),
    ];
    Ok(limits.into_iter().filter(|&(applies, _)| applies).map(|(_, sentence)| sentence).collect())
}
