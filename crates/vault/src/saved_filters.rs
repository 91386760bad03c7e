use qilife_domain::{SavedFilter, excerpt};
use rusqlite::Connection;

use crate::document::Entry;
use crate::tables::read;
use crate::{Cause, Owner, Result, Vault};

pub(crate) fn all(db: &Connection) -> Result<Vec<SavedFilter>> {
    read::all(db, "SELECT * FROM saved_filters ORDER BY name COLLATE NOCASE", [], |row| {
        Ok(SavedFilter { name: row.get("name")?, filter: row.get("filter")?, pinned: row.get("pinned")? })
    })
}

impl Vault {
    pub fn saved_filters(&self) -> Result<Vec<SavedFilter>> {
        self.read(all)
    }
}

impl Owner {
    /// It takes the place of one with the same name.
    pub fn save_filter(&mut self, saved: SavedFilter) -> Result<String> {
        let step = format!("Saved the filter “{}”", excerpt(&saved.name));
        self.transact(Cause::Edit, |write| {
            write.undoable(step.clone());
            write.put(Entry::SavedFilter(saved)).map(|()| step)
        })
    }

    pub fn remove_filter(&mut self, saved: &SavedFilter) -> Result<String> {
        let step = format!("Removed the filter “{}”", excerpt(&saved.name));
        self.transact(Cause::Edit, |write| {
            write.undoable(step.clone());
            write.set_live(saved.id().0, false).map(|()| step)
        })
    }
}
