//! Other tools' tasks, and their later exports.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use crate::support::*;

fn import(life: &Life, name: &str, text: impl AsRef<[u8]>) -> Value {
    life.run(
        "import",
        json!({ "file": { "name": name, "bytes": BASE64_STANDARD.encode(text) }, "dry_run": false }),
    )
}

/// Imports and accepts, and returns the kind and title of each item that was offered.
fn take(life: &Life, name: &str, text: impl AsRef<[u8]>) -> Vec<String> {
    let report = import(life, name, text);
    if report["rows"] != 0 {
        life.run("accept_import", json!({ "id": report["id"], "selection": {} }));
    }
    lines(&report["items"], "kind title")
}

fn actions(life: &Life, keys: &str) -> Vec<String> {
    let mut all = lines(&life.list("action"), &format!("title {keys}"));
    all.sort();
    all
}

fn todoist(rows: &[(&str, &str)]) -> String {
    let row = |(content, date): &(&str, &str)| format!("task,{content},,4,1,{date},en\n");
    format!(
        "TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,DATE,DATE_LANG\nsection,Beds,,,,,\n{}",
        rows.iter().map(row).collect::<String>()
    )
}

fn calendar(entries: &[&str]) -> String {
    let entry = |(at, lines): (usize, &&str)| format!("BEGIN:VEVENT\nUID:{at}\n{lines}\nEND:VEVENT\n");
    format!("BEGIN:VCALENDAR\n{}END:VCALENDAR\n", entries.iter().enumerate().map(entry).collect::<String>())
}

#[test]
fn todoists_days_and_repeats_are_read_as_todoist_means_them() {
    let life = Life::on_a_tuesday();
    for (words, read) in [
        ("15 Apr 14:30", "2026-04-15 14:30"),
        ("Apr 5 09:00", "2026-04-05 09:00"),
        ("Mar 9", "2026-03-09"),
        ("Dec 29", "2025-12-29"),
        ("15 Jan 2028 14:30", "2028-01-15 14:30"),
        ("monday", "2026-03-16"),
        ("every 2nd tuesday", "2026-03-10 FREQ=MONTHLY;BYDAY=2TU"),
        ("every other tuesday", "2026-03-10 FREQ=WEEKLY;INTERVAL=2;BYDAY=TU"),
        ("every first workday", "2026-04-01 FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=1"),
        ("every 4th thursday of november", "2026-11-26 FREQ=YEARLY;BYMONTH=11;BYDAY=4TH"),
        ("every 12 hours starting at 9pm", "2026-03-10 21:00 FREQ=HOURLY;INTERVAL=12"),
        ("15 Sep", "2026-09-15"),
        ("every 3 workday", "When: every 3 workday"),
    ] {
        let report = import(&life, &format!("{words}.csv"), todoist(&[("dig", words)]));
        assert_eq!(lines(&report["items"], "date time rrule notes"), [read], "{words}");
    }
}

#[test]
fn a_second_project_keeps_its_tasks_and_a_later_export_updates_them() {
    let life = Life::on_a_tuesday();
    let first =
        todoist(&[("weed @outside", "2026-03-12"), ("buy seeds", ""), ("fix the gate", ""), ("mulch", "")]);
    take(&life, "Garden.csv", &first);
    assert_eq!(take(&life, "Allotment.csv", todoist(&[("mulch", "")])), ["action mulch"]);
    life.edit(&life.find("weed")[0]["id"], "priority=high");

    let later =
        todoist(&[("weed @outside", "2026-03-20"), ("fix the back gate", ""), ("mulch", ""), ("prune", "")]);
    let offered = ["update weed", "update fix the back gate", "action prune", "update buy seeds"];
    assert_eq!(take(&life, "Garden (1).csv", &later), offered);
    let all = [
        "buy seeds Garden Beds true",
        "fix the back gate Garden Beds",
        "mulch Allotment Beds",
        "mulch Garden Beds",
        "prune Garden Beds",
        r#"weed Garden Beds 2026-03-20 high ["outside"]"#,
    ];
    assert_eq!(actions(&life, "thread section date priority labels done"), all);
    for file in [later, first] {
        assert_eq!(take(&life, "Garden.csv", file), [""; 0]);
    }
}

#[test]
fn a_repeat_in_todo_txt_moves_on_and_does_not_double() {
    let life = Life::on_a_tuesday();
    let line = |day: u8| format!("water the ferns due:2026-03-{day} rec:+1w @home\n");
    take(&life, "todo.txt", line(10));
    assert_eq!(
        take(&life, "todo.txt", format!("x 2026-03-10 {}{}", line(10), line(17))),
        ["update water the ferns"]
    );
    take(&life, "todo.txt", format!("x {}x {}{}", line(10), line(17), line(24)));
    assert_eq!(lines(&life.find("is:open"), "date repeats").len(), 1);
    assert_eq!(lines(&life.list("action"), "date"), ["2026-03-24"]);

    for day in [12, 16, 19] {
        take(&life, "tasks.md", format!("- [ ] swim 🔁 every week on Monday, Thursday 📅 2026-03-{day}\n"));
        assert_eq!(
            lines(&life.find("swim"), "date rrule"),
            [format!("2026-03-{day} FREQ=WEEKLY;BYDAY=MO,TH")]
        );
    }
}

#[test]
fn a_change_that_still_waits_is_replaced_by_the_next() {
    let life = Life::on_a_tuesday();
    let event = |more: &str| calendar(&[&format!("SUMMARY:Dentist\n{more}")]);
    import(&life, "a.ics", event("DTSTART:20260410T100000"));
    assert_eq!(take(&life, "b.ics", event("DTSTART:20260411T100000")), ["action Dentist"]);
    let before = life.ledger();
    import(&life, "c.ics", event("DTSTART:20260412T110000"));
    assert_eq!(life.ledger(), before);
    take(&life, "d.ics", event("DTSTART:20260412T110000\nLOCATION:High Street"));
    assert_eq!(
        (actions(&life, "date time place"), life.look("batches")),
        (vec!["Dentist 2026-04-12 11:00 High Street".into()], json!([]))
    );
}

#[test]
fn a_calendars_past_is_not_overdue_and_its_alarms_and_gaps_are_kept() {
    let life = Life::on_a_tuesday();
    let file = calendar(&[
        "SUMMARY:over\nDTSTART:20250101T100000",
        "SUMMARY:ended\nDTSTART:20250101T100000\nRRULE:FREQ=DAILY;COUNT=3",
        "SUMMARY:choir\nDTSTART:20250101T190000\nRRULE:FREQ=WEEKLY;COUNT=0\nEXDATE:20260311T190000,20260325T190000\n\
         BEGIN:VALARM\nTRIGGER:-PT30M\nEND:VALARM\nBEGIN:VALARM\nTRIGGER;RELATED=START:-P1D\nEND:VALARM",
        "SUMMARY:Zo~\nDTSTART;VALUE=DATE:20260309\nDTEND;VALUE=DATE:20260312",
    ]);
    let (before, after) = file.split_once('~').unwrap();
    take(&life, "a.ics", [before.as_bytes(), b"\xc3\r\n \xab", after.as_bytes()].concat());
    assert_eq!(lines(&life.look("today"), "section title"), ["due Zoë"]);
    let all = [
        "Zoë 2026-03-09",
        "choir 2026-03-18 1440 [30]",
        "ended 2025-01-01 2025-01-01",
        "over 2025-01-01 2025-01-01",
    ];
    assert_eq!(actions(&life, "date remind remind_again done_on"), all);
    assert_eq!(
        life.calendar("2026-03-15", "2026-04-04"),
        ["choir 2026-03-18 19:00", "choir 2026-04-01 19:00"]
    );
}

#[test]
fn taskwarriors_periods_and_ends_are_kept() {
    let life = Life::on_a_tuesday();
    for (recur, rule) in [
        ("P1Y6M", "FREQ=MONTHLY;INTERVAL=18;UNTIL=20300101"),
        ("P14D", "FREQ=DAILY;INTERVAL=14;UNTIL=20300101"),
        ("P1M2D", ""),
    ] {
        let task = json!([{ "description": recur, "status": "recurring", "recur": recur, "due": "20260401T170000Z", "until": "20300101T170000Z" }]);
        assert_eq!(lines(&import(&life, "tasks.json", task.to_string())["items"], "rrule"), [rule]);
    }
}

#[test]
fn a_markdown_repeat_keeps_its_weekday() {
    let mut life = Life::on_a_tuesday();
    life.at("2026-12-30 09:00");
    take(
        &life,
        "a.md",
        "- [ ] kettle 🔁 every 3 months on Friday 📅 2027-01-08\n- [ ] clean 🔁 every 4 weeks on Sunday when done 📅 2026-12-27",
    );
    for id in lines(&life.list("action"), "id") {
        life.edit(&json!(id), "done=yes");
    }
    let next = lines(&life.find("is:open"), "title date");
    let is_friday_in_april = ["02", "09"].iter().any(|day| next[1] == format!("kettle 2027-04-{day}"));
    assert!(next[0] == "clean 2027-01-24" && is_friday_in_april, "{next:?}");
}

#[test]
fn of_two_tasks_with_one_name_the_right_one_changes() {
    let life = Life::on_a_tuesday();
    take(&life, "todo.txt", "buy paint +Home\nbuy paint +Office\n");
    take(&life, "todo.txt", "(A) buy paint +Office\n");
    take(&life, "todo.txt", "buy paint +Shed\n(A) buy paint +Office\nbuy paint +Home\n");
    assert_eq!(
        actions(&life, "thread priority"),
        ["buy paint Home", "buy paint Office high", "buy paint Shed"]
    );
}

#[test]
fn a_later_calendar_reopens_moves_on_and_deletes() {
    let life = Life::on_a_tuesday();
    let swim = "SUMMARY:swim\nDTSTART:20260311T120000\nRRULE:FREQ=WEEKLY";
    take(
        &life,
        "a.ics",
        calendar(&["SUMMARY:vet\nDTSTART:20260301T090000", swim, "SUMMARY:talk\nDTSTART:20260320T090000"]),
    );
    let later = [
        "SUMMARY:vet\nDTSTART:20260401T090000",
        &format!("{swim}\nEXDATE:20260311T120000"),
        "SUMMARY:talk\nDTSTART:20260320T090000\nSTATUS:CANCELLED",
    ];
    assert_eq!(take(&life, "a.ics", calendar(&later)), ["update vet", "update swim", "update talk"]);
    assert_eq!(actions(&life, "date done"), ["swim 2026-03-18", "vet 2026-04-01"]);
    assert_eq!(take(&life, "a.ics", calendar(&later)), [""; 0]);
}
