//! A flag as it is shown, and what each of its fixes does.

use qilife_domain::{
    CaptureId, Direction, Draft, DraftId, Edit, FlagKind, Item, ItemKey, ItemKind, ItemView, NoticeId,
    RecordId, Topic, excerpt,
};
use qilife_vault::{Conflict, Move, Partner};
use serde::Serialize;
use ts_rs::TS;

use crate::records::RecordView;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(optional_fields)]
pub struct FlagView {
    pub id: NoticeId,
    pub kind: FlagKind,
    pub message: String,
    /// For a draft's flag, the records in the ledger that it clashes with.
    pub records: Vec<RecordView>,
    pub fixes: Vec<Fix>,
    /// What muting would silence. The entry that gathers the open loops has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<Topic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thread: Option<RecordId>,
    /// For a draft's flag, its capture and item.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capture: Option<CaptureId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<ItemKey>,
    /// For the entry that gathers them, each open loop.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(type = "FlagView[]", optional)]
    pub loops: Vec<FlagView>,
    /// For a conflict or a duplicate, what each of its fixes would keep.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub sides: Vec<Side>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Fix {
    pub label: String,
    #[serde(skip)]
    pub(crate) action: FixAction,
}

/// What a fix does, once the owner picks it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum FixAction {
    Edit(RecordId, Vec<Edit>),
    Skip(RecordId),
    Delete(RecordId),
    KeepOne { kept: RecordId, gone: RecordId },
    Merge { from: RecordId, into: RecordId },
    Resolve(Box<Conflict>, usize),
    Create(Box<Item>),
    AddMissingDebt { repayment: RecordId, debt: Box<Item> },
    ReplaceImplied { implied: RecordId, debt: RecordId },
    AcceptInPlaceOf { implied: RecordId, draft: Box<Draft>, key: ItemKey },
    Review(DraftId, Vec<Move>),
    Join { row: RecordId, partner: Partner },
    AcceptJoined { draft: Box<Draft>, key: ItemKey, partner: Partner },
    Dismiss(NoticeId),
}

pub(super) fn fix(label: impl Into<String>, action: FixAction) -> Fix {
    Fix { label: label.into(), action }
}

/// How a sentence refers to it.
pub(super) fn called(item: &Item) -> String {
    let person = item.people.first().map(|name| excerpt(name)).unwrap_or_default();
    match (item.kind, &item.thing, item.direction) {
        (ItemKind::Obligation, Some(thing), Some(Direction::IOwe)) => {
            format!("the {} from {person}", excerpt(thing))
        }
        (ItemKind::Obligation, Some(thing), _) => format!("the {} with {person}", excerpt(thing)),
        (ItemKind::Obligation, _, Some(Direction::IOwe)) => format!("your debt to {person}"),
        (ItemKind::Obligation, ..) => format!("{person}’s debt"),
        (ItemKind::Repayment, _, Some(Direction::Out)) => format!("your repayment to {person}"),
        (ItemKind::Repayment, ..) => format!("{person}’s repayment"),
        _ => format!("“{}”", excerpt(&item.title)),
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Side {
    /// Empty when nothing would be in the ledger.
    pub items: Vec<ItemView>,
    /// What else there is to know before choosing it, a sentence each.
    pub notes: Vec<String>,
}
