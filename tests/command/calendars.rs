//! Zones, ends and moved days, through `edit` and out to a calendar and back.

use serde_json::{Value, json};

use crate::support::Home;

fn exported(home: &Home) -> String {
    home.json(&["export", "--format", "ics", "--out", "out.ics"]);
    std::fs::read_to_string(home.dir.path().join("out.ics")).expect("the export")
}

fn event(lines: &str) -> String {
    format!("BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:shift\n{lines}\nEND:VEVENT\nEND:VCALENDAR\n")
}

fn preview(home: &Home, calendar: &str) -> Value {
    std::fs::write(home.dir.path().join("in.ics"), calendar).expect("a file");
    home.json(&["import", "in.ics", "--dry-run"])
}

/// The times of what another vault imports from `calendar`.
fn imported(calendar: &str) -> Vec<String> {
    let items = preview(&Home::new(), calendar)["items"].take();
    items.as_array().into_iter().flatten().map(times).collect()
}

fn times(item: &Value) -> String {
    let values = ["date", "time", "end_date", "end_time", "zone", "rrule"].map(|key| item[key].as_str());
    values.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_calendar_moves_only_the_day_of_a_repeat_that_was_moved() {
    let home = Home::new();
    let bins =
        home.json(&["add", "action", "title=bins", "date=2037-01-08 7pm", "rrule=FREQ=WEEKLY;COUNT=4"]);
    let id = bins["id"].as_str().expect("an id");
    home.json(&["edit", id, "date=2037-01-06 10am"]);
    assert_eq!(
        imported(&exported(&home)),
        ["2037-01-06 10:00 America/Chicago", "2037-01-15 19:00 America/Chicago FREQ=WEEKLY;COUNT=3"]
    );
    home.json(&["edit", id, "date=2037-01-09 8am", "--series"]);
    assert_eq!(imported(&exported(&home)), ["2037-01-09 08:00 America/Chicago FREQ=WEEKLY;COUNT=4"]);
}

#[test]
fn zones_and_ends_go_out_to_a_calendar_and_come_back() {
    for (typed, written) in [
        (&["time=10:00", "zone=Los Angeles"][..], "DUE;TZID=America/Los_Angeles:20370306T100000"),
        (
            &["time=10:00", "end_time=11:30", "zone=Los Angeles"],
            "DTEND;TZID=America/Los_Angeles:20370306T113000",
        ),
        (
            &["time=10:00", "zone=Los Angeles"],
            "BEGIN:DAYLIGHT\r\nDTSTART:20370308T020000\r\nTZOFFSETFROM:-0800\r\nTZOFFSETTO:-0700",
        ),
        (&["time=10pm-2am"], "DTEND;TZID=America/Chicago:20370307T020000"),
        (&["end_date=2037-03-08"], "DTEND;VALUE=DATE:20370309"),
        (&["time=6am", "rrule=every 8 hours"], "RRULE:FREQ=HOURLY;INTERVAL=8"),
        (&["time=8am", "rrule=FREQ=DAILY;UNTIL=20370310T235959", "zone=Tokyo"], "UNTIL=20370310T145959Z"),
    ] {
        let home = Home::new();
        let mut own = home.json(&[&["add", "action", "title=flight", "date=2037-03-06"], typed].concat());
        let calendar = exported(&home);
        assert!(calendar.contains(written), "{calendar}");
        // A time with no zone goes out in the owner's.
        if own["zone"].is_null() && own["time"].is_string() {
            own["zone"] = "America/Chicago".into();
        }
        assert_eq!(imported(&calendar), [times(&own)]);
    }
}

#[test]
fn words_stay_words_in_a_calendar() {
    let (home, notes) =
        (Home::new(), format!("a;b,c\\n\nEND:VTODO\nBEGIN:VEVENT\n{}", "é📅 ".repeat(40) + "."));
    home.json(&["add", "action", "title=x", &format!("notes={notes}")]);
    let calendar = exported(&home);
    assert!(calendar.split("\r\n").all(|line| line.len() <= 75 && !line.contains('\n')), "{calendar}");
    assert_eq!(preview(&Home::new(), &calendar)["items"][0]["notes"], notes);
}

#[test]
fn a_durations_hours_are_exact_and_its_days_follow_the_clock() {
    // The clocks go forward on 8 March 2037, and back on 1 November.
    for (start, duration, expected) in [
        (";TZID=America/Chicago:20370307T220000", "PT8H", "2037-03-08 07:00"),
        (";TZID=America/Chicago:20371031T220000", "PT8H", "2037-11-01 05:00"),
        (";TZID=America/Chicago:20370307T220000", "P1D", "2037-03-08 22:00"),
        (";TZID=America/Chicago:20370307T220000", "PT24H", "2037-03-08 23:00"),
        (";TZID=America/Chicago:20370228T220000", "P7DT8H", "2037-03-08 07:00"),
        (";TZID=Europe/Berlin:20370328T220000", "PT8H", "2037-03-29 00:00"),
        (":20370307T220000", "PT8H", "2037-03-08 07:00"),
        (":20370307T220000\nRRULE:FREQ=DAILY", "PT8H", "2037-03-08 06:00"),
    ] {
        let found = imported(&event(&format!("DTSTART{start}\nDURATION:{duration}")));
        assert!(found[0].contains(expected), "{start} {duration}: {found:?}");
    }
    for wild in ["-PT1H", "P99999999999W", "PT2280000000H", "soon"] {
        let found = imported(&event(&format!("DTSTART:20370307T220000\nDURATION:{wild}")));
        assert_eq!(found, ["2037-03-07 22:00"]);
    }
}

#[test]
fn the_preview_says_that_an_events_extra_days_are_not_kept() {
    for rule in ["", "\nRRULE:FREQ=WEEKLY"] {
        let calendar =
            event(&format!("DTSTART:20370307T100000\nRDATE:20370310T100000,20370312T100000{rule}"));
        let remarks = preview(&Home::new(), &calendar)["remarks"].to_string();
        assert!(remarks.contains("Line 2: its extra days (RDATE) are not kept"), "{remarks}");
    }
}

#[test]
fn a_vault_knows_its_own_calendar_when_a_day_of_a_repeat_was_moved() {
    let home = Home::new();
    let bins = home.json(&["add", "action", "title=bins", "date=2037-01-08 7pm", "rrule=FREQ=WEEKLY"]);
    let id = bins["id"].as_str().expect("an id");
    home.json(&["edit", id, "date=2037-01-06 10am"]);
    let calendar = exported(&home);
    assert_eq!(preview(&home, &calendar)["items"], json!([]));
    home.json(&["done", id]);
    assert_eq!(preview(&home, &calendar)["items"], json!([]));
}
