//! The watched folder.

use std::collections::BTreeMap;

use chrono::{DateTime, TimeDelta};
use qilife_app::{AppError, Engine, FileStamp};
use serde_json::json;

use crate::support::*;

/// The folder holds these notes, each with the minute at which it was saved. Returns the texts that were captured.
fn collect(life: &Life, notes: &[(&str, i64, &str)]) -> Vec<String> {
    let texts = || lines(&life.run("captures", json!({})), "text");
    let start = DateTime::from_timestamp(1_773_000_000, 0).expect("a time");
    let stamp = |&(name, minute, text): &(&str, i64, &str)| {
        (name.to_owned(), FileStamp { size: text.len() as u64, modified: start + TimeDelta::minutes(minute) })
    };
    let read = |name: &str, _| match notes.iter().find(|own| own.0 == name)?.2 {
        "locked" => Some(Err(AppError::CannotRead {
            path: name.into(),
            source: std::io::ErrorKind::PermissionDenied.into(),
        })),
        text => Some(Ok(text.into())),
    };
    let before = texts();
    let mut engine = Engine::open(&options(&life.dir)).expect("an engine");
    engine.collect_files(BTreeMap::from_iter(notes.iter().map(stamp)), read).expect("it is collected");
    let mut new = texts();
    before.iter().for_each(|old| drop(new.iter().position(|own| own == old).map(|at| new.remove(at))));
    new
}

#[test]
fn a_correction_a_conflicts_copy_and_a_note_that_is_used_again_give_only_what_is_new() {
    let life = Life::on_a_tuesday();
    let note = ("notes.txt", 1, "buy milk\nlent Sam 50");
    collect(&life, &[("notes.txt", 0, "buy mlik\nlent Sam 50")]);
    assert_eq!(collect(&life, &[note]), ["buy milk"]);
    let copy = ("notes.sync-conflict-20260308-120000-ABC.txt", 2, "buy milk\nlent Sam 50\ntaxi 18");
    assert_eq!(collect(&life, &[note, copy]), ["taxi 18"]);
    assert_eq!(collect(&life, &[("notes.txt", 3, copy.2), copy]), [""; 0]);

    for (minute, wanted) in [(0, 1), (1, 0), (24 * 60, 1)] {
        assert_eq!(collect(&life, &[("car.txt", minute, "parking 12")]).len(), wanted, "{minute}");
    }
}

#[test]
fn a_read_that_failed_is_tried_again() {
    let life = Life::on_a_tuesday();
    assert_eq!(collect(&life, &[("a.txt", 0, "locked")]), [""; 0]);
    assert_eq!(collect(&life, &[("a.txt", 0, "taxi 9")]), ["taxi 9"]);
}
