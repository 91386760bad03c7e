//! Where a later export differs from what was imported before. An import changes no record, so it says so.

use std::collections::HashSet;

use qilife_domain::{Capture, CaptureId, Format, ImportId, Item, excerpt, listed};
use qilife_exchange::Found;

use super::read::follow_aliases;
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
        // An email does not change, and a group's changes are updates.
        if found.format == Format::Email || found.format.is_of_group() {
            return Ok(Vec::new());
        }
        let mut changed = Vec::new();
        let (zone, people) = (self.now()?.timezone(), self.vault.known()?.people);
        let is_of_another_file = |row: &Capture| row.import.as_ref().is_some_and(|own| own.id != id);
        for row in found.rows.iter().filter(|row| known.contains(&row.id)) {
            let Some((capture, mut was)) = self.vault.as_imported(row.id)? else { continue };
            follow_aliases(&mut was, &people);
            // `tomorrow` follows the day of the import, and a time in UTC its zone.
            let is_dated_alike = found.format != Format::Todoist && capture.zone == zone;
            let gist = |item| gist(item, is_dated_alike);
            if is_of_another_file(&capture) && !was.iter().map(gist).eq(row.items.iter().map(gist)) {
                changed.extend(row.items.first().map(|item| item.title.clone()));
            }
        }
        let remark = |rows| {
            format!(
                "Imported before, and different in this file: {rows}. An import changes no record, so make any change that you want by hand."
            )
        };
        Ok(named(&changed).map(remark).into_iter().collect())
    }
}

fn gist(item: &Item, with_day: bool) -> impl PartialEq {
    // A repeat's next day follows from the day of the import.
    let when = with_day.then_some((item.date.filter(|_| item.rrule.is_none()), item.time));
    (when, item.done, item.money, &item.people, &item.thread)
}

fn named(rows: &[String]) -> Option<String> {
    let more = (rows.len() > MOST_NAMED).then(|| counted(rows.len() - MOST_NAMED, "other"));
    let names = rows.iter().take(MOST_NAMED).map(|row| format!("“{}”", excerpt(row)));
    (!rows.is_empty()).then(|| listed(names.chain(more)))
}
