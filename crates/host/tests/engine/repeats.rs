//! One day of a repeat against its series, and repeats within a day.

use serde_json::{Value, json};

use crate::support::*;

fn open(life: &Life) -> Value {
    life.run("actions", json!({ "tab": "open" }))
}

/// Ticks off the first open action, and returns what is then open.
fn tick(life: &Life) -> String {
    life.edit(&open(life)[0]["id"], "done=yes");
    lines(&open(life), "date time").join(", ")
}

fn edit_series(life: &Life, id: &Value, typed: &[&str]) -> Result<Value, String> {
    life.attempt("edit", json!({ "id": id, "fields": fields(typed), "series": true }))
}

/// Each day of March on which something open falls, with its time.
fn march(life: &Life) -> String {
    let calendar = life.run("calendar", json!({ "from": "2026-03-01", "to": "2026-03-31" }));
    let actions = calendar["actions"].as_array().expect("a list");
    let open = actions.iter().filter(|booked| booked["record"]["status"] == "open");
    let mut days: Vec<String> = open
        .flat_map(|booked| booked["times"].as_array().expect("a list"))
        .map(|at| {
            format!("{} {}", &at["date"].as_str().expect("a day")[8..], at["time"].as_str().unwrap_or("-"))
        })
        .collect();
    days.sort();
    days.join(", ")
}

fn piano() -> (Life, Value) {
    let life = Life::on_a_tuesday();
    let id = life.say("piano every friday 4pm");
    (life, id)
}

#[test]
fn moving_one_day_leaves_the_others_at_their_day_and_time() {
    let (life, id) = piano();
    life.edit(&id, "date=tomorrow 10am");
    assert_eq!(march(&life), "11 10:00, 20 16:00, 27 16:00");
    assert_eq!(tick(&life), "2026-03-20 16:00");

    life.say("move piano to saturday 21 March 9am");
    assert_eq!(march(&life), "21 09:00, 27 16:00");
    life.run("skip", json!({ "id": open(&life)[0]["id"] }));
    assert_eq!(march(&life), "27 16:00");
}

#[test]
fn a_day_that_is_moved_past_the_next_does_not_take_its_place() {
    let (life, id) = piano();
    life.edit(&id, "date=21 March");
    assert_eq!(march(&life), "20 16:00, 21 16:00, 27 16:00");
    assert_eq!(life.look("flags"), json!([]));
    life.edit(&id, "done=yes");
    assert_eq!([march(&life), tick(&life)], ["20 16:00, 27 16:00", "2026-03-27 16:00"]);
    (0..3).for_each(|_| drop(life.look("undo")));
    assert_eq!(march(&life), "13 16:00, 20 16:00, 27 16:00");

    let life = Life::on_a_tuesday();
    life.edit(&life.say("stretch every day"), "date=tomorrow");
    assert_eq!(
        lines(&open(&life), "date repeats"),
        ["2026-03-11 every day"],
        "putting it off a day makes no second"
    );
}

#[test]
fn this_and_later_moves_the_series() {
    for (typed, days) in [
        (&["time=10am"][..], "13 10:00, 20 10:00, 27 10:00"),
        (&["date=tomorrow 10am"], "11 10:00, 18 10:00, 25 10:00"),
        (&["date=23 March"], "23 16:00, 30 16:00"),
    ] {
        let (life, id) = piano();
        edit_series(&life, &id, typed).unwrap();
        assert_eq!(march(&life), days);
        tick(&life);
        assert_eq!(march(&life), days[10..]);
    }

    let (life, id) = piano();
    life.edit(&id, "date=tomorrow");
    edit_series(&life, &id, &["time=10am"]).unwrap();
    assert_eq!(march(&life), "11 10:00, 20 10:00, 27 10:00", "a day that was not named stays");
}

#[test]
fn hours_that_were_set_for_one_day_stay_out_of_a_change_to_the_series() {
    for (repeat, one_day, series, next) in [
        ("monday 7pm", "time=18:00", "date=17 March", "2026-03-24 19:00"),
        ("monday 7pm", "time=18:00", "date=17 March 6pm", "2026-03-24 18:00"),
        ("monday 7pm", "time=18:00", "end_time=9pm", "2026-03-23 19:00 21:00"),
        ("monday 7pm", "time=18:00", "rrule=every tuesday", "2026-03-24 19:00"),
        ("monday 7pm", "time=18:00", "rrule=every tuesday 6pm", "2026-03-24 18:00"),
        ("monday 7-8pm", "end_time=10pm", "time=5pm", "2026-03-23 17:00 18:00"),
        ("monday 7pm EST", "time=5pm", "date=17 March", "2026-03-24 18:00"),
    ] {
        let life = Life::on_a_tuesday();
        let id = life.say(&format!("swim every {repeat}"));
        life.edit(&id, one_day);
        edit_series(&life, &id, &[series]).unwrap();
        tick(&life);
        assert_eq!(lines(&open(&life), "date time end_time"), [next], "{repeat}, {one_day}, {series}");
    }
}

#[test]
fn a_series_that_is_moved_back_a_day_loses_none_to_an_old_id() {
    let life = Life::on_a_tuesday();
    life.say("stretch every day");
    tick(&life);
    edit_series(&life, &open(&life)[0]["id"], &["date=today"]).unwrap();
    assert_eq!(tick(&life), "2026-03-11");
}

#[test]
fn a_series_is_not_moved_by_a_guess() {
    let life = Life::on_a_tuesday();
    let id = life.say("gym every monday and thursday");
    assert_eq!(edit_series(&life, &id, &["date=friday"]).unwrap_err(), "invalid_value");
    tick(&life);
    assert_eq!(edit_series(&life, &id, &["time=7am"]).unwrap_err(), "invalid_value");
}

#[test]
fn a_day_that_was_skipped_to_and_then_moved_comes_once() {
    let (life, id) = piano();
    life.run("skip", json!({ "id": id }));
    life.edit(&id, "date=19 March");
    assert_eq!(march(&life), "19 16:00, 27 16:00");
    assert_eq!(tick(&life), "2026-03-27 16:00");
}

#[test]
fn a_skip_clears_the_ticked_steps() {
    let (life, id) = piano();
    life.edit(&id, "steps=[x] scales\nsonata");
    life.run("skip", json!({ "id": id }));
    assert_eq!(each(&open(&life)[0]["steps"], "done"), json!([false, false]));
}

#[test]
fn reopening_a_finished_day_makes_no_second_series() {
    for (next_is, days) in [
        ("notes=bring the book", "13 16:00, 20 16:00, 27 16:00"),
        ("done=yes", "13 16:00, 27 16:00"),
        ("rrule=every saturday", "13 16:00, 21 16:00, 28 16:00"),
        ("rrule=", "13 16:00, 20 16:00"),
    ] {
        let (life, id) = piano();
        tick(&life);
        life.edit(&open(&life)[0]["id"], next_is);
        life.edit(&id, "done=no");
        assert_eq!(march(&life), days, "{next_is}");
        life.edit(&id, "done=yes");
        assert_eq!(march(&life), days[10..], "{next_is}");
    }
}

#[test]
fn every_eight_hours_comes_round_three_times_a_day_through_a_clock_change() {
    let mut life = Life::new();
    life.at("2026-03-07 05:00");
    life.say("take antibiotics every 8 hours from 6am");
    assert_eq!(
        [tick(&life), tick(&life), tick(&life)],
        ["2026-03-07 14:00", "2026-03-07 22:00", "2026-03-08 06:00"]
    );
    life.run("skip", json!({ "id": open(&life)[0]["id"] }));
    life.edit(&open(&life)[0]["id"], "time=3pm");
    assert_eq!(tick(&life), "2026-03-08 22:00");
    life.at("2026-03-09 15:00");
    assert_eq!(tick(&life), "2026-03-09 22:00", "missed ones are passed over");
}

#[test]
fn a_repeat_rings_each_time_though_the_last_was_not_ticked_off() {
    let mut life = Life::on_a_tuesday();
    life.say("take antibiotics every 8 hours from 2pm");
    life.look("ring");
    for (wall, reason) in
        [("2026-03-10 14:00", "2:00 pm"), ("2026-03-10 22:00", "10:00 pm"), ("2026-03-11 06:00", "6:00 am")]
    {
        life.at(wall);
        assert_eq!(lines(&life.look("ring")["rang"], "reason"), [format!("Due today at {reason}")]);
    }
    assert_eq!(life.look("ring")["next"], "2026-03-11T19:00:00Z");
}

#[test]
fn an_id_derives_from_the_day_and_within_a_day_from_the_time_too() {
    for (repeat, name) in [
        ("every day", "on:2026-03-11"),
        ("every 8 hours", "on:2026-03-10T18:00"),
        ("every 48 hours", "on:2026-03-12"),
    ] {
        let life = Life::on_a_tuesday();
        let first = life.add(&format!("kind=action|title=pills|date=today 10am|rrule={repeat}"));
        tick(&life);
        let first: uuid::Uuid = first.as_str().unwrap().parse().unwrap();
        assert_eq!(open(&life)[0]["id"], uuid::Uuid::new_v5(&first, name.as_bytes()).to_string(), "{repeat}");
    }
}
