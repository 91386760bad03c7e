//! Reads a capture into items, each value with its span, confidence and reason. No I/O, no clock.

mod context;
pub mod field;
mod ledger;
pub mod protocol;

use qilife_domain::{Item, ItemKind, Lesson, Reading};

pub use context::Context;
pub use ledger::Ledger;

pub fn interpret(text: &str, _context: &Context) -> Reading {
    Reading { items: vec![Item::new(ItemKind::Note, text)], mentions: Vec::new() }
}

pub fn lessons(_text: &str, _proposed: &Item, _saved: &Item) -> Vec<Lesson> {
    Vec::new()
}

pub fn categories() -> impl Iterator<Item = &'static str> {
    ["Groceries", "Eating out", "Transport"].into_iter()
}
