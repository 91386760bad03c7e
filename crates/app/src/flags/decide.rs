//! The owner's three answers to a flag: fix it, dismiss it, or mute its kind.

use qilife_domain::{CaptureId, Dismissal, FlagKind, Mute, excerpt};
use qilife_vault::{Acceptance, Partner, Threshold, VaultError};
use serde::Deserialize;
use ts_rs::TS;

use super::list::Flags;
use super::view::{FixAction, FlagView};
use crate::review::CaptureView;
use crate::words::counted;
use crate::{Command, Done, Engine, Result};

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
        let step = match chosen.action {
            FixAction::Edit(id, edits) => vault.edit(vec![(id, edits)], now)?,
            FixAction::Skip(id) => vault.skip(id, now)?,
            FixAction::Delete(id) => vault.delete(&[id])?,
            FixAction::KeepOne { kept, gone } => vault.keep_one(kept, gone)?,
            FixAction::Merge { from, into } => vault.merge(from, into)?,
            FixAction::Resolve(conflict, choice) => vault.resolve(&conflict, choice)?,
            FixAction::Create(item) => {
                vault.create(&item, now).map(|_| format!("Added “{}”", excerpt(&item.title)))?
            }
            FixAction::AddMissingDebt { repayment, debt } => vault.add_missing_debt(repayment, &debt, now)?,
            FixAction::ReplaceImplied { implied, debt } => vault.replace_implied(implied, debt)?,
            FixAction::AcceptInPlaceOf { implied, draft, key } => {
                vault.accept_in_place_of(implied, &draft, key, qilife_interpret::lessons)?;
                format!("Accepted “{}”", excerpt(&draft.card(key)?.item.title))
            }
            FixAction::Join { row, partner: Partner::Record(other, _) } => vault.join(row, other)?,
            FixAction::Join { row, partner: Partner::Person(person) } => {
                vault.join_as_repayment(row, person, now)?
            }
            FixAction::AcceptJoined { draft, key, partner } => {
                let (items, joins, seen) =
                    (Some(vec![key]), Some(vec![(key, partner)]), Some(draft.fingerprint()));
                let acceptance = Acceptance {
                    items,
                    joins,
                    seen,
                    threshold: Threshold::Waived,
                    ..Acceptance::of_all(draft.id)
                };
                vault.accept(acceptance, qilife_interpret::lessons)?;
                format!("Accepted “{}”", excerpt(&draft.card(key)?.item.title))
            }
            FixAction::Dismiss(id) => {
                let step = "Kept two payments apart".to_owned();
                vault
                    .dismiss_notices(vec![Dismissal { id, until: None, mute: None }], step.clone())
                    .map(|()| step)?
            }
            FixAction::Review(draft, moves) => {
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
        engine.vault.dismiss_notices(
            ids.into_iter().map(|id| Dismissal { id, until: None, mute: None }).collect(),
            step.clone(),
        )?;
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
            true => engine.vault.dismiss_notices(vec![mute.into()], step.clone())?,
            false => engine.vault.unmute(mute, step.clone())?,
        }
        Ok(Done { step })
    }
}
