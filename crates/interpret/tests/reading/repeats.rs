use crate::{check, describe, read};

fn repeats(rows: &[(&str, &str)]) {
    check(rows, |text| {
        let item = read(text).items.remove(0);
        format!("{}: {}", item.title, item.rrule.map_or("once".to_owned(), |rule| rule.to_string()))
    });
}

#[test]
fn several_times_a_day_is_daily_and_stays_in_the_title() {
    repeats(&[
        ("take antibiotics twice a day for 7 days", "take antibiotics twice a day: FREQ=DAILY;COUNT=7"),
        ("use the drops 3x daily", "use the drops 3x daily: FREQ=DAILY"),
        ("stretch three times a day until friday", "stretch three times a day: FREQ=DAILY;UNTIL=20260313"),
        ("swim twice a week on mon and thu", "swim twice a week: FREQ=WEEKLY;BYDAY=MO,TH"),
    ]);
}

#[test]
fn a_birthday_is_yearly_and_what_is_done_for_it_is_not() {
    repeats(&[
        ("mom's birthday march 3", "mom's birthday: FREQ=YEARLY"),
        ("our wedding anniversary is on 12 June", "our wedding anniversary: FREQ=YEARLY"),
        ("Nina bday 4/18", "Nina bday: FREQ=YEARLY"),
        ("Sam's birthday party march 14", "Sam's birthday party: once"),
        ("Sam's 40th birthday march 14", "Sam's 40th birthday: once"),
        ("cake for Sam's birthday march 14", "cake for Sam's birthday: once"),
        ("plan Sam's birthday march 14", "plan Sam's birthday: once"),
        ("Sam's birthday march 14 at 7pm", "Sam's birthday: once"),
        ("Sam's birthday friday", "Sam's birthday: once"),
    ]);
}

/// What the first answer that is not the draft itself makes of an item that asks.
fn first_answer(text: &str) -> String {
    let mut item = read(text).items.remove(0);
    let Some(doubt) = item.evidence.values().find(|evidence| !evidence.confidence.is_sure()) else {
        return "sure".to_owned();
    };
    let choice = doubt.choices.iter().find(|choice| choice.label != "As suggested").expect(text).clone();
    choice.edits.into_iter().for_each(|edit| item.edit(edit));
    assert!(item.is_complete(), "{text}");
    let rule = item.rrule.as_ref().map_or("once".to_owned(), ToString::to_string);
    format!("{}: {} {rule}", choice.label, describe(&item))
}

#[test]
fn a_repeat_with_no_days_asks_for_them() {
    let rows = [
        ("gym twice a week", "Every Mon, Thu: action “gym twice a week” 03-12 FREQ=WEEKLY;BYDAY=MO,TH"),
        ("run 3x/week", "Every Mon, Wed, Fri: action “run 3x/week” 03-11 FREQ=WEEKLY;BYDAY=MO,WE,FR"),
        (
            "mow twice a month",
            "On the 1st and 15th: action “mow twice a month” 03-15 FREQ=MONTHLY;BYMONTHDAY=1,15",
        ),
        (
            "dentist twice a year",
            "Every 6 months: action “dentist twice a year” 03-10 FREQ=MONTHLY;INTERVAL=6",
        ),
        ("gym once a week", "sure"),
    ];
    check(&rows, first_answer);
}

#[test]
fn two_days_may_both_be_meant() {
    let rows = [
        ("gym mon and wed", "Both days: action “gym” 03-16 FREQ=WEEKLY;BYDAY=MO,WE;COUNT=2"),
        ("yoga thu/sat 6pm", "Both days: action “yoga” 03-12 18:00 FREQ=WEEKLY;BYDAY=TH,SA;COUNT=2"),
        ("gym mon or wed", "Monday 16 March: action “gym” 03-16 once"),
    ];
    check(&rows, first_answer);
}

#[test]
fn a_repeat_keeps_to_the_week_or_month_that_it_is_said_to_be_in() {
    repeats(&[
        ("[todo stretch {due every day this week}]", "stretch: FREQ=DAILY;UNTIL=20260315"),
        ("[todo ring mum {due every 2nd sunday of may}]", "ring mum: FREQ=YEARLY;BYMONTH=5;BYDAY=2SU"),
    ]);
}
