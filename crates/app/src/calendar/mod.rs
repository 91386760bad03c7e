//! The calendar: actions at their times, and the events of calendars that the owner subscribes to.

mod entry;
mod place;
mod subscriptions;
mod view;

pub use entry::AddToCalendar;
pub use place::{PlaceAction, Placed};
pub use subscriptions::{RefreshCalendars, Subscribe, Subscriptions, Unsubscribe};
pub use view::{Booked, Calendar, CalendarReply, EventView, Times};
