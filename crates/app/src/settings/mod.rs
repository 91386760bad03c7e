//! The owner's settings on this device.

mod change;
mod read;

pub use change::{Currencies, MuteView, Preference, Preferences, Set, Settings};
pub(crate) use read::Home;
pub use read::ModelUse;
