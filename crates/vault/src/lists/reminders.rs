use chrono::DateTime;
use chrono_tz::Tz;
use qilife_domain::{CaptureId, ClockTime, Item, ItemKind, Names, RecordId, RecordKind, Reminder, When};

use super::{drafts_due, in_any_zone};
use crate::tables::read;
use crate::{Result, Vault, VaultError, dismissals, jobs};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DueSubject {
    Action(RecordId),
    /// An action that is still only a suggestion.
    Draft(CaptureId),
    /// A live job that has had no progress for half an hour.
    Stalled(RecordId),
}

/// A reminder that has not been dismissed. A snoozed one has the time that it comes back.
#[derive(Debug, Clone, PartialEq)]
pub struct Due {
    pub subject: DueSubject,
    pub item: Item,
    pub reminder: Reminder,
}

impl Vault {
    /// For each action and suggested action, its latest reminder that has come, and those still to
    /// come. All of today's and tomorrow's are among them.
    pub fn reminders(&self, now: DateTime<Tz>, hour: ClockTime) -> Result<Vec<Due>> {
        let (tomorrow, zone) = (in_any_zone(now.date_naive().succ_opt().unwrap_or_default()), now.timezone());
        self.read(|db| {
            let mut subjects = Vec::new();
            for record in read::records(db, RecordKind::Action, "WHERE remind_on <= ?1", [tomorrow])? {
                subjects.push((
                    record.id,
                    record.created_at,
                    DueSubject::Action(record.id),
                    record.to_item(&Names::new()),
                    // A repeat comes round whether or not the last one was ticked off.
                    record.times_around(now),
                ));
            }
            for draft in drafts_due(db, tomorrow, now.to_utc())? {
                let actions = draft.pending().filter(|card| card.item.kind == ItemKind::Action);
                let subject = DueSubject::Draft(draft.capture);
                subjects.extend(actions.map(|card| {
                    (draft.id.record(card.key), draft.captured_at, subject, card.item.clone(), Vec::new())
                }));
            }

            let mut all = Vec::new();
            let mut unless_dismissed = |subject, item: &Item, reminder: Reminder| {
                let at = dismissals::of(db, reminder.id)?.unwrap_or(Some(reminder.at));
                all.extend(at.map(|at| Due {
                    subject,
                    item: item.clone(),
                    reminder: Reminder { at, ..reminder },
                }));
                Ok::<_, VaultError>(())
            };
            for (id, created_at, subject, mut item, again) in subjects {
                let reminders = |due: When| {
                    Reminder::all(id, due, item.reminders(), hour, zone).map(move |own| (own, due))
                };
                let mut own: Vec<_> = item.when(zone).into_iter().chain(again).flat_map(reminders).collect();
                own.sort_by_key(|(reminder, _)| reminder.at);
                let latest = own.iter().rposition(|(reminder, _)| reminder.at <= now);
                // Nobody needs reminding of a time that had passed when they wrote it down.
                for &(reminder, due) in
                    own[latest.unwrap_or(0)..].iter().filter(|(own, _)| own.at >= created_at)
                {
                    item.set_when(Some(due.seen_from(zone)));
                    unless_dismissed(subject, &item, reminder)?;
                }
            }
            for record in jobs::open(db)? {
                if let Some(live) = record.job().and_then(|job| job.live) {
                    unless_dismissed(
                        DueSubject::Stalled(record.id),
                        &record.to_item(&Names::new()),
                        live.reminder(record.id),
                    )?;
                }
            }
            all.sort_by_key(|due| due.reminder.at);
            Ok(all)
        })
    }
}
