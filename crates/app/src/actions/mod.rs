//! Actions: the lists, the calendar, Today and reminders.

mod list;
mod reminders;
mod today;

pub use list::{Actions, Calendar, CalendarEntry, Skip};
pub use reminders::{DismissReminders, ReminderView, Reminders, Ring, Ringing};
pub use today::{Planned, Section, Suggestion, Today, TodayRow};
