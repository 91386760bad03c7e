//! What today holds.

use std::collections::HashSet;

use chrono::DateTime;
use chrono_tz::Tz;
use qilife_domain::{CaptureId, Card, ItemKind, ItemView, Record};
use qilife_vault::Vault;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Done, Engine, Result};

/// In the order shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    LiveJobs,
    Overdue,
    Due,
    /// Due, and still waiting in the inbox.
    Suggested,
    /// Its start day or its early reminder has come, and its deadline has not.
    Scheduled,
    Debts,
    Waiting,
    WeekAhead,
    Happened,
}

#[derive(Debug, Serialize, TS)]
pub struct TodayRow {
    pub section: Section,
    /// An action's own section, whose key is taken here.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub thread_section: Option<String>,
    #[serde(flatten)]
    pub what: Planned,
}

impl TodayRow {
    fn new(section: Section, mut what: Planned) -> Self {
        let view = match &mut what {
            Planned::Record(record) => &mut record.item,
            Planned::Suggestion(suggestion) => &mut suggestion.item,
        };
        Self { section, thread_section: view.item.section.take(), what }
    }
}

#[derive(Debug, Serialize, TS)]
#[serde(untagged)]
pub enum Planned {
    Record(Box<RecordView>),
    Suggestion(Box<Suggestion>),
}

/// An action in a draft. It is not in the ledger.
#[derive(Debug, Serialize, TS)]
pub struct Suggestion {
    /// The id that its record will have.
    pub id: qilife_domain::RecordId,
    pub suggested_in: CaptureId,
    #[serde(flatten)]
    pub item: ItemView,
}

/// Each record once, under the first section that it belongs to.
#[derive(Debug, Deserialize, TS)]
pub struct Today {}

impl Command for Today {
    const NAME: &'static str = "today";
    type Reply = Vec<TodayRow>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        engine.draft_due_payments();
        let (now, vault) = (engine.now()?, &engine.vault);
        vault.at_once(|| rows(vault, now))
    }
}

/// Puts the actions of one of Today's sections in this order. An action loses its place when it gets another day.
#[derive(Debug, Deserialize, TS)]
pub struct Rank {
    pub ids: Vec<qilife_domain::RecordId>,
}

impl Command for Rank {
    const NAME: &'static str = "rank";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        Ok(Done { step: engine.vault.rank(&self.ids)? })
    }
}

fn rows(vault: &Vault, now: DateTime<Tz>) -> Result<Vec<TodayRow>> {
    let today = now.date_naive();
    let agenda = vault.agenda(now)?;
    let live = vault.open_jobs()?.into_iter().filter(|job| job.job().is_some_and(|job| job.live.is_some()));
    let under = |section| move |record: Record| (section, record);
    let mut placed: Vec<_> = (live.map(under(Section::LiveJobs)))
        .chain(agenda.due.into_iter().map(|record| (by_deadline(&record, now), record)))
        .chain(agenda.started.into_iter().map(under(Section::Scheduled)))
        .chain(agenda.debts.into_iter().map(under(Section::Debts)))
        .chain(agenda.waiting.into_iter().map(under(Section::Waiting)))
        .chain(vault.happened(today..=today, now.timezone())?.into_iter().map(under(Section::Happened)))
        .collect();
    // Those that the owner has put in order come first.
    let rank = |section, record: &Record| {
        record.action()?.rank.filter(|_| matches!(section, Section::Overdue | Section::Due))
    };
    placed.sort_by_key(|(section, record)| (*section, rank(*section, record).unwrap_or(u32::MAX)));
    let mut seen = HashSet::new();
    let (sections, records): (Vec<_>, Vec<_>) =
        placed.into_iter().filter(|(_, record)| seen.insert(record.id)).unzip();

    let views = RecordView::of_live(vault, &records)?.into_iter().map(|view| Planned::Record(view.into()));
    let mut rows: Vec<_> =
        sections.into_iter().zip(views).map(|(section, what)| TodayRow::new(section, what)).collect();
    for draft in vault.drafts_due(today, now.to_utc())?.iter().rev() {
        let actions = draft.pending().filter(|card| card.item.kind == ItemKind::Action);
        let is_due = |card: &Card<'_>| card.item.when(now.timezone()).is_some_and(|due| due.date <= today);
        rows.extend(actions.filter(is_due).map(|card| {
            let (id, item) = (draft.id.record(card.key), card.item.clone().seen_from(now.timezone()).into());
            let what = Planned::Suggestion(Suggestion { id, suggested_in: draft.capture, item }.into());
            TodayRow::new(Section::Suggested, what)
        }));
    }
    rows.sort_by_key(|row| row.section);
    Ok(rows)
}

/// What lasts several days is due until its last has passed.
fn by_deadline(record: &Record, now: DateTime<Tz>) -> Section {
    match record.action().and_then(|action| action.due).map(|due| due.seen_from(now.timezone())) {
        Some(due) if due.last_day() < now.date_naive() => Section::Overdue,
        Some(due) if due.date <= now.date_naive() => Section::Due,
        _ => Section::WeekAhead,
    }
}
