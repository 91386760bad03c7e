use qilife_domain::Record;
use rusqlite::Connection;

use crate::Result;

/// A value that is not shown can name a person whose pack is still on its way.
pub(super) fn has_arrived(db: &Connection, version: &Record) -> Result<bool> {
    version.references().try_fold(true, |all, id| Ok(all && crate::erasing::is_known(db, id.0)?))
}
