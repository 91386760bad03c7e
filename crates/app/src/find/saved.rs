//! Saved filters, and what is pinned in the sidebar.

use qilife_domain::{RecordId, SavedFilter, excerpt, one_line, same_name};
use qilife_vault::Area;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AppError, Command, Done, Engine, Result};

const LONGEST_NAME: usize = 80;

#[derive(Debug, Deserialize, TS)]
pub struct SavedFilters {}

impl Command for SavedFilters {
    const NAME: &'static str = "saved_filters";
    const READS: Option<&[Area]> = Some(&[Area::Names]);
    type Reply = Vec<SavedFilter>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        Ok(engine.vault.saved_filters()?)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct SaveFilter(pub SavedFilter);

impl Command for SaveFilter {
    const NAME: &'static str = "save_filter";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let saved = SavedFilter { name: one_line(&self.0.name), filter: one_line(&self.0.filter), ..self.0 };
        if !(1..=LONGEST_NAME).contains(&saved.name.chars().count()) || saved.filter.is_empty() {
            return Err(AppError::FilterNotNamed(LONGEST_NAME));
        }
        engine.filter(&saved.filter)?;
        Ok(Done { step: engine.vault.save_filter(saved)? })
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct RemoveFilter {
    pub name: String,
}

impl Engine {
    pub fn saved_filter(&self, name: &str) -> Result<SavedFilter> {
        let saved = self.vault.saved_filters()?.into_iter().find(|own| same_name(&own.name, name.trim()));
        saved.ok_or_else(|| AppError::NotCalled { kind: "saved filter", name: excerpt(name) })
    }
}

impl Command for RemoveFilter {
    const NAME: &'static str = "remove_filter";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let saved = engine.saved_filter(&self.name)?;
        Ok(Done { step: engine.vault.remove_filter(&saved)? })
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Pinned {}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Pin {
    /// With how many of its steps are open.
    List {
        id: RecordId,
        name: String,
        open: usize,
    },
    Thread {
        id: RecordId,
        name: String,
    },
    Filter {
        name: String,
        filter: String,
    },
}

impl Command for Pinned {
    const NAME: &'static str = "pinned";
    const READS: Option<&[Area]> = Some(&[Area::Actions, Area::Names]);
    type Reply = Vec<Pin>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let records = engine.vault.pinned()?.into_iter().map(|record| {
            let (id, name) = (record.id, record.title.clone());
            match record.action() {
                Some(list) => {
                    Pin::List { id, name, open: list.steps.iter().filter(|step| !step.done).count() }
                }
                None => Pin::Thread { id, name },
            }
        });
        let filters = engine.vault.saved_filters()?.into_iter().filter(|saved| saved.pinned);
        Ok(records
            .chain(filters.map(|SavedFilter { name, filter, .. }| Pin::Filter { name, filter }))
            .collect())
    }
}
