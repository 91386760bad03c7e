use chrono::{DateTime, Utc};
use qilife_domain::{Attachment, Capture, CaptureId, DraftId, Interpreter, ItemView, RecordId, Source};
use qilife_vault::{Cause, Vault};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Engine, Result};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct WhyView {
    pub record: RecordView,
    /// Null for a record made by hand, as is `draft`.
    pub capture: Option<CaptureRef>,
    pub draft: Option<DraftRef>,
    /// Whether it has no capture because that was erased.
    pub erased: bool,
    /// Later captures that changed it.
    pub changed_by: Vec<CaptureRef>,
    /// The other captures that told of the same payment, such as a bank's row.
    pub joined: Vec<CaptureRef>,
    /// Oldest first.
    pub history: Vec<RevisionView>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct CaptureRef {
    pub id: CaptureId,
    pub text: String,
    pub written_at: DateTime<Utc>,
    pub source: Source,
    pub author: Option<String>,
    pub attachments: Vec<Attachment>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct DraftRef {
    pub id: DraftId,
    pub interpreter: Interpreter,
    pub author: Option<String>,
    /// The item as it was suggested. Null when the owner added it.
    pub proposed: Option<ItemView>,
    /// The item as it was accepted.
    pub saved: Option<ItemView>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct RevisionView {
    pub at: DateTime<Utc>,
    pub cause: Cause,
    pub live: bool,
    /// The record's values after this change.
    pub values: ItemView,
    /// Its values before, where the change was made without sight of the one above.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub before: Option<ItemView>,
}

impl From<Capture> for CaptureRef {
    fn from(Capture { id, text, written_at, source, author, attachments, .. }: Capture) -> Self {
        Self { id, text, written_at, source, author, attachments }
    }
}

impl WhyView {
    pub(crate) fn load(vault: &Vault, id: RecordId) -> Result<Self> {
        let provenance = vault.provenance(id)?;
        let (capture, draft) = provenance.source.unzip();
        let versions: Vec<_> = provenance
            .history
            .iter()
            .flat_map(|own| own.before.iter().chain([&own.record]).cloned())
            .collect();
        let names = vault.names(&versions)?;
        let history = provenance.history.into_iter().map(|revision| RevisionView {
            at: revision.at,
            cause: revision.cause,
            live: revision.live,
            values: revision.record.to_item(&names).into(),
            before: revision.before.map(|before| before.to_item(&names).into()),
        });
        Ok(Self {
            record: RecordView::load(vault, id)?,
            erased: provenance.is_erased,
            joined: provenance.joined.into_iter().map(Into::into).collect(),
            capture: capture.map(Into::into),
            draft: draft.map(|draft| DraftRef {
                id: draft.id,
                interpreter: draft.interpreter,
                author: draft.author.clone(),
                proposed: provenance
                    .item
                    .and_then(|key| draft.proposed.items.get(&key))
                    .map(|item| item.clone().into()),
                saved: provenance
                    .item
                    .and_then(|key| draft.card(key).ok())
                    .map(|card| card.item.clone().into()),
            }),
            changed_by: provenance.changed_by.into_iter().map(Into::into).collect(),
            history: history.collect(),
        })
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Why {
    pub id: String,
}

impl Command for Why {
    const NAME: &'static str = "why";
    type Reply = WhyView;

    fn run(self, engine: &mut Engine) -> Result<WhyView> {
        WhyView::load(&engine.vault, engine.record_id(&self.id)?)
    }
}
