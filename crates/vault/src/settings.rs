use rusqlite::{Connection, OptionalExtension};
use strum::{EnumIter, IntoStaticStr};

use crate::{Cause, Owner, Result, Vault};

/// What belongs to this machine alone, and is neither synced nor undone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Setting {
    /// What was in the capture box.
    UnsentText,
    /// Whether that was not marked private. Text that is not known to be so is taken for private.
    UnsentIsPublic,
    /// The lowest price at which a job may go live.
    LiveFloor,
    Locale,
    /// Only what version 0.1.0 left, until it is moved to the home currency's document.
    Currency,
    /// Whether the European Central Bank's rates are fetched.
    ReferenceRates,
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
    #[strum(serialize = "rung")]
    ShownReminders,
    /// Where this vault syncs, and its wrapped key. No secret is in it.
    SyncLink,
    /// How the last sync went.
    SyncOutcome,
    /// Set for good once another device's changes have come in.
    HasMerged,
    /// Drafts of captures up to this time may be behind the ledger, because the inbox was long.
    DraftsBehind,
    /// How each account's files are read.
    BankLayouts,
    /// The encoding of each account's files.
    BankEncodings,
    /// The account that typed money is drafted in, by its id.
    DefaultAccount,
    /// The folder that is watched for captures, and whether pages for a phone are kept there.
    PhoneFolder,
    PhonePages,
    /// The size and time of each file there when it was last read.
    Collected,
    /// The hashes of the lines that each note there then had.
    CollectedLines,
    Shortcut,
    /// Whether the app stays in the tray when its window is closed.
    KeepRunning,
    /// Where the phone's page is served, and whether the window serves it.
    PhoneServer,
    /// The phones that are paired, and the code that pairs one more. Only hashes are kept.
    PairedPhones,
}

impl Setting {
    /// Whether it is about the owner or the ledger, and not about this machine.
    pub(crate) fn is_exported(self) -> bool {
        use Setting::*;
        !matches!(
            self,
            UnsentText
                | UnsentIsPublic
                | ShownReminders
                | SyncLink
                | SyncOutcome
                | PhoneFolder
                | PhonePages
                | Collected
                | CollectedLines
                | Shortcut
                | KeepRunning
                | PhoneServer
                | PairedPhones
                | AgentsRead
                | ReferenceRates
        )
    }

    /// What was collected goes back with the captures, so that the files which those lack are read again.
    pub(crate) fn outlives_restore(self) -> bool {
        !self.is_exported() && !matches!(self, Self::Collected | Self::CollectedLines)
    }

    /// Whether the owner chose it for this machine. None of these holds the owner's words.
    pub(crate) fn is_machine_choice(self) -> bool {
        use Setting::*;
        matches!(
            self,
            SyncLink
                | PhoneFolder
                | PhonePages
                | Shortcut
                | KeepRunning
                | AgentsRead
                | ReferenceRates
                | PhoneServer
                | PairedPhones
        )
    }
}

impl Vault {
    pub fn setting(&self, setting: Setting) -> Result<Option<String>> {
        self.read(|db| get(db, setting))
    }
}

pub(crate) fn get(db: &Connection, setting: Setting) -> Result<Option<String>> {
    let mut query = db.prepare_cached("SELECT value FROM local_settings WHERE name = ?1")?;
    Ok(query.query_row([<&str>::from(setting)], |row| row.get(0)).optional()?)
}

impl Owner {
    /// Both at once, so that the words are never there without their lock.
    pub fn keep_unsent(&mut self, text: &str, private: bool) -> Result<()> {
        self.transact(Cause::Setup, |write| {
            set(write.db, Setting::UnsentText, text)?;
            set(write.db, Setting::UnsentIsPublic, &(!private).to_string())
        })
    }

    pub fn set_setting(&mut self, setting: Setting, value: &str) -> Result<()> {
        self.transact(Cause::Setup, |write| {
            if !matches!(setting, Setting::ShownReminders | Setting::SyncOutcome) {
                write.announce();
            }
            set(write.db, setting, value)
        })?;
        if setting.is_machine_choice() {
            self.remember_machine();
        }
        Ok(())
    }
}

pub(crate) fn set(db: &Connection, setting: Setting, value: &str) -> Result<()> {
    db.prepare_cached("INSERT OR REPLACE INTO local_settings VALUES (?1, ?2)")?
        .execute([setting.into(), value])?;
    Ok(())
}
