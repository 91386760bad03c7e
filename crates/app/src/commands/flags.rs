//! AI Flags: the check, and the owner's three answers to a flag.

use qilife_domain::{CaptureId, FlagKind, Hush, Mute, NoticeId, RecordId, excerpt};
use qilife_vault::{Page, Shelf, VaultError};
use serde::Deserialize;
use ts_rs::TS;

use super::Done;
use crate::views::{CaptureView, FlagView, Remedy};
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
        let findings = engine.vault.findings(home.today, engine.patience()?)?.into_iter();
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
        for filed in engine.vault.inbox(Shelf::Waiting, engine.vault.now(), Page::first(NEWEST_DRAFTS))? {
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

/// Names one flag. It is looked for afresh, so that nothing is done about one that no longer holds.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct FlagRef {
    /// Any unique part of its id.
    pub id: String,
    /// For a draft's flag, where to look.
    pub capture: Option<CaptureId>,
}

impl FlagRef {
    fn find(self, engine: &mut Engine) -> Result<FlagView> {
        let flags = match self.capture {
            Some(capture) => CaptureView::load(engine, capture)?.draft.flags,
            None => Flags {}.run(engine)?,
        };
        let part = self.id.trim().to_lowercase();
        let all = flags.into_iter().flat_map(|flag| flag.loops.clone().into_iter().chain([flag]));
        let mut found: Vec<_> =
            all.filter(|flag| !part.is_empty() && flag.id.0.to_string().contains(&part)).collect();
        match found.pop() {
            None => Err(VaultError::NotFound { wanted: "flag", part: excerpt(&part) }.into()),
            Some(flag) if found.is_empty() => Ok(flag),
            Some(_) => Err(VaultError::AmbiguousId(part).into()),
        }
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct FixFlag {
    #[serde(flatten)]
    pub flag: FlagRef,
    /// Which of its fixes, from 1.
    pub fix: usize,
}

impl Command for FixFlag {
    const NAME: &'static str = "fix_flag";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (flag, now) = (self.flag.find(engine)?, engine.now()?);
        let chosen = self.fix.checked_sub(1).and_then(|index| flag.fixes.into_iter().nth(index));
        let chosen = chosen.ok_or_else(|| crate::AppError::NoSuchFix(self.fix))?;
        let vault = &mut engine.vault;
        let step = match chosen.remedy {
            Remedy::Edit(id, edits) => vault.edit(vec![(id, edits)], now)?,
            Remedy::Skip(id) => vault.skip(id, now)?,
            Remedy::Delete(id) => vault.delete(&[id])?,
            Remedy::Merge { from, into } => vault.merge(from, into)?,
            Remedy::Resolve(conflict, choice) => vault.resolve(&conflict, choice)?,
            Remedy::Create(item) => {
                vault.create(&item, now).map(|_| format!("Added “{}”", excerpt(&item.title)))?
            }
            Remedy::Review(draft, moves) => {
                vault.review(moves.into_iter().map(|step| (draft, step)).collect())?
            }
        };
        Ok(engine.done(step, flag.records.iter().map(|record| record.id)))
    }
}

/// A dismissed flag stays so, on every device. Dismissing the open loops dismisses each that is there now.
#[derive(Debug, Deserialize, TS)]
pub struct DismissFlag {
    #[serde(flatten)]
    pub flag: FlagRef,
}

impl Command for DismissFlag {
    const NAME: &'static str = "dismiss_flag";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let flag = self.flag.find(engine)?;
        if flag.kind == FlagKind::Conflict {
            return Err(crate::AppError::MustChoose);
        }
        let ids: Vec<_> =
            if flag.loops.is_empty() { vec![flag.id] } else { flag.loops.iter().map(|one| one.id).collect() };
        let step = format!("Dismissed {}", counted(ids.len(), "flag"));
        engine
            .vault
            .hush(ids.into_iter().map(|id| Hush { id, until: None, mute: None }).collect(), step.clone())?;
        Ok(Done { step })
    }
}

/// Turns a whole topic of flags off or on, everywhere or in one thread.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct MuteFlags {
    pub topic: qilife_domain::Topic,
    /// A name or an id.
    pub thread: Option<String>,
    pub muted: bool,
}

impl Command for MuteFlags {
    const NAME: &'static str = "mute_flags";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let thread =
            self.thread.map(|name| engine.named(&[qilife_domain::RecordKind::Thread], &name)).transpose()?;
        let place = engine.records(thread)?.pop().map(|thread| format!(" in “{}”", excerpt(&thread.title)));
        let (verb, topic) =
            (if self.muted { "Muted" } else { "Unmuted" }, self.topic.to_string().replace('_', " "));
        let (step, mute) = (
            format!("{verb} {topic} flags{}", place.unwrap_or_default()),
            Mute { topic: self.topic, thread },
        );
        match self.muted {
            true => engine.vault.hush(vec![mute.into()], step.clone())?,
            false => engine.vault.unmute(mute, step.clone())?,
        }
        Ok(Done { step })
    }
}
