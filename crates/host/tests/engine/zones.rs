//! A time with a zone is one instant everywhere, and a time with none follows the owner's clock.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use chrono_tz::{America, Asia, Europe};
use serde_json::{Value, json};

use crate::support::*;

const TIMES: &str = "date time end_date end_time zone";

fn actions(life: &Life) -> Vec<String> {
    lines(&life.run("actions", json!({ "tab": "open" })), TIMES)
}

fn times(record: Value) -> String {
    lines(&json!([record]), TIMES).concat()
}

fn import_event(life: &Life, event: &str) {
    let text =
        format!("BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:a\nSUMMARY:flight\n{event}\nEND:VEVENT\nEND:VCALENDAR\n");
    let file = json!({ "name": "a.ics", "bytes": BASE64_STANDARD.encode(text) });
    let id = life.run("import", json!({ "file": file, "dry_run": false }))["id"].take();
    life.run("accept_import", json!({ "id": id, "selection": {} }));
}

#[test]
fn an_imported_flight_reminds_at_its_instant_wherever_the_owner_is() {
    let mut life = Life::new();
    life.at_in("2026-03-10 09:00", America::New_York);
    import_event(
        &life,
        "DTSTART;TZID=America/Los_Angeles:20260313T100000\nDTEND;TZID=America/New_York:20260313T183000",
    );
    life.add("kind=action|title=pack|date=friday 11am");
    assert_eq!(actions(&life), ["2026-03-13 11:00", "2026-03-13 13:00 18:30 America/Los_Angeles"]);

    life.at_in("2026-03-13 09:00", America::Los_Angeles);
    assert_eq!(actions(&life), ["2026-03-13 10:00 15:30 America/Los_Angeles", "2026-03-13 11:00"]);
    assert_eq!(life.look("ring")["next"], "2026-03-13T17:00:00Z");
    life.at_in("2026-03-13 10:00", America::Los_Angeles);
    assert_eq!(lines(&life.look("ring")["rang"], "title reason"), ["flight Due today at 10:00 am"]);
}

#[test]
fn today_and_the_calendar_have_it_on_the_day_that_it_is_where_the_owner_is() {
    let mut life = Life::new();
    life.at_in("2026-03-10 09:00", Asia::Tokyo);
    life.say("call Ana thursday 8am JST");
    life.run("capture", json!({ "text": "call Raj thursday 9am JST" }));

    life.at_in("2026-03-11 09:00", America::Los_Angeles);
    assert_eq!(
        lines(&life.look("today"), "section date time"),
        ["due 2026-03-11 16:00", "suggested 2026-03-11 17:00"]
    );
    assert_eq!(life.look("overview")["due"], 1);
    assert_eq!(life.inbox()[0]["draft"]["items"][0]["time"], "17:00");
    let booked = life.run("calendar", json!({ "from": "2026-03-11", "to": "2026-03-11" }));
    assert_eq!(lines(&booked["actions"][0]["times"], "time"), ["16:00"]);
    assert_eq!(life.look("ring")["next"], "2026-03-11T23:00:00Z");
}

#[test]
fn a_repeat_follows_the_clock_changes_of_its_own_zone() {
    let mut life = Life::new();
    life.at_in("2026-03-02 09:00", Europe::London);
    life.say("call Ana every friday 3pm EST");
    let mut seen = Vec::new();
    for _ in 0..5 {
        let next = life.run("actions", json!({ "tab": "open" }))[0].take();
        life.edit(&next["id"], "done=yes");
        seen.extend(lines(&json!([next]), "time"));
    }
    assert_eq!(seen, ["20:00", "19:00", "19:00", "19:00", "20:00"]);
}

#[test]
fn what_is_typed_is_on_the_owners_clock_unless_it_is_given_a_zone() {
    let mut life = Life::new();
    life.at_in("2026-03-10 09:00", Europe::London);
    let id = life.add("kind=action|title=flight|date=friday|time=10:00|end_time=11:30|zone=Los Angeles");
    assert_eq!(actions(&life), ["2026-03-13 17:00 18:30 America/Los_Angeles"]);

    life.at_in("2026-03-10 09:00", America::New_York);
    for (typed, expected) in [
        ("time=2pm", "2026-03-13 14:00 15:30 America/Los_Angeles"),
        ("date=saturday", "2026-03-14 14:00 15:30 America/Los_Angeles"),
        ("zone=America/Denver", "2026-03-14 13:00 14:30 America/Denver"),
        ("time=11pm CET|zone=America/Denver", "2026-03-14 18:00 19:30 Europe/Paris"),
        ("end_time=9", "2026-03-14 18:00 21:00 Europe/Paris"),
        ("zone=", "2026-03-14 18:00 21:00"),
        ("time=10pm", "2026-03-14 22:00 2026-03-15 01:00"),
        ("end_date=monday 9am", "2026-03-14 22:00 2026-03-16 09:00"),
        ("time=", "2026-03-14 2026-03-16"),
        ("time=2-4pm", "2026-03-14 14:00 16:00"),
        ("date=", ""),
    ] {
        assert_eq!(times(life.edit(&id, typed)), expected, "{typed}");
    }
    life.edit(&id, "date=friday");
    for typed in [
        "zone=Tokyo",
        "time=3pm|zone=Narnia",
        "time=3pm IST",
        "end_date=1 March 2026",
        "end_time=5pm",
        "time=3pm|end_date=friday 2pm",
    ] {
        let request = json!({ "id": id, "fields": fields(&typed.split('|').collect::<Vec<_>>()) });
        assert_eq!(life.refused("edit", request), "invalid_value", "{typed}");
    }
}

#[test]
fn a_capture_moves_an_action_into_a_zone_or_on_the_owners_clock() {
    let mut life = Life::on_a_tuesday();
    life.say("dentist fri 3-4pm");
    life.say("move the dentist to 3pm EST");
    assert_eq!(actions(&life), ["2026-03-13 14:00 15:00 America/New_York"]);
    life.at_in("2026-03-11 09:00", Europe::London);
    life.say("move the dentist to 9pm");
    assert_eq!(actions(&life), ["2026-03-13 21:00 22:00 America/New_York"]);
}

#[test]
fn what_lasts_several_days_is_on_each_and_is_not_overdue_until_it_ends() {
    let mut life = Life::on_a_tuesday();
    import_event(&life, "DTSTART;VALUE=DATE:20260312\nDTEND;VALUE=DATE:20260320");
    let booked = life.run("calendar", json!({ "from": "2026-03-18", "to": "2026-03-31" }));
    assert_eq!(lines(&booked["actions"][0]["times"], "end_date"), ["2026-03-19"]);
    for (wall, section) in [("2026-03-19 09:00", "due"), ("2026-03-20 09:00", "overdue")] {
        life.at(wall);
        assert_eq!(lines(&life.look("today"), "section"), [section]);
    }
}

#[test]
fn a_snooze_takes_a_length_of_time_and_counts_it_as_it_passes() {
    let mut life = Life::new();
    life.at("2026-11-01 00:30");
    for (until, ends) in [
        ("2 hours", "2026-11-01T07:30:00Z"),
        ("for 45 min", "2026-11-01T06:15:00Z"),
        ("in 8 hours", "2026-11-01T13:30:00Z"),
        ("3 days", "2026-11-04T15:00:00Z"),
        ("3pm EST", "2026-11-01T20:00:00Z"),
    ] {
        assert_eq!(life.run("try_snooze", json!({ "until": until })), ends, "{until}");
    }
}

#[test]
fn a_snooze_takes_a_part_of_the_day_and_hours_with_minutes() {
    let mut life = Life::new();
    for (now, until, ends) in [
        ("10:00", "tomorrow evening", "31T18:00"),
        ("10:00", "tomorrow night", "31T20:00"),
        ("10:00", "tomorrow morning", "31T09:00"),
        ("10:00", "thu afternoon", "31T14:00"),
        ("10:00", "tonight", "30T20:00"),
        ("10:00", "tonight at 9", "30T21:00"),
        ("10:00", "this evening", "30T18:00"),
        ("10:00", "evening", "30T18:00"),
        ("10:00", "this afternoon", "30T14:00"),
        ("15:10", "this afternoon", "30T16:10"),
        ("10:00", "1h30", "30T11:30"),
        ("10:00", "for 2h15m", "30T12:15"),
        ("10:00", "14h30", "30T14:30"),
    ] {
        life.at_in(&format!("2026-12-30 {now}"), chrono_tz::UTC);
        assert_eq!(
            life.run("try_snooze", json!({ "until": until })),
            format!("2026-12-{ends}:00Z"),
            "{until}"
        );
    }
    life.at_in("2026-12-30 19:00", chrono_tz::UTC);
    assert_eq!(life.refused("try_snooze", json!({ "until": "this afternoon" })), "invalid_value");
}

#[test]
fn a_reading_with_no_zone_or_end_is_stored_as_it_was_before_they_existed() {
    let life = Life::on_a_tuesday();
    life.edit(&life.say("piano every friday 4pm"), "done=yes");
    let stored = life.sql("SELECT proposed || reviews FROM ai_outputs").concat();
    assert!(!["end_", "pin", "zone"].iter().any(|key| stored.contains(&format!("\"{key}"))), "{stored}");
}
