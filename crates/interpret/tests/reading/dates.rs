use qilife_domain::Field;

use crate::{check, read, read_in};

fn schedule(locale: &str, words: &str) -> String {
    let item = read_in(locale, &format!("visit the archive {words}")).items.remove(0);
    let parts = [
        item.date.map(|date| date.to_string()),
        item.time.map(|time| time.to_string()),
        item.rrule.map(|rule| rule.to_string()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

#[test]
fn days() {
    let rows = [
        ("tmrw", "2026-03-11"),
        ("the day after tomorrow", "2026-03-12"),
        ("tuesday", "2026-03-17"),
        ("next thursday", "2026-03-19"),
        ("wensday next week", "2026-03-18"),
        ("a week on friday", "2026-03-20"),
        ("in a fortnight", "2026-03-24"),
        ("in 5 business days", "2026-03-17"),
        ("the weekend after next", "2026-03-28"),
        ("this weekend", "2026-03-14"),
        ("by the end of next month", "2026-04-30"),
        ("on the 3rd", "2026-04-03"),
        ("on the twenty first of may", "2026-05-21"),
        ("12-15 June", "2026-06-12"),
        ("feb 29", "2028-02-29"),
        ("4/5", "2026-04-05"),
        ("two days before easter", "2026-04-03"),
        ("tomorrow week", "2026-03-18"),
        ("this time next week", "2026-03-17"),
        ("the friday before easter", "2026-04-03"),
        ("the monday after the 20th", "2026-03-23"),
        ("in two fridays", "2026-03-20"),
        ("the second week of april", "2026-04-08"),
        ("next business day", "2026-03-11"),
        ("by month end", "2026-03-31"),
        ("in 2w", "2026-03-24"),
        ("Sat. the 21st", "2026-03-21"),
        ("on 2026 10 16", "2026-10-16"),
        ("on the 2nd floor", ""),
        ("on the 3rd floor 2 lights are out", ""),
        ("in the sun", ""),
        ("for 3/4 of the maps", ""),
    ];
    check(&rows, |words| schedule("en-US", words));
    check(&[("4/5", "2026-05-04"), ("on 26.11 at 10:30", "2026-11-26 10:30")], |words| {
        schedule("en-GB", words)
    });
}

#[test]
fn times() {
    let rows = [
        ("at 3", "2026-03-10 15:00"),
        ("at 8", "2026-03-11 08:00"),
        ("tonight at 8", "2026-03-10 20:00"),
        ("after dinner at 8", "2026-03-10 20:00"),
        ("fri 3.30", "2026-03-13 15:30"),
        ("fri half 4", "2026-03-13 16:30"),
        ("at quarter to six", "2026-03-10 17:45"),
        ("at ten past nine in the evening", "2026-03-10 21:10"),
        ("thursday 11-1pm", "2026-03-12 11:00"),
        ("14h30", "2026-03-10 14:30"),
        ("in an hour and a half", "2026-03-10 10:30"),
        ("2026-04-02T19:30", "2026-04-02 19:30"),
        ("in 45m", "2026-03-10 09:45"),
        ("in 1h30", "2026-03-10 10:30"),
        ("at eighteen hundred hours", "2026-03-10 18:00"),
        ("seven p . m .", "2026-03-10 19:00"),
    ];
    check(&rows, |words| schedule("en-US", words));
}

#[test]
fn repeats() {
    let rows = [
        ("every day at 8am", "2026-03-11 08:00 FREQ=DAILY"),
        ("daily for 7 days", "2026-03-10 FREQ=DAILY;COUNT=7"),
        ("every other thursday", "2026-03-12 FREQ=WEEKLY;INTERVAL=2;BYDAY=TH"),
        ("mondays and fridays", "2026-03-13 FREQ=WEEKLY;BYDAY=MO,FR"),
        ("weekdays until 30 april", "2026-03-10 FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;UNTIL=20260430"),
        ("on the 1st and 15th of every month", "2026-03-15 FREQ=MONTHLY;BYMONTHDAY=1,15"),
        ("monthly on the 30th", "2026-03-30 FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1"),
        ("last friday of the month", "2026-03-27 FREQ=MONTHLY;BYDAY=-1FR"),
        ("every year on 2 May", "2026-05-02 FREQ=YEARLY"),
    ];
    check(&rows, |words| schedule("en-US", words));
}

#[test]
fn next_friday_offers_the_other_friday() {
    let item = &read("vet next friday").items[0];
    assert!(item.is_complete());
    assert_eq!(item.evidence[&Field::Date].choices[0].label, "Friday 13 March");
}

#[test]
fn a_deadline_that_has_passed_is_kept_and_asked_about() {
    crate::reads_as(&[
        ("submit the report by last monday", "action “submit the report” 03-09 ?date"),
        ("send the form by yesterday", "action “send the form” 03-09 ?date"),
        (
            "pay the bill that was due yesterday tomorrow",
            "action “pay the bill that was due yesterday” 03-11",
        ),
        ("find receipts from before last friday", "action “find receipts” 03-06 ?date"),
        ("drop parcel at 14 Alder St", "action “drop parcel at 14 Alder St”"),
    ]);
}
