//! The check for flags.

use qilife_domain::{FlagKind, NoticeId, RecordId};
use qilife_vault::{InboxTab, Page};
use serde::Deserialize;
use ts_rs::TS;

use super::view::FlagView;
use crate::words::counted;
use crate::{Command, Engine, Result};

/// Older drafts still show their flags when they are opened.
const NEWEST_DRAFTS: u32 = 200;

/// Conflicts, contradictions, duplicates, the flags of drafts, and last one entry for all the open loops.
#[derive(Debug, Deserialize, TS)]
pub struct Flags {}

impl Command for Flags {
    const NAME: &'static str = "flags";
    type Reply = Vec<FlagView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        engine.vault.at_once(|| Self::all(engine))
    }
}

impl Flags {
    fn all(engine: &Engine) -> Result<Vec<FlagView>> {
        let home = engine.home()?;
        let findings = engine.vault.findings(home.today, engine.flag_after_days()?)?.into_iter();
        let all = findings
            .map(|finding| FlagView::in_ledger(engine, finding, &home))
            .collect::<Result<Vec<_>>>()?;
        let (loops, mut flags): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|flag| flag.kind == FlagKind::OpenLoop);
        let conflicts = engine
            .vault
            .conflicts()?
            .into_iter()
            .map(|conflict| FlagView::of_conflict(engine, conflict, &home));
        flags.splice(..0, conflicts.collect::<Result<Vec<_>>>()?);
        for filed in engine.vault.inbox(InboxTab::Waiting, engine.vault.now(), Page::first(NEWEST_DRAFTS))? {
            let Some(draft) = filed.draft else { continue };
            for (key, finding) in engine.vault.draft_findings(&filed.capture, &draft)? {
                flags.push(FlagView::in_draft(engine, &draft, key, finding)?);
            }
        }
        flags.extend((!loops.is_empty()).then(|| FlagView {
            id: NoticeId::about(RecordId::fixed("everywhere"), "open loops"),
            kind: FlagKind::OpenLoop,
            message: counted(loops.len(), "open loop"),
            records: loops.iter().flat_map(|flag| flag.records.clone()).collect(),
            fixes: Vec::new(),
            topic: None,
            thread: None,
            capture: None,
            item: None,
            loops,
            sides: Vec::new(),
        }));
        Ok(flags)
    }
}
