use std::collections::HashSet;

use chrono::{DateTime, Utc};
use qilife_domain::matching::Certainty;
use qilife_domain::{
    Attachment, Capture, CaptureId, Card, Decision, Draft, DraftId, Field, FlagReason, Interpreter, ItemKey,
    ItemKind, ItemView, Mention, Pairing, Question, Readiness, Reading, RecordId, RecordKind, Source, Span,
};
use qilife_vault::{Filed, Vault};
use serde::Serialize;
use ts_rs::TS;
use uuid::Uuid;

use crate::budgets::BudgetLeft;
use crate::flags::FlagView;
use crate::models::RunView;
use crate::{AppError, Engine, Result};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct CaptureView {
    pub id: CaptureId,
    pub text: String,
    pub written_at: DateTime<Utc>,
    pub source: Source,
    pub attachments: Vec<Attachment>,
    pub status: Decision,
    pub draft: DraftView,
    /// A second reading that waits beside `draft`.
    pub rival: Option<DraftView>,
    pub run: RunView,
    /// The agent or model that sent it.
    pub author: Option<String>,
    pub private: bool,
    /// The note that its words were also kept as.
    pub note: Option<RecordId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct DraftView {
    pub id: DraftId,
    pub interpreter: Interpreter,
    pub author: Option<String>,
    pub remark: Option<String>,
    /// For a second reading, how each of its items stands to the capture's own draft.
    pub pairings: Vec<Pairing>,
    pub state: Readiness,
    pub items: Vec<CardView>,
    pub questions: Vec<Question>,
    /// True while the questions are on show. Once they have folded away they can still be answered.
    pub awaiting_clarification: bool,
    /// Null until they are first shown.
    pub folds_at: Option<DateTime<Utc>>,
    pub mentions: Vec<Mention>,
    pub literal: Vec<Span>,
    pub flags: Vec<FlagView>,
    pub snoozed_until: Option<DateTime<Utc>>,
    pub fingerprint: Uuid,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct CardView {
    pub key: ItemKey,
    #[serde(flatten)]
    pub item: ItemView,
    pub decision: Decision,
    pub edited: bool,
    pub supporting: bool,
    pub complete: bool,
    pub doubts: Vec<Field>,
    /// Other readings of values that are sure enough not to be asked about.
    pub offers: Vec<Offer>,
    /// The people and the thread that accepting this would add to the ledger.
    pub new_names: Vec<String>,
    /// Whether accepting this repayment would also write the debt that it settled.
    pub writes_debt: bool,
    /// Whether accepting this debt would take the place of one that was written for its repayment.
    pub replaces_debt: bool,
    pub record: Option<RecordId>,
    /// What accepting it would leave of each budget that it counts in.
    pub budgets: Vec<BudgetLeft>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Offer {
    pub field: Field,
    pub label: String,
}

impl CaptureView {
    pub(crate) fn load(engine: &Engine, id: CaptureId) -> Result<Self> {
        engine.vault.at_once(|| Self::new(engine, engine.vault.filed(id)?))
    }

    pub(crate) fn new(engine: &Engine, Filed { capture, draft }: Filed) -> Result<Self> {
        let run = match engine.vault.latest_run(capture.id.0)? {
            Some(run) => RunView::new(&engine.vault, run)?,
            None => RunView::built_in(&capture.text, draft.as_ref()),
        };
        let draft = draft.unwrap_or_else(|| Draft::first(&capture, Reading::default(), Vec::new()));
        let rival = engine.vault.rival_of(&draft)?;
        let beside = |rival: Draft| {
            Ok::<_, AppError>(DraftView {
                pairings: rival.compare(&draft),
                ..DraftView::new(engine, &capture, &rival)?
            })
        };
        Ok(Self {
            draft: DraftView::new(engine, &capture, &draft)?,
            rival: rival.map(beside).transpose()?,
            author: capture.author,
            private: capture.private,
            note: engine.vault.is_live(capture.id.note())?.then(|| capture.id.note()),
            id: capture.id,
            text: capture.text,
            written_at: capture.written_at,
            source: capture.source,
            attachments: capture.attachments,
            status: draft.decision(),
            run,
        })
    }
}

impl DraftView {
    pub(crate) fn new(engine: &Engine, capture: &Capture, draft: &Draft) -> Result<Self> {
        let (vault, mut items) = (&engine.vault, Vec::new());
        for card in draft.cards() {
            items.push(CardView::new(vault, draft, card)?);
        }
        // A supporting person or thread is listed only while some item would still add it.
        let needed: HashSet<_> = items.iter().flat_map(|card| card.new_names.clone()).collect();
        items.retain(|card| !card.supporting || needed.contains(&card.item.item.title));

        let findings = vault.draft_findings(capture, draft)?;
        for card in items.iter_mut().filter(|card| card.decision == Decision::Pending) {
            let joins = findings.iter().any(|(key, own)| {
                *key == card.key
                    && matches!(own.reason, FlagReason::SamePayment { certainty: Certainty::Sure, .. })
            });
            card.budgets =
                engine.budgets_left(draft.card(card.key)?.item, capture.wall_clock().date(), joins)?;
            card.writes_debt &= !joins;
        }
        let flags = findings
            .into_iter()
            .map(|(key, finding)| FlagView::in_draft(engine, draft, key, finding))
            .collect::<Result<_>>()?;
        Ok(Self {
            id: draft.id,
            interpreter: draft.interpreter,
            author: draft.author.clone(),
            remark: draft.remark.clone(),
            pairings: Vec::new(),
            state: draft.readiness(),
            items,
            questions: draft.questions(),
            awaiting_clarification: draft.is_awaiting_clarification(vault.now()),
            folds_at: draft.folds_at(),
            mentions: draft.proposed.mentions.clone(),
            literal: draft.literal.clone(),
            flags,
            snoozed_until: draft.snoozed_until.filter(|until| *until > vault.now()),
            fingerprint: draft.fingerprint(),
        })
    }
}

impl CardView {
    fn new(vault: &Vault, draft: &Draft, card: Card<'_>) -> Result<Self> {
        let (item, is_pending) = (card.item, card.decision == Decision::Pending);
        let mut new_names = Vec::new();
        if is_pending && item.kind != ItemKind::Update {
            let people = item.people.iter().map(|name| (RecordKind::Person, name));
            let accounts =
                item.account.iter().chain(&item.other_account).map(|name| (RecordKind::Account, name));
            for (kind, name) in
                people.chain(accounts).chain(item.thread.iter().map(|name| (RecordKind::Thread, name)))
            {
                if vault.by_name(kind, name)?.is_none() {
                    new_names.push(name.clone());
                }
            }
        }
        let on_offer = item.evidence.iter().filter(|_| is_pending && item.is_complete());
        let offers = on_offer.flat_map(|(&field, evidence)| {
            evidence.choices.iter().map(move |choice| Offer { field, label: choice.label.clone() })
        });
        Ok(Self {
            key: card.key,
            item: crate::clock::shown(vault, item.clone())?,
            decision: card.decision,
            edited: card.edited,
            supporting: card.supporting,
            complete: item.is_complete(),
            doubts: item.doubts(),
            offers: offers.collect(),
            new_names,
            writes_debt: is_pending && vault.would_write_debt(draft, card.key)?,
            replaces_debt: is_pending && vault.would_replace_debt(draft, card.key)?,
            record: card.records.first().copied(),
            budgets: Vec::new(),
        })
    }
}
