use serde::Serialize;
use strum::{EnumString, IntoStaticStr};
use ts_rs::TS;

/// Why something was written. It is kept in each document's history.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Cause {
    Setup,
    Capture,
    Read,
    Review,
    Accept,
    Unaccept,
    Create,
    Edit,
    Delete,
    Restore,
    Merge,
    #[serde(rename = "hush")]
    #[strum(serialize = "hush")]
    Dismissal,
    Job,
    Undo,
    Redo,
    /// The owner chose between what two devices did.
    Resolve,
    /// The owner returned every device to a backup.
    RollBack,
    Erase,
    /// Another device's changes came in. No change is written with this cause.
    Sync,
}
