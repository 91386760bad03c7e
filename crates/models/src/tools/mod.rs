//! The tools of our own model calls and of MCP clients. They read, capture and propose. None accepts,
//! edits or deletes, and the handle that they are given could not.

mod listing;
mod look;
mod propose;

pub(crate) use listing::Listing;
pub(crate) use look::facts;
use qilife_domain::{Here, Run, Task, excerpt};
use qilife_vault::{Setting, Vault};
use serde_json::{Value, json};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::reading::schema::{self, list, object, text};
use crate::{ModelError, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Tool {
    Capture,
    Propose,
    CreateTask,
    ProposalStatus,
    FindPeople,
    FindThreads,
    OpenDebts,
    ShowTab,
    OpenActions,
    SearchRecords,
}

#[derive(Debug, Clone)]
pub enum Caller {
    /// An MCP client, by the name that it gave.
    Client(String),
    Model {
        name: String,
        run: Box<Run>,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct ToolSpec {
    pub name: &'static str,
    pub description: String,
    pub schema: Value,
    pub only_reads: bool,
}

impl Tool {
    /// What `caller` may use, described from the vault as it is now.
    pub fn specs(vault: &Vault, caller: &Caller) -> Result<Vec<ToolSpec>> {
        let listing = Listing::of(vault)?;
        Ok(Self::open_to(vault, caller)?.into_iter().map(|tool| tool.spec(&listing)).collect())
    }

    /// Refuses an unknown or forbidden name with the valid ones.
    pub fn named(vault: &Vault, caller: &Caller, name: &str) -> Result<Self> {
        let open = Self::open_to(vault, caller)?;
        open.iter().copied().find(|&tool| name.eq_ignore_ascii_case(tool.into())).ok_or_else(|| {
            let valid: Vec<&str> = open.into_iter().map(Into::into).collect();
            ModelError::BadCall(format!(
                "There is no tool “{}”. The tools are {}.",
                excerpt(name),
                valid.join(", ")
            ))
        })
    }

    pub fn call(self, vault: &mut Vault, here: &Here, caller: &Caller, arguments: &Value) -> Result<Value> {
        let given = |name: &str| arguments[name].as_str().unwrap_or_default().trim();
        match self {
            Self::Capture => propose::capture(vault, here, caller, given("text")),
            Self::Propose => propose::items(vault, here, caller, given("text"), &arguments["items"]),
            Self::CreateTask => propose::task(vault, here, caller, given("description"), given("profile")),
            Self::ProposalStatus => propose::status(vault, given("id")),
            Self::FindPeople => look::people(vault, given("name")),
            Self::FindThreads => look::threads(vault, given("name")),
            Self::OpenDebts => look::debts(vault, given("person")),
            Self::ShowTab => look::tab(vault, given("thread")),
            Self::OpenActions => look::actions(vault, given("within")),
            Self::SearchRecords => look::search(vault, given("words")),
        }
    }

    fn reads_ledger(self) -> bool {
        !matches!(self, Self::Capture | Self::Propose | Self::CreateTask | Self::ProposalStatus)
    }

    fn open_to(vault: &Vault, caller: &Caller) -> Result<Vec<Self>> {
        let may_read = vault.setting(Setting::AgentsRead)?.is_some_and(|allowed| allowed == "true");
        let is_open = |tool: &Self| match caller {
            Caller::Client(_) => may_read || !tool.reads_ledger(),
            // Sub-tasks go one level deep, and only a question needs more than what is open.
            Caller::Model { run, .. } => match (tool, &run.task) {
                (Self::CreateTask, task) => !matches!(task, Task::Delegated { .. } | Task::Ask { .. }),
                (Self::SearchRecords | Self::ShowTab, task) => matches!(task, Task::Ask { .. }),
                _ => tool.reads_ledger(),
            },
        };
        Ok(Self::iter().filter(is_open).collect())
    }

    fn spec(self, listing: &Listing) -> ToolSpec {
        let needing = |names: &[&str], properties: Value| {
            let mut schema = object(properties);
            schema["required"] = json!(names);
            schema
        };
        let (does, schema, example) = match self {
            Self::Capture => (
                "Put words in the owner's inbox, to be read as if they had typed them.".into(),
                needing(&["text"], json!({ "text": text() })),
                json!({ "text": "dentist friday 3pm" }),
            ),
            Self::Propose => {
                let mut item = schema::item()["properties"].clone();
                item["steps"] = list(text());
                (
                    format!(
                        "Propose items for the owner to review. Every amount, date and name must be in text. Each item has: {} {}",
                        schema::ITEM_FIELDS,
                        listing.places()
                    ),
                    needing(
                        &["text", "items"],
                        json!({ "text": text(), "items": list(needing(&["kind"], item)) }),
                    ),
                    json!({ "text": "Sam owes me 20 for lunch", "items": [{ "kind": "obligation", "title": "lunch", "direction": "owed_to_me", "amount": "20", "people": ["Sam"] }] }),
                )
            }
            Self::CreateTask => (
                format!("Hand work to a profile. Its result is a draft for the owner. {}", listing.profiles),
                needing(&["description"], json!({ "description": text(), "profile": text() })),
                json!({ "description": "plan the move", "profile": "architect" }),
            ),
            Self::ProposalStatus => (
                "See whether the owner has accepted or rejected something that was proposed.".into(),
                needing(&["id"], json!({ "id": text() })),
                json!({ "id": "the id that capture, propose or create_task gave" }),
            ),
            Self::FindPeople => (
                "Find known people by part of a name.".into(),
                needing(&[], json!({ "name": text() })),
                json!({ "name": "sam" }),
            ),
            Self::FindThreads => (
                format!("Find threads by part of a name. {}", listing.threads),
                needing(&[], json!({ "name": text() })),
                json!({ "name": "move" }),
            ),
            Self::OpenDebts => (
                "List what is still owed, with one person or with everyone.".into(),
                needing(&[], json!({ "person": text() })),
                json!({ "person": "Sam" }),
            ),
            Self::ShowTab => (
                "Show a thread's shared money: its newest bills, each member's net (positive when they are owed), and who should pay whom.".into(),
                needing(&["thread"], json!({ "thread": text() })),
                json!({ "thread": "Lisbon" }),
            ),
            Self::OpenActions => (
                format!(
                    "List open actions, soonest first: all, or those of a person, thread or bucket. {}",
                    listing.places()
                ),
                needing(&[], json!({ "within": text() })),
                json!({ "within": "Life" }),
            ),
            Self::SearchRecords => (
                "Find the newest records of any kind that have these words.".into(),
                needing(&["words"], json!({ "words": text() })),
                json!({ "words": "dentist" }),
            ),
        };
        let only_reads = self.reads_ledger() || self == Self::ProposalStatus;
        ToolSpec { name: self.into(), description: format!("{does} Example: {example}"), schema, only_reads }
    }
}
