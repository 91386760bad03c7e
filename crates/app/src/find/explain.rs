//! A filter as it is being typed: its chips, what is wrong with it, and how it could go on.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::complete::{Completion, completions};
use super::syntax::{self, Mistake};
use super::terms::Terms;
use crate::{AppError, Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
pub struct ExplainFilter {
    pub filter: String,
}

#[derive(Debug, Serialize, TS)]
pub struct Explained {
    pub chips: Vec<Chip>,
    pub mistake: Option<Mistake>,
    pub completions: Vec<Completion>,
}

/// One of the conditions that must all hold. The texts of a filter's chips, between spaces, are that filter.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Chip {
    pub text: String,
    pub label: String,
}

impl Engine {
    pub(crate) fn chips(&self, filter: &str) -> Result<Vec<Chip>> {
        let all = syntax::parse(filter, &Terms::new(self)?)?.into_iter();
        Ok(all.map(|one| Chip { text: filter[one.bytes].into(), label: one.meaning.label }).collect())
    }
}

impl Command for ExplainFilter {
    const NAME: &'static str = "explain_filter";
    type Reply = Explained;

    fn run(self, engine: &mut Engine) -> Result<Explained> {
        let (chips, mistake) = match engine.chips(&self.filter) {
            Err(AppError::BadFilter(mistake)) => (Vec::new(), Some(mistake)),
            chips => (chips?, None),
        };
        Ok(Explained { chips, mistake, completions: completions(engine, &self.filter)? })
    }
}
