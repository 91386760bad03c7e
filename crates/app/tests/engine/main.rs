//! The engine on a real SQLite file, through the same commands that the window sends.

mod capturing;
mod deciding;
mod editing;
mod jobs;
mod learning;
mod money;
mod questions;
mod random_use;
mod support;
mod undoing;
