//! The one place that decides what may leave the engine for a model, an agent or a phone's pages.

mod mark;
mod public;
mod secrets;

pub use public::Public;
pub(crate) use secrets::Secrets;
