use rusqlite::{Connection, OptionalExtension};
use strum::{EnumIter, IntoStaticStr};

use crate::{Cause, Result, Vault};

/// What belongs to this machine alone, and is neither synced nor undone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Setting {
    /// What was in the capture box.
    UnsentText,
    /// The lowest price at which a job may go live.
    LiveFloor,
    Locale,
    Currency,
    /// When an action with a day and no time reminds.
    ReminderHour,
    /// Whether reminders are desktop notifications too.
    Notifications,
    OverdueDays,
    WaitingDays,
    DebtDays,
    ThreadDays,
    /// When a model reads a capture.
    ModelUse,
    /// Whether MCP clients may read the ledger.
    AgentsRead,
    /// The reminders that have rung here, and when the last did.
    Rung,
    /// Where this vault syncs, and its wrapped key. No secret is in it.
    SyncLink,
    /// How the last sync went.
    SyncOutcome,
    /// Set for good once another device's changes have come in.
    HasMerged,
    /// What the owner has said of each bank's columns.
    BankLayouts,
    /// The folder that is watched for captures, and whether pages for a phone are kept there.
    PhoneFolder,
    PhonePages,
    /// The size and time of each file there when it was last read.
    Collected,
    Shortcut,
    /// Whether the app stays in the tray when its window is closed.
    KeepRunning,
}

impl Setting {
    /// Whether it is about the owner or the ledger, and not about this machine.
    pub(crate) fn is_exported(self) -> bool {
        use Setting::*;
        !matches!(
            self,
            UnsentText
                | Rung
                | SyncLink
                | SyncOutcome
                | PhoneFolder
                | PhonePages
                | Collected
                | Shortcut
                | KeepRunning
                | AgentsRead
        )
    }
}

impl Vault {
    pub fn setting(&self, setting: Setting) -> Result<Option<String>> {
        self.read(|db| {
            let mut query = db.prepare_cached("SELECT value FROM local_settings WHERE name = ?1")?;
            Ok(query.query_row([<&str>::from(setting)], |row| row.get(0)).optional()?)
        })
    }

    pub fn set_setting(&mut self, setting: Setting, value: &str) -> Result<()> {
        self.transact(Cause::Setup, |write| {
            if !matches!(setting, Setting::UnsentText | Setting::Rung | Setting::SyncOutcome) {
                write.announce();
            }
            set(write.db, setting, value)
        })
    }
}

pub(crate) fn set(db: &Connection, setting: Setting, value: &str) -> Result<()> {
    db.prepare_cached("INSERT OR REPLACE INTO local_settings VALUES (?1, ?2)")?
        .execute([setting.into(), value])?;
    Ok(())
}
