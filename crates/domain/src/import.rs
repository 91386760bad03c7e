//! Where an imported capture came from.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use ts_rs::TS;

use crate::ImportId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Format {
    Todoist,
    Taskwarrior,
    TodoTxt,
    Icalendar,
    Markdown,
    Splitwise,
    Bank,
    Email,
}

/// A capture's place in its import. The file's name is the capture's author.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Imported {
    pub id: ImportId,
    pub format: Format,
    pub line: u32,
}
