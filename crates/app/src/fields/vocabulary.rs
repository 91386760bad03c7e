use std::collections::BTreeSet;

use qilife_vault::Area;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Command, Engine, Result};

/// The names that a form can offer.
#[derive(Debug, Deserialize, TS)]
pub struct Vocabulary {}

#[derive(Debug, Serialize, TS)]
pub struct VocabularyView {
    pub people: Vec<String>,
    pub groups: BTreeSet<String>,
    pub threads: Vec<String>,
    pub buckets: Vec<String>,
    pub labels: Vec<String>,
    /// Those of open actions, in any thread.
    pub sections: Vec<String>,
    pub categories: Vec<String>,
    pub category_groups: BTreeSet<String>,
    pub accounts: Vec<String>,
    pub open_actions: Vec<String>,
}

impl Command for Vocabulary {
    const NAME: &'static str = "vocabulary";
    const READS: Option<&[Area]> = Some(&[Area::Actions, Area::Money, Area::Notes, Area::Names]);
    type Reply = VocabularyView;

    fn run(self, engine: &mut Engine) -> Result<VocabularyView> {
        let categories = engine.categories()?;
        let (known, _) = engine.reader.ledger(&engine.vault)?;
        Ok(VocabularyView {
            people: known.people.iter().map(|person| person.name.clone()).collect(),
            groups: known.people.iter().flat_map(|person| person.groups.clone()).collect(),
            threads: known.threads.clone(),
            buckets: known.buckets.clone(),
            labels: known.labels.clone(),
            sections: engine.vault.section_names()?,
            category_groups: categories.iter().filter_map(|(_, group)| group.clone()).collect(),
            categories: categories.into_iter().map(|(name, _)| name).collect(),
            accounts: known.accounts.iter().map(|own| own.name.clone()).collect(),
            open_actions: known.actions.iter().map(|action| action.title.clone()).collect(),
        })
    }
}
