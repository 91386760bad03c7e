use crate::{check, read};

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
        ("swim twice a week", "swim twice a week: once"),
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
