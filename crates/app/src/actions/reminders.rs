//! Reminders. One rings once on each device, and stays on show until it is dismissed on any.

use chrono::{DateTime, TimeDelta, Utc};
use qilife_domain::{CaptureId, ClockTime, Dismissal, NoticeId, RecordId};
use qilife_vault::{Due, DueSubject, Setting};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::review::TrySnooze;
use crate::settings::Home;
use crate::{Command, Done, Engine, Result};

/// An action may be added in the last second of the minute that it is due, and looked at moments after.
const GRACE: TimeDelta = TimeDelta::minutes(2);

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ReminderView {
    pub id: NoticeId,
    pub title: String,
    /// Why it rings, in words.
    pub reason: String,
    pub action: Option<RecordId>,
    /// Set instead of `action` while it is only a suggestion.
    pub capture: Option<CaptureId>,
}

/// What has rung on this device and may still be on show, and when it last looked at start or rang.
#[derive(Default, Serialize, Deserialize)]
struct ShownReminders {
    at: Option<DateTime<Utc>>,
    reminders: Vec<(NoticeId, DateTime<Utc>)>,
}

impl ShownReminders {
    fn load(engine: &Engine) -> Result<Self> {
        engine.json_setting(Setting::ShownReminders)
    }

    fn has(&self, due: &Due) -> bool {
        self.reminders.contains(&(due.reminder.id, due.reminder.at))
    }
}

impl ReminderView {
    /// A desktop keeps its notifications, and may show them on a locked screen.
    fn for_desktop(engine: &Engine, all: Vec<Due>, home: &Home) -> Result<Vec<Self>> {
        // Finding what is private reads every private capture, and nearly always nothing has rung.
        if all.is_empty() {
            return Ok(Vec::new());
        }
        let (vault, public) = (&engine.vault, engine.vault.public()?);
        let view = |due: Due| {
            let is_public = match due.subject {
                DueSubject::Draft(capture) => !vault.filed(capture)?.capture.private,
                DueSubject::Action(id) | DueSubject::Stalled(id) => public.has(&vault.record(id)?.0),
            };
            let view = Self::new(due, home);
            Ok(if is_public { view } else { Self { title: "A private reminder".into(), ..view } })
        };
        all.into_iter().rev().map(view).collect()
    }

    fn new(Due { subject, item, reminder }: Due, home: &Home) -> Self {
        let day = item.date.map(|day| match (day - home.today).num_days() {
            -1 => "yesterday".into(),
            0 => "today".into(),
            1 => "tomorrow".into(),
            _ => home.day(day),
        });
        let time =
            item.time.map(|time: ClockTime| format!(" at {}", home.locale.time(time))).unwrap_or_default();
        let due = format!("Due {}{time}", day.unwrap_or_default());
        let (action, capture, reason) = match subject {
            DueSubject::Action(action) => (Some(action), None, due),
            DueSubject::Draft(capture) => (None, Some(capture), due + ", and still in your inbox"),
            DueSubject::Stalled(job) => (Some(job), None, "No progress for 30 minutes".into()),
        };
        Self { id: reminder.id, title: item.title, reason, action, capture }
    }
}

/// The reminders on show, latest first.
#[derive(Debug, Deserialize, TS)]
pub struct Reminders {}

impl Command for Reminders {
    const NAME: &'static str = "reminders";
    type Reply = Vec<ReminderView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let (shown, home) = (ShownReminders::load(engine)?, engine.home()?);
        if shown.reminders.is_empty() {
            return Ok(Vec::new());
        }
        let all = engine.vault.reminders(engine.now()?, engine.reminder_hour()?)?.into_iter().rev();
        Ok(all.filter(|due| shown.has(due)).map(|due| ReminderView::new(due, &home)).collect())
    }
}

/// Rings the reminders whose time has come.
#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Ring {
    /// The last reply's `next`. Unset at start, when those that were missed since the last ring count too.
    pub expected: Option<DateTime<Utc>>,
}

#[derive(Debug, Serialize, TS)]
pub struct Ringing {
    /// As the desktop may show them, so without the titles of private ones.
    pub rang: Vec<ReminderView>,
    /// Whether the owner wants them on the desktop too.
    pub notify: bool,
    /// When to ring again, unless the vault changes first.
    pub next: DateTime<Utc>,
}

impl Command for Ring {
    const NAME: &'static str = "ring";
    type Reply = Ringing;

    fn run(self, engine: &mut Engine) -> Result<Ringing> {
        engine.draft_due_payments();
        let (local, shown, home) = (engine.now()?, ShownReminders::load(engine)?, engine.home()?);
        let now = local.to_utc();
        // While the app runs, an action that is moved to a time already past has missed nothing.
        let floor = self.expected.map(|expected| expected.min(now - GRACE)).or(shown.at);
        let all = engine.vault.reminders(local, engine.reminder_hour()?)?;
        let (come, ahead): (Vec<_>, Vec<_>) = all.into_iter().partition(|due| due.reminder.at <= now);
        let (old, new): (Vec<_>, Vec<_>) = come.into_iter().partition(|due| shown.has(due));
        let new: Vec<_> = new.into_iter().filter(|due| Some(due.reminder.at) >= floor).collect();

        if self.expected.is_none() || !new.is_empty() {
            let reminders = old.iter().chain(&new).map(|due| (due.reminder.id, due.reminder.at)).collect();
            engine.set_json_setting(Setting::ShownReminders, &ShownReminders { at: Some(now), reminders })?;
        }
        // Only today's and tomorrow's are known, and a payment falls due at midnight, so it looks again then at the latest.
        let tomorrow = local
            .date_naive()
            .succ_opt()
            .map(|day| qilife_domain::in_zone(day.into(), local.timezone()).to_utc());
        let in_a_day = tomorrow.unwrap_or(now + TimeDelta::hours(23));
        Ok(Ringing {
            rang: ReminderView::for_desktop(engine, new, &home)?,
            notify: engine.notifies()?,
            next: ahead.first().map_or(in_a_day, |due| due.reminder.at.min(in_a_day)),
        })
    }
}

/// Dismisses reminders on every device or, with `until`, snoozes them.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct DismissReminders {
    pub ids: Vec<NoticeId>,
    /// As typed: `in 10 minutes`, `tomorrow`.
    pub until: Option<String>,
}

impl Command for DismissReminders {
    const NAME: &'static str = "dismiss_reminders";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let until = self.until.map(|until| TrySnooze { until }.run(engine)).transpose()?;
        let verb = if until.is_some() { "Snoozed" } else { "Dismissed" };
        let step = format!("{verb} {}", crate::words::counted(self.ids.len(), "reminder"));
        engine.vault.dismiss_notices(
            self.ids.into_iter().map(|id| Dismissal { id, until, mute: None }).collect(),
            step.clone(),
        )?;
        Ok(Done { step })
    }
}
