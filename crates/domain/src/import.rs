//! Where an imported capture came from.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use ts_rs::TS;
use uuid::Uuid;

use crate::{CaptureId, ImportId, Money, RecordId, Statement};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Format {
    Todoist,
    Ticktick,
    GoogleTasks,
    Taskwarrior,
    TodoTxt,
    Icalendar,
    Markdown,
    Splitwise,
    Spliit,
    /// A bank’s table, as text or as a spreadsheet.
    Bank,
    Ofx,
    Qif,
    Camt,
    Email,
}

/// A capture's place in its import. The file's name is the capture's author.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Imported {
    pub id: ImportId,
    pub format: Format,
    pub line: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_group: Option<GroupRow>,
    #[serde(default, skip_serializing_if = "BankRow::is_plain")]
    pub bank: BankRow,
    /// Set for the one capture of a bank's file that is about the account.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub statement: Option<Statement>,
}

/// What tells a bank's row from others like it. Version 0.1.0 kept none of this.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct BankRow {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub account: Option<RecordId>,
    /// The account's, after this row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub balance: Option<i64>,
    /// What it cost in the currency that it was paid in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub original: Option<Money>,
    /// An earlier file's row that it may be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub near: Option<CaptureId>,
    /// The earlier imports with a row like it, that it was found not to be.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub compared: Vec<u32>,
}

impl BankRow {
    fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

impl Imported {
    pub fn new(id: ImportId, format: Format, line: u32) -> Self {
        Self { id, format, line, in_group: None, bank: BankRow::default(), statement: None }
    }
}

/// A row of a group's export, or of a list of tasks, which a later export may change or drop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct GroupRow {
    /// Nil for a task.
    pub group: Uuid,
    /// Stands for the row's cells. Unset for one that says a row is gone.
    pub says: Option<CaptureId>,
    /// The earlier version of the row.
    pub replaces: Option<CaptureId>,
}

impl Format {
    pub fn is_of_bank(self) -> bool {
        matches!(self, Self::Bank | Self::Ofx | Self::Qif | Self::Camt)
    }

    /// Whether each export is the whole history of a group.
    pub fn is_of_group(self) -> bool {
        matches!(self, Self::Splitwise | Self::Spliit)
    }
}
