//! Actions as a list and as a calendar.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use qilife_domain::ClockTime;
use qilife_vault::{ActionFilter, ActionTab, Area, Page};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{AppError, Command, Done, Engine, Result};

/// A month's grid is 42.
const MOST_DAYS: i64 = 366;

#[derive(Debug, Deserialize, TS)]
pub struct Actions {
    #[serde(flatten)]
    pub filter: ActionFilter,
    #[serde(flatten)]
    pub page: Page,
}

impl Command for Actions {
    const NAME: &'static str = "actions";
    const READS: Option<&[Area]> = Some(&[Area::Actions, Area::Inbox, Area::Names]);
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let mut views = RecordView::of_live(&engine.vault, &engine.vault.actions(self.filter, self.page)?)?;
        // A pinned time is stored in the order of the zone where it was written.
        if self.filter.tab != ActionTab::Done {
            views.sort_by_key(|view| {
                let qilife_domain::Item { date, time, .. } = view.item.item;
                (date.is_none(), date, time.is_none(), time)
            });
        }
        Ok(views)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Calendar {
    pub from: NaiveDate,
    pub to: NaiveDate,
}

/// An action with the days on which it falls at one time: its own, and those on which it will come round again.
#[derive(Debug, Serialize, TS)]
pub struct CalendarEntry {
    pub record: RecordView,
    pub days: Vec<NaiveDate>,
    /// The first time on those days. Null for a day alone, or one that it lasts into.
    pub time: Option<ClockTime>,
}

impl Command for Calendar {
    const NAME: &'static str = "calendar";
    const READS: Option<&[Area]> = Some(&[Area::Actions, Area::Inbox, Area::Names]);
    type Reply = Vec<CalendarEntry>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        if (self.to - self.from).num_days() > MOST_DAYS {
            return Err(AppError::BadRequest(format!("a calendar covers at most {MOST_DAYS} days")));
        }
        let (now, records) = (engine.now()?, engine.vault.actions_on(self.from..=self.to)?);
        let mut booked = Vec::new();
        for (view, record) in RecordView::of_live(&engine.vault, &records)?.into_iter().zip(&records) {
            let mut days_at: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for (day, time) in record.days_within(self.from..=self.to, now) {
                days_at.entry(time).or_default().push(day);
            }
            booked.extend(days_at.into_iter().map(|(time, days)| CalendarEntry {
                record: view.clone(),
                days,
                time,
            }));
        }
        booked.sort_by_key(|booked| (booked.record.item.item.done, booked.time.is_none(), booked.time));
        Ok(booked)
    }
}

/// Moves a repeating action on to its next day without doing it.
#[derive(Debug, Deserialize, TS)]
pub struct Skip {
    pub id: String,
}

impl Command for Skip {
    const NAME: &'static str = "skip";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (id, now) = (engine.record_id(&self.id)?, engine.now()?);
        let step = engine.vault.skip(id, now)?;
        Ok(engine.done(step, [id]))
    }
}
