//! A finding in words, with the fixes that it offers.

use chrono::{Days, NaiveDate};
use qilife_domain::{
    CaptureId, Direction, Draft, DraftId, Edit, Finding, FlagKind, Item, ItemKey, ItemKind, Money, NoticeId,
    RecordId, Stage, Topic, Trouble, excerpt,
};
use qilife_vault::{Conflict, Move};
use serde::Serialize;
use ts_rs::TS;

use super::RecordView;
use super::conflict::Side;
use crate::preferences::Home;
use crate::{Engine, Result};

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
    /// For a conflict, what each of its fixes would keep.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub sides: Vec<Side>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Fix {
    pub label: String,
    #[serde(skip)]
    pub(crate) remedy: Remedy,
}

/// What a fix does, once the owner picks it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Remedy {
    Edit(RecordId, Vec<Edit>),
    Skip(RecordId),
    Delete(RecordId),
    Merge { from: RecordId, into: RecordId },
    Resolve(Box<Conflict>, usize),
    Create(Box<Item>),
    Review(DraftId, Vec<Move>),
}

pub(super) fn fix(label: impl Into<String>, remedy: Remedy) -> Fix {
    Fix { label: label.into(), remedy }
}

impl FlagView {
    fn new(finding: Finding, message: String, records: Vec<RecordView>, fixes: Vec<Fix>) -> Self {
        let (id, topic, thread) = (finding.id(), finding.topic(), finding.thread);
        Self {
            id,
            kind: topic.kind(),
            message,
            records,
            fixes,
            topic: Some(topic),
            thread,
            capture: None,
            item: None,
            loops: Vec::new(),
            sides: Vec::new(),
        }
    }

    pub(crate) fn in_ledger(engine: &Engine, finding: Finding, home: &Home) -> Result<Self> {
        let subject = RecordView::load(&engine.vault, finding.subject)?;
        let (id, item) = (subject.id, &subject.item.item);
        let open = Item { money: subject.left(), ..item.clone() };
        let (message, mut records) = (message(finding.trouble, &open, home), Vec::new());
        let fixes = match finding.trouble {
            Trouble::Duplicate { of } => {
                records.push(RecordView::load(&engine.vault, of)?);
                match item.kind.is_named() {
                    true => vec![fix("Merge them", Remedy::Merge { from: id, into: of })],
                    false => vec![fix("Delete the later one", Remedy::Delete(id))],
                }
            }
            Trouble::Overpaid { .. } | Trouble::Remainder { .. } => {
                let paid = engine.record_and_item(id)?.1.money;
                let corrected = corrected(paid, finding.trouble, home);
                let change = corrected.map(|(label, edit)| fix(label, Remedy::Edit(id, vec![edit])));
                let debt = missing_debt(item, finding.trouble, home)
                    .map(|(label, debt)| fix(label, Remedy::Create(debt)));
                change.into_iter().chain(debt).collect()
            }
            _ => closing(&subject, finding.trouble, home.today),
        };
        records.push(subject);
        Ok(Self::new(finding, message, records, fixes))
    }

    pub(crate) fn in_draft(engine: &Engine, draft: &Draft, key: ItemKey, finding: Finding) -> Result<Self> {
        let (item, home, vault) = (draft.card(key)?.item, engine.home()?, &engine.vault);
        let mut message = message(finding.trouble, item, &home);
        let (records, fixes) = if let Trouble::Duplicate { of } = finding.trouble {
            let other = RecordView::load(vault, of)?;
            message = format!("Possible duplicate: {} is already in your ledger.", called(&other.item.item));
            let going = draft
                .pending()
                .map(|card| card.key)
                .filter(|&own| own == key || draft.bill_of(own) == Some(key));
            let moves: Vec<_> = going.map(Move::LeaveOut).collect();
            let moves = if moves.len() == draft.pending().count() { vec![Move::Reject] } else { moves };
            (vec![other], vec![fix("Leave it out", Remedy::Review(draft.id, moves))])
        } else {
            let person =
                item.people.first().map(|name| vault.by_name(qilife_domain::RecordKind::Person, name));
            let open = vault.outstanding(person.transpose()?.flatten().map(|person| person.id))?;
            let change = corrected(item.money, finding.trouble, &home)
                .map(|(label, edit)| (label, Move::Edit(key, vec![edit])));
            let debt =
                missing_debt(item, finding.trouble, &home).map(|(label, debt)| (label, Move::Add(debt)));
            let fixes = change
                .into_iter()
                .chain(debt)
                .map(|(label, step)| fix(label, Remedy::Review(draft.id, vec![step])))
                .collect();
            (RecordView::of_live(vault, &engine.records(open.iter().map(|debt| debt.id))?)?, fixes)
        };
        Ok(Self {
            capture: Some(draft.capture),
            item: Some(key),
            ..Self::new(finding, message, records, fixes)
        })
    }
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

fn message(trouble: Trouble, item: &Item, home: &Home) -> String {
    let called = called(item);
    let mut letters = called.chars();
    let subject: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    match trouble {
        Trouble::Duplicate { .. } => format!("Possible duplicate: {called} is in your ledger twice."),
        Trouble::Overdue { since } => format!("{subject} was due on {}.", home.day(since)),
        Trouble::LongWait { since } => format!("{subject} has been waiting since {}.", home.day(since)),
        Trouble::StaleDebt { since } => {
            let sum = item.money.map(|money| format!(" of {}", home.money(money))).unwrap_or_default();
            format!("{subject}{sum} has not moved since {}.", home.day(since))
        }
        Trouble::IdleThread { since } => {
            format!("{subject} has had no next action since {}.", home.day(since))
        }
        Trouble::Overpaid { by } => format!("{subject} is {} more than was owed.", home.money(by)),
        Trouble::Remainder { stated, found } => format!(
            "You said that {} remains after {called}, and the ledger makes it {}.",
            home.money(stated),
            home.money(found)
        ),
    }
}

/// The amount at which a repayment of `paid` would agree with the ledger.
fn corrected(paid: Option<Money>, trouble: Trouble, home: &Home) -> Option<(String, Edit)> {
    let change = match trouble {
        Trouble::Overpaid { by } => -by.minor(),
        Trouble::Remainder { stated, found } if found.minor() > 0 => found.minor() - stated.minor(),
        _ => return None,
    };
    let right =
        Money::new(paid?.minor() + change, paid?.currency()).ok().filter(|right| right.minor() > 0)?;
    Some((format!("Change it to {}", home.money(right)), Edit::Amount(Some(right))))
}

/// The debt that the ledger lacks, if the repayment is right.
fn missing_debt(repayment: &Item, trouble: Trouble, home: &Home) -> Option<(String, Box<Item>)> {
    let money = match trouble {
        Trouble::Overpaid { by } => by,
        Trouble::Remainder { stated, found } if found.minor() < stated.minor() => stated.less(found.minor()),
        _ => return None,
    };
    let debt = Item { money: Some(money), evidence: Default::default(), ..repayment.implied_debt() };
    Some((format!("Add an earlier debt of {}", home.money(money)), debt.into()))
}

/// The ways to close an open loop.
fn closing(subject: &RecordView, trouble: Trouble, today: NaiveDate) -> Vec<Fix> {
    let (id, item) = (subject.id, &subject.item.item);
    let edit = |label, edits: &[Edit]| fix(label, Remedy::Edit(id, edits.to_vec()));
    match (item.kind, trouble) {
        (ItemKind::Thread, _) => vec![
            edit("Mark it done", &[Edit::Stage(Some(Stage::Done))]),
            edit("Pause it", &[Edit::Stage(Some(Stage::Paused))]),
        ],
        (ItemKind::Obligation, _) => {
            let repayment = Item {
                direction: item.direction.and_then(|way| way.for_kind(ItemKind::Repayment)),
                money: subject.left(),
                thing: item.thing.clone(),
                people: item.people.clone(),
                target_id: Some(id),
                ..Item::new(ItemKind::Repayment, &item.title)
            };
            let label = if item.thing.is_some() { "It was returned" } else { "It was paid" };
            let next_week = Edit::Date(today.checked_add_days(Days::new(7)));
            vec![edit("Due in a week", &[next_week]), fix(label, Remedy::Create(repayment.into()))]
        }
        (_, Trouble::LongWait { .. }) => {
            vec![edit("Chase it today", &[Edit::Date(Some(today))]), edit("It came", &[Edit::Done(true)])]
        }
        _ => vec![
            edit("Move to today", &[Edit::Date(Some(today))]),
            edit("It is done", &[Edit::Done(true)]),
            match item.rrule {
                Some(_) => fix("Skip it", Remedy::Skip(id)),
                None => edit("Someday", &[Edit::Date(None), Edit::Someday(true)]),
            },
        ],
    }
}
