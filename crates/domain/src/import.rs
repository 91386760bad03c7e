//! Where an imported capture came from.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use ts_rs::TS;
use uuid::Uuid;

use crate::{CaptureId, ImportId};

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
    Spliit,
    Bank,
    Email,
}

/// A capture's place in its import. The file's name is the capture's author.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Imported {
    pub id: ImportId,
    pub format: Format,
    pub line: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_group: Option<GroupRow>,
}

/// A row of a group's export, which a later export may change or drop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct GroupRow {
    pub group: Uuid,
    /// Stands for the row's cells. Unset for one that says a row is gone.
    pub says: Option<CaptureId>,
    /// The earlier version of the row.
    pub replaces: Option<CaptureId>,
}

impl Format {
    /// Whether each export is the whole history of a group.
    pub fn is_of_group(self) -> bool {
        matches!(self, Self::Splitwise | Self::Spliit)
    }
}
