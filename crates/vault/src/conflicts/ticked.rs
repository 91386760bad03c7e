//! One device changed an action, such as the rent, while another ticked it off. The expense and the next
//! day that the tick made then lack the change.

use automerge::ChangeHash;
use qilife_domain::{
    Body, Dismissal, Edit, NoticeId, Record, RecordId, RecordKind, Step, StepHistory, in_zone,
};
use rusqlite::Connection;

use crate::document::{self, Entry, Fields, MissedEdits};
use crate::records::Author;
use crate::tables::read;
use crate::write::Write;
use crate::{Result, records};

#[derive(Debug, Clone, PartialEq)]
pub struct TickConflict {
    /// The action with the change, which is shown until the owner chooses, and without it.
    pub edited: Record,
    pub unedited: Record,
    tick: ChangeHash,
}

/// How far the change holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TickChoice {
    ThisTimeToo,
    FromNextTime,
    Never,
    /// The change was a skip, and it holds in place of the tick.
    Skipped,
}

pub(super) fn find(db: &Connection, id: RecordId) -> Result<Option<TickConflict>> {
    let missed = document::load(db, id.0)?.map(|mut doc| doc.missed_by_tick()).transpose()?.flatten();
    let Some(MissedEdits { tick, names, ticked }) = missed else { return Ok(None) };
    let edited = records::existing(db, id)?;
    let unedited = with(&edited, &names, &ticked)?;
    Ok(super::has_arrived(db, &unedited)?.then_some(TickConflict { edited, unedited, tick }))
}

impl TickConflict {
    pub fn choices(&self) -> &'static [TickChoice] {
        match self.unedited.series() {
            Some(_) if self.edited.is_skipped_from(&self.unedited) => {
                &[TickChoice::Never, TickChoice::Skipped]
            }
            Some(_) => &[TickChoice::ThisTimeToo, TickChoice::FromNextTime, TickChoice::Never],
            None => &[TickChoice::ThisTimeToo, TickChoice::Never],
        }
    }

    /// What tells this conflict from a later one about the same action.
    pub(super) fn name(&self) -> String {
        format!("ticked:{}", self.tick)
    }

    /// What was accepted of the tick's suggestion, at the amount before the change.
    pub(super) fn expenses(&self, db: &Connection) -> Result<Vec<Record>> {
        let amount = |record: &Record| record.to_item(&Default::default()).money;
        let sql = "SELECT target_id FROM links WHERE source_id = ?1 AND relationship = 'created_from'";
        let mut made = read::all(db, sql, [self.edited.id.offer().to_string()], |row| {
            records::existing(db, RecordId(row.required("target_id")?))
        })?;
        made.retain(|record| {
            record.kind() != RecordKind::Obligation
                && amount(record) == amount(&self.unedited)
                && amount(record) != amount(&self.edited)
        });
        Ok(made)
    }

    pub(super) fn choose(&self, write: &mut Write<'_>, conflict: NoticeId, reach: TickChoice) -> Result<()> {
        if reach == TickChoice::Skipped {
            let mut author = Author::new(None, write.now, chrono_tz::UTC);
            return records::revise(write, &mut author, &self.edited, vec![Edit::Done(false)]).map(drop);
        }
        if reach != TickChoice::Never {
            self.change_next_day(write)?;
        }
        if reach != TickChoice::ThisTimeToo {
            write.put(Entry::Record(self.unedited.clone()))?;
            return records::offer::follow(write, &self.unedited, false);
        }
        for expense in self.expenses(write.db)? {
            let edits = Vec::from_iter(
                self.edited.action().and_then(|action| action.money).map(|money| Edit::Amount(Some(money))),
            );
            records::revise(write, &mut Author::new(None, write.now, chrono_tz::UTC), &expense, edits)?;
        }
        write.put(Entry::Dismissal(Dismissal { id: conflict, until: None, mute: None }))?;
        records::offer::follow(write, &self.edited, false)
    }

    /// Only where the next day still says what the tick gave it.
    fn change_next_day(&self, write: &mut Write<'_>) -> Result<()> {
        let Some(series) = self.unedited.series() else { return Ok(()) };
        let (was, is) = (fields(&self.unedited)?, fields(&self.edited)?);
        let open = "WHERE (series_id = ?1 OR id = ?1) AND NOT done AND rrule IS NOT NULL";
        for next in read::records(write.db, RecordKind::Action, open, [series.first.to_string()])? {
            let own = fields(&next)?;
            let names = was
                .keys()
                .chain(is.keys())
                .filter(|&name| was.get(name) != is.get(name) && own.get(name) == was.get(name));
            let mut changed = with(&next, &Vec::from_iter(names.cloned()), &is)?;
            if let Some(moved) = self.rescheduled(&next) {
                changed = with(&changed, &["due".into(), "start".into(), "series".into()], &fields(&moved)?)?;
            }
            if let (Body::Action(changed), Some(own)) = (&mut changed.body, next.action()) {
                let [was, is] = [&self.unedited, &self.edited].map(|record| {
                    let steps = record.action().into_iter().flat_map(|action| action.steps.clone());
                    Vec::from_iter(steps.map(|step| Step { done: false, ..step }))
                });
                changed.steps = StepHistory::merged(&was, &own.steps, &is);
            }
            write.put(Entry::Record(changed))?;
        }
        Ok(())
    }

    /// The next day as the changed series would have brought it, unless `next` has been moved or skipped since.
    fn rescheduled(&self, next: &Record) -> Option<Record> {
        let (done, due) = (self.unedited.action()?, next.action()?.due?);
        let is_changed =
            self.edited.has_other_hours_than(&self.unedited) || self.edited.action()?.rrule != done.rrule;
        let is_as_made = self.unedited.occurrence_at(due)?.id == next.id && next.usual_time() == Some(due);
        let ticked_at = in_zone(done.done_on?.into(), due.zone);
        self.edited
            .occurrence_at(self.edited.next_times(ticked_at).next().filter(|_| is_changed && is_as_made)?)
    }
}

fn fields(record: &Record) -> Result<Fields> {
    Entry::Record(record.clone()).to_fields()
}

/// `record`, with what `from` has under `names`.
fn with(record: &Record, names: &[String], from: &Fields) -> Result<Record> {
    let mut all = fields(record)?;
    all.retain(|name, _| !names.contains(name));
    all.extend(from.clone().into_iter().filter(|(name, _)| names.contains(name)));
    Ok(match Entry::from_fields(&all)? {
        Entry::Record(changed) => changed,
        _ => record.clone(),
    })
}
