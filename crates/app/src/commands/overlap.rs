//! Where a later export differs from what was imported before. An import changes no record, so it says so.

use std::collections::HashSet;

use qilife_domain::{CaptureId, Format, ImportId, Item, excerpt, listed};
use qilife_exchange::Found;

use crate::words::counted;
use crate::{Engine, Result};

/// A remark names no more rows than this.
const MOST_NAMED: usize = 5;

impl Engine {
    /// `known` are the rows of `found` that were imported before.
    pub(super) fn differences(
        &self,
        id: ImportId,
        found: &Found,
        known: &HashSet<CaptureId>,
    ) -> Result<Vec<String>> {
        // A bank's row is known by all that it says, and an email does not change.
        if matches!(found.format, Format::Bank | Format::Email) {
            return Ok(Vec::new());
        }
        let (mut changed, mut gone) = (Vec::new(), Vec::new());
        for row in found.rows.iter().filter(|row| known.contains(&row.id)) {
            let was = self.vault.as_imported(row.id)?;
            let gist = |item| gist(item, found.format);
            if !was.iter().map(gist).eq(row.items.iter().map(gist)) {
                changed.extend(row.items.first().map(|item| item.title.clone()));
            }
        }
        // Only Splitwise always exports the whole history.
        if found.format == Format::Splitwise {
            let beside = self.vault.imported_beside(known)?.into_iter();
            gone.extend(beside.filter(|row| row.import.is_some_and(|own| own.id != id)).map(|row| row.text));
        }
        let remarks = [
            named(&changed).map(|rows| format!("Imported before, and different in this file: {rows}. An import changes no record, so make the change by hand.")),
            named(&gone).map(|rows| format!("Imported before, and not in this file: {rows}. Delete what was corrected or deleted in Splitwise, or it still counts.")),
        ];
        Ok(remarks.into_iter().flatten().collect())
    }
}

/// Without a day that follows from the day of the import, as `tomorrow` and `every week` do.
fn gist(item: &Item, format: Format) -> impl PartialEq {
    let date = item.date.filter(|_| format != Format::Todoist && item.rrule.is_none());
    (date, item.time, item.done, item.money, &item.people, &item.thread)
}

fn named(rows: &[String]) -> Option<String> {
    let more = (rows.len() > MOST_NAMED).then(|| counted(rows.len() - MOST_NAMED, "other"));
    let names = rows.iter().take(MOST_NAMED).map(|row| format!("“{}”", excerpt(row)));
    (!rows.is_empty()).then(|| listed(names.chain(more)))
}
