//! Calendars that are only looked at, from a real server on this machine.

use std::io::{Read, Write};
use std::net::TcpListener;

use serde_json::json;

use crate::support::*;

const CALENDAR: &str = "BEGIN:VCALENDAR\r\nX-WR-CALNAME:Work\r\n\
    BEGIN:VEVENT\r\nUID:1\r\nSUMMARY:Standup\r\nDTSTART;TZID=Europe/London:20250106T150000\r\nDURATION:PT15M\r\n\
    RRULE:FREQ=WEEKLY;BYDAY=MO,WE,FR\r\nEXDATE;TZID=Europe/London:20260311T150000\r\nEND:VEVENT\r\n\
    BEGIN:VEVENT\r\nUID:1\r\nRECURRENCE-ID;TZID=Europe/London:20260313T150000\r\nSUMMARY:Late standup\r\nDTSTART:20260312T200000Z\r\nEND:VEVENT\r\n\
    BEGIN:VEVENT\r\nUID:2\r\nSUMMARY:Fair\r\nDTSTART;VALUE=DATE:20260307\r\nDTEND;VALUE=DATE:20260311\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n";
const WEEK: [&str; 3] =
    ["Fair 2026-03-07 2026-03-10", "Standup 2026-03-09 10:00 10:15", "Late standup 2026-03-12 15:00"];

/// It gives these replies in turn. An empty one never ends.
fn server(replies: Vec<String>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a port");
    let address = format!("http://{}/secret-token/basic.ics", listener.local_addr().expect("its address"));
    std::thread::spawn(move || {
        for (reply, mut stream) in replies.into_iter().zip(listener.incoming().flatten()) {
            drop(stream.read(&mut [0; 4096]));
            drop(stream.write_all(reply.as_bytes()));
            while reply.is_empty() && stream.read(&mut [0; 64]).is_ok_and(|count| count > 0) {}
        }
    });
    address
}

fn ok(body: &str) -> String {
    format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len())
}

fn events(life: &Life) -> Vec<String> {
    let shown = life.run("calendar", json!({ "from": "2026-03-09", "to": "2026-03-15" }));
    lines(&shown["events"], "title date time end_date end_time")
}

#[test]
fn events_are_shown_and_kept_through_every_failure_and_never_enter_the_ledger() {
    let life = Life::on_a_tuesday();
    let failures = [
        ("HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n".to_owned(), "answered 503"),
        (ok("<html>Sign in</html>"), "not an iCalendar file"),
        (ok(&CALENDAR[..200]), "has no end"),
        (ok(&"x".repeat(30_000_001)), "over the limit of 30 MB"),
        (String::new(), "within 20 seconds"),
    ];
    let address =
        server([ok(CALENDAR)].into_iter().chain(failures.iter().map(|(reply, _)| reply.clone())).collect());
    assert_eq!(lines(&life.run("subscribe", json!({ "address": address })), "name"), ["Work"]);
    for (_, cause) in failures {
        let problem = lines(&life.look("refresh_calendars"), "problem").concat();
        assert!(problem.contains(cause) && !problem.contains("secret-token"), "{problem}");
        assert_eq!(events(&life), WEEK);
    }
    assert_eq!((life.ledger(), life.inbox()), (vec![], json!([])));
    life.run("unsubscribe", json!({ "name": "work" }));
    assert_eq!(events(&life), [""; 0]);
}

#[test]
fn a_file_can_be_subscribed_to_and_one_that_cannot_be_read_is_not_kept() {
    let life = Life::on_a_tuesday();
    let path = life.dir.path().join("work.ics");
    assert_eq!(life.refused("subscribe", json!({ "address": path })), "offline");
    assert_eq!(life.look("subscriptions"), json!([]));
    std::fs::write(&path, CALENDAR).unwrap();
    life.run("subscribe", json!({ "address": path }));
    assert_eq!(events(&life), WEEK);
}
