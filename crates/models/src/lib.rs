//! Model providers, the work that they are given, and the tools that they and agents may use.
//!
//! Everything here is given a [`Vault`](qilife_vault::Vault), the handle that can read, capture and
//! stage. So the worst that a model or an agent can do is a bad draft.

mod attempt;
#[cfg(doctest)]
mod cannot_write;
mod client;
mod error;
#[cfg(fuzzing)]
pub mod fuzz;
pub mod keys;
mod queue;
mod reading;
mod tools;
mod wire;
mod work;

pub use client::{Limits, list_models, try_model};
pub use error::{ModelError, Result};
pub use queue::{Turn, process};
pub use tools::{Caller, Tool, ToolSpec};
