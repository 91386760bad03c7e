//! How long an action takes: as its words say, or else as the owner's similar actions did.

use qilife_domain::{Field, Item, excerpt};

use super::Scene;
use super::evidence::{CLEAR, Explain, LIKELY, STATED};
use crate::ledger::key_words;
use crate::mention::when::Length;
use crate::token::{Cursor, tokenize};

pub fn fill(action: &mut Item, scene: Scene) {
    if let Some(minutes) = stated(&action.title) {
        action.duration = Some(minutes);
        action.explain(Field::Duration, action.span, STATED, "Your words say how long it takes.");
        return;
    }
    let history = &scene.context.ledger.durations;
    if history.is_empty() {
        return;
    }
    let words = key_words(&action.title);
    let mut similar = history.matching(&words).filter(|past| past.is_whole() || past.shared == words.len());
    let Some(last) = similar.next().map(|past| past.record) else { return };
    let (confidence, times) = match similar.next() {
        Some(before) if before.record.minutes == last.minutes => (CLEAR, "the last two times"),
        _ => (LIKELY, "last time"),
    };
    action.duration = Some(last.minutes);
    let reason = format!("{} minutes, as for “{}” {times}.", last.minutes, excerpt(&last.title));
    action.explain(Field::Duration, None, confidence, reason);
}

fn stated(title: &str) -> Option<u32> {
    let tokens = tokenize(title.split_once(" for ")?.1, &[]);
    Length::take(&mut Cursor::new(&tokens))?.minutes()
}
