//! The week, Today's order, lists, labels and sections.

use serde_json::{Value, json};

use crate::support::*;

fn week(life: &Life) -> Vec<String> {
    let mut all = life.calendar("2026-03-09", "2026-03-15");
    all.sort();
    all
}

fn today(life: &Life) -> Vec<String> {
    lines(&life.look("today"), "section title")
}

#[test]
fn an_action_is_placed_resized_and_unplaced_and_each_is_one_step() {
    let life = Life::on_a_tuesday();
    let id = life.add("kind=action|title=report|duration=30");
    let place = |to: Value| life.run("place_action", json!({ "id": id, "to": to }));
    place(json!({ "date": "2026-03-11", "time": "14:00" }));
    place(json!({ "date": "2026-03-11", "time": "23:00", "end_date": "2026-03-12", "end_time": "00:30" }));
    assert_eq!(week(&life), ["report 2026-03-11 23:00 2026-03-12 00:30"]);
    assert_eq!(life.list("action")[0]["duration"], 90);
    place(json!({ "date": "2026-03-13", "end_date": "2026-03-15" }));
    assert_eq!(week(&life), ["report 2026-03-13 2026-03-15"]);
    place(Value::Null);
    assert_eq!(week(&life), [""; 0]);
    (0..3).for_each(|_| drop(life.look("undo")));
    assert_eq!(week(&life), ["report 2026-03-11 14:00"]);
}

#[test]
fn a_later_time_of_a_repeat_moves_alone() {
    let mut life = Life::on_a_tuesday();
    let id = life.add("kind=action|title=swim|date=2026-03-10|time=18:00|rrule=FREQ=DAILY;INTERVAL=2");
    let before = week(&life);
    life.run(
        "place_action",
        json!({ "id": id, "later_day": "2026-03-12", "to": { "date": "2026-03-13", "time": "07:00" } }),
    );
    assert_eq!(week(&life), ["swim 2026-03-10 18:00", "swim 2026-03-13 07:00", "swim 2026-03-14 18:00"]);
    life.look("undo");
    assert_eq!(week(&life), before);
    life.look("redo");

    life.at("2026-03-10 20:00");
    life.edit(&id, "done=yes");
    assert_eq!(lines(&life.find("is:open"), "date"), ["2026-03-13", "2026-03-14"]);
    let open = &life.find("is:repeating is:open")[0]["id"];
    let request = json!({ "id": open, "later_day": "2026-03-15", "to": { "date": "2026-03-20" } });
    assert_eq!(life.refused("place_action", request), "invalid_value");
}

#[test]
fn today_keeps_the_owners_order_until_an_action_gets_another_day() {
    let life = Life::on_a_tuesday();
    let [a, b, c] = ["a|time=09:30", "b|time=11:00", "c"]
        .map(|own| life.add(&format!("kind=action|date=today|title={own}")));
    life.run("rank", json!({ "ids": [c, b, a] }));
    life.edit(&b, "priority=high");
    assert_eq!(today(&life), ["due c", "due b", "due a"]);
    life.edit(&c, "date=tomorrow");
    life.edit(&c, "date=today");
    assert_eq!(today(&life), ["due b", "due a", "due c"]);
}

#[test]
fn a_waiting_action_in_someday_is_not_in_today() {
    let life = Life::on_a_tuesday();
    let id = life.add("kind=action|title=quote|waiting=yes");
    assert_eq!(today(&life), ["waiting quote"]);
    life.edit(&id, "someday=yes");
    assert_eq!(today(&life), [""; 0]);
}

#[test]
fn a_start_after_the_deadline_is_refused() {
    let life = Life::on_a_tuesday();
    let id = life.add("kind=action|title=taxes|date=2026-04-15|start=2026-04-01");
    for field in ["start=2026-04-16", "date=2026-03-31"] {
        assert_eq!(life.refused("edit", json!({ "id": id, "fields": fields(&[field]) })), "invalid_value");
    }
    assert_eq!(life.edit(&id, "start=2026-05-01|date=2026-05-01")["start"], "2026-05-01");
}

#[test]
fn a_list_is_added_to_ticked_cleared_and_used_again() {
    let life = Life::on_a_tuesday();
    let id = life.add("kind=action|title=shopping|steps=milk");
    let change = |mut change: Value| {
        change["id"] = id.clone();
        life.run("change_steps", change);
        lines(&life.list("action")[0]["steps"], "title done").join(", ")
    };
    assert_eq!(
        change(json!({ "change": "add", "lines": "eggs\n- [x] jam\nMilk" })),
        "milk false, eggs false, jam true"
    );
    // Its place is out of date, and its title still finds it.
    assert_eq!(
        change(json!({ "change": "tick", "at": 2, "title": "eggs", "done": true })),
        "milk false, eggs true, jam true"
    );
    assert_eq!(change(json!({ "change": "use_again" })), "milk false, eggs false, jam false");
    life.look("undo");
    assert_eq!(change(json!({ "change": "clear_ticked" })), "milk false");
    assert_eq!(
        life.refused("change_steps", json!({ "id": id, "change": "remove", "at": 0, "title": "jam" })),
        "invalid_value"
    );
}

#[test]
fn an_at_sign_is_a_label_once_one_has_that_name() {
    let life = Life::on_a_tuesday();
    life.add("kind=action|title=ring the bank|labels=Phone, deep work, phone");
    life.say("call the vet tomorrow @phone @deep-work p2");
    let found = life.find("label:phone due:tomorrow");
    assert_eq!(lines(&found, "title priority labels"), [r#"call the vet medium ["Phone","deep work"]"#]);
    assert_eq!(life.list("person"), json!([]));
}

#[test]
fn a_thread_counts_what_is_done_in_each_section() {
    let life = Life::on_a_tuesday();
    let add = |more: &str| life.add(&format!("kind=action|title=job|thread=Move|{more}"));
    let [_, _, moved, _] = ["section=Pack|done=yes", "section=Pack", "section=Clean", ""].map(add);
    assert_eq!(lines(&life.list("thread")[0]["sections"], "name done all"), ["0 1", "Pack 1 2", "Clean 0 1"]);
    assert_eq!(life.edit(&moved, "thread=Garden")["section"], Value::Null);
}
