use super::*;

fn noon(day: &str) -> NaiveDateTime {
    format!("{day}T12:00:00").parse().unwrap()
}

#[test]
fn a_rule_restated_from_a_later_day_keeps_its_month_ends_and_its_last_day() {
    for (rule, start, due, restated) in [
        ("FREQ=MONTHLY", "2027-01-31", "2027-02-28", "FREQ=MONTHLY;BYMONTHDAY=-1"),
        (
            "FREQ=MONTHLY;BYMONTHDAY=30",
            "2027-01-30",
            "2027-01-30",
            "FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1",
        ),
        ("FREQ=MONTHLY", "2027-01-28", "2027-02-28", "FREQ=MONTHLY"),
        ("FREQ=YEARLY", "2028-02-29", "2029-02-28", "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=-1"),
        ("FREQ=WEEKLY;COUNT=5", "2027-01-04", "2027-01-18", "FREQ=WEEKLY;COUNT=3"),
    ] {
        let found = rule.parse::<Repeat>().unwrap().restated(noon(start), noon(due));
        assert_eq!(found.as_str(), restated);
    }
}

#[test]
fn a_rule_follows_its_day_where_there_is_one_way_to() {
    // From Friday 13 March 2026.
    for (rule, to, moved) in [
        ("FREQ=WEEKLY;BYDAY=FR", "2026-03-14", Some("FREQ=WEEKLY;BYDAY=SA")),
        ("FREQ=WEEKLY;INTERVAL=2", "2026-03-14", Some("FREQ=WEEKLY;INTERVAL=2")),
        ("FREQ=MONTHLY;BYMONTHDAY=13", "2026-03-30", Some("FREQ=MONTHLY")),
        ("FREQ=MONTHLY;BYDAY=2FR", "2026-03-17", Some("FREQ=MONTHLY;BYDAY=3TU")),
        ("FREQ=WEEKLY;BYDAY=MO,FR", "2026-03-16", Some("FREQ=WEEKLY;BYDAY=MO,FR")),
        ("FREQ=WEEKLY;BYDAY=MO,FR", "2026-03-14", None),
    ] {
        let found = rule.parse::<Repeat>().unwrap().moved(noon("2026-03-13"), noon("2026-03-13"), noon(to));
        assert_eq!(found.as_ref().map(Repeat::as_str), moved, "{rule}");
    }
}

#[test]
fn an_old_series_within_a_day_has_the_times_that_walking_it_gives() {
    let start = noon("2026-03-09");
    for rule in [
        "FREQ=HOURLY;INTERVAL=7",
        "FREQ=HOURLY;INTERVAL=36",
        "FREQ=MINUTELY;INTERVAL=50;BYDAY=MO,WE",
        "FREQ=DAILY;INTERVAL=2;BYHOUR=8,20;BYMINUTE=30",
        "FREQ=HOURLY;INTERVAL=8;UNTIL=20260312",
    ] {
        let rule: Repeat = rule.parse().unwrap();
        let walked: Vec<_> = rule.times_after(start, NaiveDateTime::MIN).take(200).collect();
        assert!(walked.len() > 10, "{rule}");
        for after in (0..200).map(|hours| start + chrono::TimeDelta::hours(hours)) {
            let expected = walked.iter().copied().find(|&time| time > after);
            assert_eq!(rule.times_after(start, after).next(), expected, "{rule} after {after}");
        }
    }
}

#[test]
fn an_old_series_has_the_days_that_walking_it_from_its_start_gives() {
    let first: NaiveDate = "2026-03-09".parse().unwrap();
    for rule in [
        "FREQ=DAILY;INTERVAL=3",
        "FREQ=DAILY;INTERVAL=2;BYDAY=MO,FR;BYMONTH=4,5",
        "FREQ=DAILY;COUNT=40",
        "FREQ=WEEKLY;UNTIL=20260501",
        "FREQ=WEEKLY;INTERVAL=3;BYDAY=SU,TU;WKST=SU",
        "FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,WE,SA;BYSETPOS=2",
    ] {
        let rule: Repeat = rule.parse().unwrap();
        for start in first.iter_days().take(7) {
            let walked: Vec<_> = rule.days_after(start, NaiveDate::MIN).take(60).collect();
            for after in first.iter_days().take(70) {
                let expected: Vec<_> = walked.iter().copied().filter(|&day| day > after).take(3).collect();
                let found: Vec<_> = rule.days_after(start, after).take(3).collect();
                assert_eq!(found, expected, "{rule} from {start}, after {after}");
            }
        }
    }
}

#[test]
fn the_next_day_of_a_series() {
    let thirtieth = "FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1";
    for (rule, start, after, next) in [
        ("FREQ=WEEKLY;BYDAY=TU", "2026-03-10", "2026-03-10", Some("2026-03-17")),
        ("FREQ=WEEKLY;INTERVAL=2", "2026-03-10", "2026-03-30", Some("2026-04-07")),
        (thirtieth, "2026-01-30", "2026-01-30", Some("2026-02-28")),
        (thirtieth, "2026-01-30", "2026-02-28", Some("2026-03-30")),
        ("FREQ=MONTHLY", "2026-01-30", "2026-01-30", Some("2026-02-28")),
        ("FREQ=MONTHLY", "2026-01-30", "2026-02-28", Some("2026-03-30")),
        ("FREQ=MONTHLY;BYMONTHDAY=31", "2026-03-31", "2026-03-31", Some("2026-04-30")),
        ("FREQ=MONTHLY;BYMONTHDAY=-1", "2026-04-30", "2026-04-30", Some("2026-05-31")),
        ("FREQ=YEARLY", "2028-02-29", "2028-02-29", Some("2029-02-28")),
        ("FREQ=YEARLY", "2028-02-29", "2031-02-28", Some("2032-02-29")),
        ("FREQ=DAILY;COUNT=2", "2026-03-10", "2026-03-11", None),
        ("FREQ=DAILY;UNTIL=20260312", "2026-03-10", "2026-03-11", Some("2026-03-12")),
        ("FREQ=DAILY;UNTIL=20260312", "2026-03-10", "2026-03-12", None),
        ("FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=31", "2026-03-10", "2026-03-10", None),
    ] {
        let found =
            rule.parse::<Repeat>().unwrap().days_after(start.parse().unwrap(), after.parse().unwrap()).next();
        assert_eq!(found, next.map(|day| day.parse().unwrap()), "{rule} after {after}");
    }
}
