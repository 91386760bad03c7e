//! Actions as a list and as a calendar.

use chrono::NaiveDate;
use qilife_domain::ItemView;
use qilife_vault::{ActionFilter, Page};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Done;
use crate::views::RecordView;
use crate::{AppError, Command, Engine, Result};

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
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        RecordView::of_live(&engine.vault, &engine.vault.actions(self.filter, self.page)?)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Calendar {
    pub from: NaiveDate,
    pub to: NaiveDate,
}

/// An action with the days on which it falls: its own, and those on which it will come round again.
#[derive(Debug, Serialize, TS)]
pub struct Booked {
    pub record: RecordView,
    pub days: Vec<NaiveDate>,
}

impl Command for Calendar {
    const NAME: &'static str = "calendar";
    type Reply = Vec<Booked>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        if (self.to - self.from).num_days() > MOST_DAYS {
            return Err(AppError::BadRequest(format!("a calendar covers at most {MOST_DAYS} days")));
        }
        let (today, shown) = (engine.now()?.date_naive(), self.from..=self.to);
        let records = engine.vault.actions_on(shown.clone())?;
        let booked =
            RecordView::of_live(&engine.vault, &records)?.into_iter().zip(&records).map(|(view, record)| {
                let (due, is_open) = (view.item.item.date, !view.item.item.done);
                let again = record
                    .next_days(due.map_or(today, |due| due.max(today)))
                    .take_while(|&day| is_open && day <= self.to);
                Booked {
                    days: due.into_iter().chain(again).filter(|day| shown.contains(day)).collect(),
                    record: view,
                }
            });
        let mut booked: Vec<_> = booked.filter(|booked| !booked.days.is_empty()).collect();
        booked.sort_by_key(|Booked { record: RecordView { item: ItemView { item, .. }, .. }, .. }| {
            (item.done, item.time.is_none(), item.time)
        });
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
