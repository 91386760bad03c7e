//! Zones, ends, clock changes and repeats within a day.

use qilife_domain::{Field, Item, Known, Tz, in_zone};

use crate::{check, read_with, with_context};

const CHICAGO: (&str, Tz) = ("2026-03-10T09:00:00", Tz::America__Chicago);
const LONDON: (&str, Tz) = ("2026-01-13T09:00:00", Tz::Europe__London);

fn item((wall, zone): (&str, Tz), text: &str) -> Item {
    let now = in_zone(wall.parse().expect("a time"), zone);
    with_context("en-US", Known::default(), |context| read_with(text, &context.at(now))).items.remove(0)
}

fn times(item: &Item) -> String {
    let parts = [
        item.date.map(|date| date.format("%m-%d").to_string()),
        item.time.map(String::from),
        item.end_in_words(),
        item.pin.map(|pin| pin.zone.to_string()),
        item.rrule.as_ref().map(ToString::to_string),
        (!item.is_complete()).then(|| "?".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn scheduled(now: (&str, Tz), rows: &[(&str, &str)]) {
    let mark = |words: &str| {
        if words.contains('{') {
            format!("[todo call the archive {words}]")
        } else {
            format!("call the archive {words}")
        }
    };
    check(rows, |words| times(&item(now, &mark(words))));
}

fn choosing(mut item: Item, field: Field, label: &str) -> String {
    let choice =
        item.evidence[&field].choices.iter().find(|choice| choice.label == label).expect(label).clone();
    choice.edits.into_iter().for_each(|edit| item.edit(edit));
    times(&item)
}

#[test]
fn a_time_with_a_zone_is_put_on_the_owners_clock_and_keeps_its_zone() {
    scheduled(
        LONDON,
        &[
            ("tomorrow 3pm EST", "01-14 20:00 America/New_York"),
            ("3pm tomorrow EST", "01-14 20:00 America/New_York"),
            ("tomorrow 3pm eastern", "01-14 20:00 America/New_York"),
            ("tomorrow 3pm (Pacific Standard Time)", "01-14 23:00 America/Los_Angeles"),
            ("tomorrow 8pm Los Angeles time", "01-15 04:00 America/Los_Angeles"),
            ("friday 9am America/New_York", "01-16 14:00 America/New_York"),
            ("friday 9am UTC+2", "01-16 07:00 Etc/GMT-2"),
            ("friday 9am GMT-5", "01-16 14:00 Etc/GMT+5"),
            // It is 04:00 there, so that is still to come today.
            ("at 8am EST", "01-13 13:00 America/New_York"),
            ("friday 2-4pm EST", "01-16 19:00 until 21:00 America/New_York"),
            ("friday 10am PST to 6pm EST", "01-16 18:00 until 23:00 America/Los_Angeles"),
            ("every monday 8am JST", "01-18 23:00 Asia/Tokyo FREQ=WEEKLY;BYDAY=MO"),
            ("tomorrow 3pm", "01-14 15:00"),
        ],
    );
    // New York has put its clocks forward, and London has not.
    scheduled(
        ("2026-03-10T09:00:00", Tz::Europe__London),
        &[("tomorrow 3pm EST", "03-11 19:00 America/New_York")],
    );
}

#[test]
fn a_zone_that_is_not_certain_is_asked_about() {
    scheduled(
        LONDON,
        &[("tomorrow 3pm IST", "01-14 09:30 Asia/Kolkata ?"), ("tomorrow 3pm Boston time", "01-14 15:00 ?")],
    );
    scheduled(
        ("2026-01-13T09:00:00", Tz::America__New_York),
        &[("tomorrow 3pm CST", "01-14 16:00 America/Chicago")],
    );
    scheduled(
        ("2026-01-13T09:00:00", Tz::Asia__Shanghai),
        &[("tomorrow 3pm CST", "01-14 15:00 Asia/Shanghai")],
    );
    scheduled(
        CHICAGO,
        &[
            ("friday at 10:00 in Los Angeles", "03-13 12:00 America/Los_Angeles ?"),
            ("friday at 10:00 in Winnipeg", "03-13 10:00"),
        ],
    );
    let asked = item(LONDON, "call the archive tomorrow 3pm IST");
    assert_eq!(choosing(asked, Field::Time, "Jerusalem"), "01-14 13:00 Asia/Jerusalem");
}

#[test]
fn another_reading_of_a_time_in_a_zone_is_converted_too() {
    let offered = item(LONDON, "call the archive friday at 8 EST");
    assert_eq!(choosing(offered, Field::Time, "20:00"), "01-17 01:00 America/New_York");
}

#[test]
fn hours_from_now_are_counted_as_they_pass() {
    scheduled(
        ("2026-03-07T22:00:00", Tz::America__Chicago),
        &[("in 8 hours", "03-08 07:00"), ("in 2 days", "03-09")],
    );
    let autumn = ("2026-10-31T23:30:00", Tz::America__Chicago);
    scheduled(autumn, &[("in 8 hours", "11-01 06:30"), ("in 2 hours", "11-01 01:30")]);
    let second_half_past_one = item(autumn, "call the archive in 3 hours").when(Tz::UTC).expect("a time");
    assert_eq!(second_half_past_one.wall().to_string(), "2026-11-01 07:30:00");
}

#[test]
fn a_range_keeps_its_end() {
    scheduled(
        CHICAGO,
        &[
            ("thursday 11-1pm", "03-12 11:00 until 13:00"),
            ("friday from 9 to 5", "03-13 09:00 until 17:00"),
            ("friday between 1 PM and 5 PM", "03-13 13:00 until 17:00"),
            ("friday 10pm-2am", "03-13 22:00 until 2026-03-14 02:00"),
            ("12-15 June", "06-12 until 2026-06-15"),
            ("June 12-15", "06-12 until 2026-06-15"),
            ("{due from 30 December to 2 January}", "12-30 until 2027-01-02"),
            ("friday 6pm to sunday 2pm", "03-13 18:00 until 2026-03-15 14:00"),
            ("every friday 4-5pm", "03-13 16:00 until 17:00 FREQ=WEEKLY;BYDAY=FR"),
        ],
    );
}

#[test]
fn a_repeat_can_come_round_within_a_day() {
    scheduled(
        CHICAGO,
        &[
            ("every 8 hours from 2pm", "03-10 14:00 FREQ=HOURLY;INTERVAL=8"),
            ("every 8 hours", "03-10 09:00 FREQ=HOURLY;INTERVAL=8"),
            ("every 8 hours for 7 days", "03-10 09:00 FREQ=HOURLY;INTERVAL=8;COUNT=21"),
            ("every 30 minutes for 2 hours", "03-10 09:00 FREQ=MINUTELY;INTERVAL=30;COUNT=4"),
            ("every hour until 5pm", "03-10 09:00 FREQ=HOURLY;COUNT=9"),
            ("every 8 hours starting friday", "03-13 09:00 FREQ=HOURLY;INTERVAL=8 ?"),
            ("every 4 hours from 10am to 6pm", "03-10 10:00 FREQ=HOURLY;INTERVAL=4;COUNT=3 ?"),
            ("every 4 hours from 10am to 6pm every day", "03-10 10:00 FREQ=DAILY;BYHOUR=10,14,18;BYMINUTE=0"),
            ("every day at 8am and 8pm", "03-10 20:00 FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0"),
            ("at 10am and 8pm daily", "03-10 10:00 FREQ=DAILY;BYHOUR=10,20;BYMINUTE=0"),
            ("every day at 10am and 8:30pm", "03-10 10:00 FREQ=DAILY ?"),
        ],
    );
    assert_eq!(
        times(&item(CHICAGO, "drink water every 2 hours from 10")),
        "03-10 10:00 FREQ=HOURLY;INTERVAL=2"
    );
    let twice = item(CHICAGO, "take antibiotics twice a day for 7 days");
    assert_eq!(
        choosing(twice, Field::Date, "Every 12 hours"),
        "03-10 09:00 FREQ=HOURLY;INTERVAL=12;COUNT=14"
    );
}

#[test]
fn a_holiday_whose_date_differs_by_country_is_sure_only_in_the_united_states() {
    for (locale, day, is_sure) in [
        ("en-US", "mother's day", true),
        ("en-GB", "mother's day", false),
        ("en-CA", "thanksgiving", false),
        ("en-GB", "christmas eve", true),
    ] {
        let reading = crate::read_in(locale, &format!("call the archive on {day}"));
        assert_eq!(reading.items[0].is_complete(), is_sure, "{day} in {locale}");
    }
}
