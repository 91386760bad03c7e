use serde_json::{Value, json};

use crate::support::*;

/// What rings when the app is started at `wall`.
fn start_at(life: &mut Life, wall: &str) -> Vec<String> {
    life.at(wall);
    lines(&life.look("ring")["rang"], "title reason")
}

fn dismissal(life: &Life, until: Value) {
    life.run("dismiss_reminders", json!({ "ids": each(&life.look("reminders"), "id"), "until": until }));
}

#[test]
fn one_that_was_missed_rings_once_at_start_and_stays_until_it_is_dismissed() {
    let mut life = Life::on_a_tuesday();
    life.say("dentist fri 3pm");
    assert_eq!(start_at(&mut life, "2026-03-13 14:59"), [""; 0]);
    assert_eq!(life.look("ring")["next"], "2026-03-13T20:00:00Z");
    assert_eq!(start_at(&mut life, "2026-03-14 08:00"), ["dentist Due yesterday at 3:00 pm"]);
    assert_eq!(start_at(&mut life, "2026-03-14 08:05"), [""; 0]);
    assert_eq!(lines(&life.look("reminders"), "title"), ["dentist"]);

    let before = life.ledger();
    dismissal(&life, Value::Null);
    assert_eq!((life.look("reminders"), life.ledger()), (json!([]), before));
    assert_eq!(
        life.sql("SELECT count(*) FROM documents WHERE kind = 'hush'"),
        ["1"],
        "it is a document, so it can sync"
    );
}

#[test]
fn a_snoozed_one_rings_again_and_a_moved_one_rings_afresh() {
    let mut life = Life::on_a_tuesday();
    let id = life.say("call the bank today 10am");
    assert_eq!(start_at(&mut life, "2026-03-10 10:00").len(), 1);
    dismissal(&life, json!("in 10 minutes"));
    assert_eq!((start_at(&mut life, "2026-03-10 10:09").len(), life.look("reminders")), (0, json!([])));
    assert_eq!(start_at(&mut life, "2026-03-10 10:10").len(), 1);
    dismissal(&life, Value::Null);
    life.edit(&id, "time=11am");
    assert_eq!(start_at(&mut life, "2026-03-10 11:00").len(), 1);
    life.edit(&id, "done=yes");
    assert_eq!(life.look("reminders"), json!([]));
}

#[test]
fn a_lead_time_rings_early_and_a_day_alone_rings_at_the_owners_hour() {
    let mut life = Life::on_a_tuesday();
    life.say("renew permit 30 June, warn me 6 weeks before");
    life.run("set", json!({ "name": "reminder_hour", "value": "7:30am" }));
    assert_eq!(start_at(&mut life, "2026-05-19 07:29"), [""; 0]);
    assert_eq!(start_at(&mut life, "2026-05-19 07:30"), ["renew permit Due Jun 30"]);
    dismissal(&life, Value::Null);
    assert_eq!(start_at(&mut life, "2026-06-30 07:30"), ["renew permit Due today"]);
}

#[test]
fn a_repeat_keeps_its_time_on_the_wall_through_a_clock_change() {
    let mut life = Life::new();
    life.at("2026-03-07 07:00");
    let id = life.say("pills every day 8am");
    assert_eq!(life.look("ring")["next"], "2026-03-07T14:00:00Z");
    life.at("2026-03-07 20:00");
    life.edit(&id, "done=yes");
    life.at("2026-03-08 00:00");
    assert_eq!(life.look("ring")["next"], "2026-03-08T13:00:00Z");
}

#[test]
fn a_draft_that_falls_due_rings_and_is_not_rung_again_once_accepted() {
    let mut life = Life::on_a_tuesday();
    let capture = life.run("capture", json!({ "text": "call the GP at 2" }))["id"].clone();
    assert_eq!(
        start_at(&mut life, "2026-03-10 14:00"),
        ["call the GP Due today at 2:00 pm, and still in your inbox"]
    );
    life.run("accept", json!({ "id": capture }));
    assert_eq!(start_at(&mut life, "2026-03-10 14:01"), [""; 0]);
}

#[test]
fn a_time_that_had_passed_when_it_was_set_does_not_ring() {
    let mut life = Life::on_a_tuesday();
    let id = life.say("buy milk");
    let expected = life.look("ring")["next"].clone();
    life.at("2026-03-10 15:00");
    life.edit(&id, "date=today");
    life.say("post the letter today");
    assert_eq!(life.run("ring", json!({ "expected": expected }))["rang"], json!([]));
}

#[test]
fn one_that_is_first_looked_at_as_the_next_minute_ends_still_rings() {
    let mut life = Life::on_a_tuesday();
    life.at("2026-03-10 14:50");
    let expected = life.look("ring")["next"].clone();
    life.say("stretch in 10 minutes");
    life.at("2026-03-10 15:02");
    assert_eq!(lines(&life.run("ring", json!({ "expected": expected }))["rang"], "title"), ["stretch"]);
}
