//! The tools that file into the inbox.

use chrono::TimeDelta;
use qilife_domain::{
    Capture, CaptureId, CaptureText, Decision, Here, Item, Profile, Reading, RecordKind, Source as From,
    Task, excerpt,
};
use qilife_vault::{Found, Vault, Wanted};
use serde_json::{Value, json};

use super::{Caller, look};
use crate::reading::{Claim, MOST_ITEMS, Source};
use crate::{ModelError, Result};

const MOST_A_MINUTE: u32 = 60;
const MOST_WAITING: u32 = 500;
const MOST_SUB_TASKS: usize = 3;

pub(super) fn capture(vault: &mut Vault, here: &Here, caller: &Caller, text: &str) -> Result<Value> {
    let capture = admitted(vault, here, caller, text)?;
    file(vault, capture).map(|id| json!({ "id": id, "status": Decision::Pending }))
}

pub(super) fn items(
    vault: &mut Vault,
    here: &Here,
    caller: &Caller,
    text: &str,
    claims: &Value,
) -> Result<Value> {
    let is_list = |claims: &&Vec<Value>| {
        (1..=MOST_ITEMS).contains(&claims.len()) && claims.iter().all(|claim| Claim::new(claim).is_some())
    };
    let mut claims = claims.as_array().filter(is_list).cloned().ok_or_else(|| {
        ModelError::BadCall(format!("items must be a list of 1 to {MOST_ITEMS}, each with a kind: action, transaction, obligation, repayment or note."))
    })?;
    for claim in &mut claims {
        for (field, kind) in [("thread", RecordKind::Thread), ("bucket", RecordKind::Bucket)] {
            if let Some(name) = claim[field].as_str().map(str::trim).filter(|name| !name.is_empty()) {
                claim[field] = vault.record(look::one(vault, &[kind], name)?)?.0.title.into();
            }
        }
    }
    // Checked as if the ledger were empty, so that the reply tells the agent nothing of it.
    let source = Source::new(vault, admitted(vault, here, caller, text)?)?;
    let dropped: Vec<_> = source.by_words_alone().items(&claims).iter().flat_map(doubts).collect();
    let (id, items) = (source.capture.id, source.items(&claims));
    vault.propose(source.capture, Reading { items, mentions: source.built_in.mentions })?;
    Ok(json!({ "id": id, "status": Decision::Pending, "doubts": dropped }))
}

fn doubts(item: &Item) -> Vec<String> {
    let why = |field| {
        item.evidence
            .get(&field)
            .map_or(format!("It needs {}.", field.wanted()), |evidence| evidence.reason.clone())
    };
    item.doubts().into_iter().map(why).collect()
}

/// The description goes to the inbox in any case. With a model, that profile's draft joins it there.
pub(super) fn task(
    vault: &mut Vault,
    here: &Here,
    caller: &Caller,
    description: &str,
    profile: &str,
) -> Result<Value> {
    let parent = if let Caller::Model { run, .. } = caller { Some(run) } else { None };
    let inherited = parent.map_or(Profile::TRIAGE, |run| &run.profile);
    let profile = vault.profile(if profile.is_empty() { inherited } else { profile })?.name;
    let mut capture = admitted(vault, here, caller, description)?;
    if let Some(run) = parent {
        // A retry may word the same task anew, so a run has one sub-task for each profile.
        capture.id = run.id.capture(&profile);
        let made = vault.sub_tasks(run.id)?;
        if made.len() >= MOST_SUB_TASKS && made.iter().all(|task| task.profile != profile) {
            return Err(ModelError::BadCall(format!(
                "A run may make {MOST_SUB_TASKS} sub-tasks, and this one has."
            )));
        }
    }
    let (id, has_model) = (file(vault, capture)?, parent.is_some() || vault.model_for(&profile)?.is_some());
    if has_model {
        vault.queue(
            vec![(id.task(), Task::Delegated { capture: id })],
            &profile,
            parent.map(|run| run.id),
        )?;
    }
    Ok(json!({ "id": id, "status": Decision::Pending, "profile": profile, "queued": has_model }))
}

/// Only of what agents sent, and only its fate.
pub(super) fn status(vault: &Vault, id: &str) -> Result<Value> {
    let filed = match vault.find(id, Wanted::CaptureOrDraft) {
        Ok(Found::Capture(found)) if found.to_string() == id => Some(vault.filed(found)?),
        _ => None,
    };
    let filed = filed.filter(|filed| filed.capture.source == From::Agent);
    let filed =
        filed.ok_or_else(|| ModelError::BadCall(format!("No proposal has the id “{}”.", excerpt(id))))?;
    let edited = filed.draft.as_ref().is_some_and(|draft| draft.cards().any(|card| card.edited));
    Ok(
        json!({ "id": id, "status": filed.draft.map_or(Decision::Pending, |draft| draft.decision()), "edited": edited }),
    )
}

fn admitted(vault: &Vault, here: &Here, caller: &Caller, text: &str) -> Result<Capture> {
    let text = CaptureText::new(text.into())?;
    match vault.sent_by_agents(here.now.to_utc() - TimeDelta::minutes(1))? {
        (lately, _) if lately >= MOST_A_MINUTE => Err(ModelError::TooManyProposals("60 a minute")),
        (_, waiting) if waiting >= MOST_WAITING => {
            Err(ModelError::TooManyProposals("500 waiting for review"))
        }
        _ => {
            let (Caller::Client(name) | Caller::Model { name, .. }) = caller;
            Ok(Capture { author: Some(excerpt(name)), ..here.capture(text, From::Agent) })
        }
    }
}

fn file(vault: &mut Vault, capture: Capture) -> Result<CaptureId> {
    vault.store(std::slice::from_ref(&capture), &[])?;
    let source = Source::new(vault, vault.filed(capture.id)?.capture)?;
    vault.stage(vec![(capture.id, source.built_in, Vec::new())])?;
    Ok(capture.id)
}
