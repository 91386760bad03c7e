//! Actions: the lists, Today and reminders.

mod list;
mod reminders;
mod today;

pub use list::{Actions, ChangeSteps, Skip};
pub use reminders::{DismissReminders, ReminderView, Reminders, Ring, Ringing};
pub use today::{Planned, Rank, Section, Suggestion, Today, TodayRow};
