use std::collections::{BTreeSet, HashMap};

use chrono::{DateTime, NaiveDate, Utc};
use qilife_domain::{
    Body, CaptureId, Direction, EscrowState, ItemView, Money, Names, Record, RecordId, RecordKind, Stage,
    Status,
};
use qilife_vault::{Outstanding, Vault};
use serde::Serialize;
use ts_rs::TS;

use crate::Result;
use crate::money::BalanceView;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(optional_fields)]
pub struct RecordView {
    pub id: RecordId,
    pub status: Status,
    #[serde(flatten)]
    pub item: ItemView,
    /// For a person, a thread or a bucket, the title again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// For an open debt of money, what repayments have left of it. For a repayment, how much too large it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remaining: Option<String>,
    /// For a share, the bill that it is part of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bill: Option<RecordId>,
    /// For a job that has been funded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub escrow: Option<EscrowState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub done_on: Option<NaiveDate>,
    /// For a payment that was ticked off or fell due, the capture that suggests its expense, while that waits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<CaptureId>,
    /// For a person.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub balances: Vec<BalanceView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub things: Vec<LentThing>,
    /// For a thread, the title of its next action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_action: Option<String>,
    /// For a thread, its actions under each of its headings.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub sections: Vec<SectionView>,
    /// Whether a bank's row has told of it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub cleared: bool,
    pub created_at: DateTime<Utc>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capture: Option<CaptureId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SectionView {
    /// Null for the actions under no heading.
    pub name: Option<String>,
    pub done: u32,
    pub all: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct LentThing {
    pub thing: String,
    pub direction: Direction,
}

impl RecordView {
    /// What is still owed of a debt.
    pub(crate) fn left(&self) -> Option<Money> {
        Money::parse(self.remaining.as_ref()?, self.item.currency?.parse().ok()?).ok()
    }

    pub(crate) fn load(vault: &Vault, id: RecordId) -> Result<Self> {
        let (record, live) = vault.record(vault.shown_for(id)?)?;
        let view = Self::of_live(vault, &[vault.as_bill(record)?])?.swap_remove(0);
        Ok(if live { view } else { Self { status: Status::Deleted, ..view } })
    }

    pub(crate) fn of_live(vault: &Vault, records: &[Record]) -> Result<Vec<Self>> {
        let (names, mut open) = (vault.names(records)?, HashMap::new());
        for person in records.iter().filter_map(person_of).collect::<BTreeSet<_>>() {
            open.insert(person, vault.outstanding(Some(person))?);
        }
        let owed =
            |record| person_of(record).and_then(|person| open.get(&person)).map_or(&[][..], Vec::as_slice);
        vault
            .at_once(|| records.iter().map(|record| Self::new(vault, record, &names, owed(record))).collect())
    }

    /// `open` is what is open with the record's person.
    fn new(vault: &Vault, record: &Record, names: &Names, open: &[Outstanding]) -> Result<Self> {
        let own =
            open.iter().find(|debt| debt.id == record.id && (debt.overpaid || record.repayment().is_none()));
        let theirs = if record.kind() == RecordKind::Person { open } else { &[] };
        let lent = |debt: &Outstanding| {
            Some(LentThing {
                thing: debt.remaining.value.thing()?.into(),
                direction: debt.remaining.direction,
            })
        };
        let is_paid = record
            .action()
            .is_some_and(|action| (action.done || action.drafts_itself) && action.money.is_some());
        let (next_action, sections) = match record.kind() {
            RecordKind::Thread => (vault.next_action(record.id)?, vault.sections(record.id)?),
            _ => (None, Vec::new()),
        };
        Ok(Self {
            id: record.id,
            status: match &record.body {
                Body::Action(action) if action.done => Status::Done,
                Body::Obligation(_) if own.is_none() => Status::Settled,
                Body::Action(_) | Body::Obligation(_) => Status::Open,
                Body::Bill(_)
                | Body::ThirdPartyDebt(_)
                | Body::ThirdPartyRepayment(_)
                | Body::Transaction(_)
                | Body::Repayment(_)
                | Body::Note => Status::Recorded,
                Body::Thread(thread) if thread.stage == Stage::Done => Status::Done,
                Body::Thread(thread) if thread.stage == Stage::Paused => Status::Paused,
                Body::Person(_) | Body::Thread(_) | Body::Bucket(_) | Body::Account(_) | Body::Budget(_) => {
                    Status::Active
                }
            },
            item: crate::clock::shown(vault, record.to_item(names))?,
            name: record.kind().is_named().then(|| record.title.clone()),
            remaining: own.and_then(|debt| debt.remaining.value.money()).map(Money::decimal),
            bill: record.filing(chrono_tz::UTC).bill,
            escrow: record.job().and_then(|job| job.escrow).map(|escrow| escrow.state),
            done_on: record.action().and_then(|action| action.done_on),
            offer: if is_paid { vault.pending_offer(record.id)? } else { None },
            balances: BalanceView::of(vault, theirs, |_| Ok(record.title.clone()))?,
            things: theirs.iter().filter_map(lent).collect(),
            next_action: next_action.map(|action| action.title),
            sections: sections.into_iter().map(|(name, done, all)| SectionView { name, done, all }).collect(),
            cleared: record.kind().is_money() && vault.is_cleared(record.id)?,
            created_at: record.created_at,
            capture: record.origin.map(|origin| origin.capture),
        })
    }
}

/// The person whose debts say how this record stands.
fn person_of(record: &Record) -> Option<RecordId> {
    match record.body {
        Body::Person(_) => Some(record.id),
        _ => record.claim().and(record.people.first().copied()),
    }
}
