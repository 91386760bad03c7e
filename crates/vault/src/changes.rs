//! Which areas of the vault have changed since an earlier look, by this process or any other.

use std::collections::BTreeSet;

use qilife_domain::RecordKind;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};
use ts_rs::TS;

use crate::document::Kind;
use crate::{Cause, Result, Vault};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Area {
    /// Captures, their drafts, and the runs of models.
    Inbox,
    Actions,
    /// Debts, repayments, spending and income.
    Money,
    Notes,
    /// People, threads, buckets, accounts, categories and saved filters.
    Names,
    Lessons,
    /// Profiles and dismissals too.
    Settings,
}

/// How each [`Area`] stood at one moment. They are text because JavaScript would round them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Marks(Vec<String>);

impl Area {
    pub(crate) fn of(kind: Kind) -> Self {
        use RecordKind::*;
        match kind {
            Kind::Capture | Kind::Draft => Self::Inbox,
            Kind::Record(Action) => Self::Actions,
            Kind::Record(
                Obligation | Repayment | Transaction | Bill | ThirdPartyDebt | ThirdPartyRepayment | Budget,
            ) => Self::Money,
            Kind::Record(Note) => Self::Notes,
            Kind::Record(Person | Thread | Bucket | Account) | Kind::Category | Kind::SavedFilter => {
                Self::Names
            }
            Kind::Lesson => Self::Lessons,
            Kind::Dismissal | Kind::Profile | Kind::HomeCurrency | Kind::Erasure => Self::Settings,
        }
    }
}

impl Marks {
    pub fn changed_since(&self, old: &Self) -> BTreeSet<Area> {
        Area::iter().filter(|&area| self.0.get(area as usize) != old.0.get(area as usize)).collect()
    }
}

impl Vault {
    pub fn marks(&self) -> Result<Marks> {
        self.read(|db| {
            let mut query = db.prepare_cached("SELECT CAST(mark AS TEXT) FROM changes WHERE area = ?1")?;
            let marks = Area::iter().map(|area| query.query_row([<&str>::from(area)], |row| row.get(0)));
            Ok(Marks(marks.collect::<Result<_, _>>()?))
        })
    }
}

/// Gives new marks to the areas that a transaction wrote in.
pub(crate) fn mark(db: &Connection, cause: Cause, written: BTreeSet<Area>) -> Result<()> {
    use Cause::*;
    if written.is_empty() {
        return Ok(());
    }
    // Otherwise one document can decide whether the records of others count.
    let stays_in_its_area =
        matches!(cause, Capture | Read | Review | Accept | Create | Edit | Delete | Dismissal)
            && !db.prepare_cached("SELECT 1 FROM set_aside")?.exists([])?;
    let mut update = db.prepare_cached("UPDATE changes SET mark = random() WHERE area = ?1")?;
    for area in Area::iter().filter(|area| !stays_in_its_area || written.contains(area)) {
        update.execute([<&str>::from(area)])?;
    }
    Ok(())
}
